"""One seat's view of a match, and all that the player does in it. It knows only what the seat can observe."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from game.geometry.arrays import Floats, Point
from game.geometry.heightfield import on_ground
from game.render.passes.picking import Hit
from game.sim.seat import Seat
from game.ui.bindings import Bindings
from game.ui.bodies import BODY_HEIGHT, centres_of, visible_point
from game.ui.cockpit import Cockpit
from game.ui.control.hands import Hands
from game.ui.events import Event, PointerEvent
from game.ui.feedback.alerts import Alerts
from game.ui.feedback.sounds import Sounds
from game.ui.hud.hud import PANELS, Hud, margins
from game.ui.overlay.overlay import WorldOverlay
from game.ui.screen import Desktop
from game.ui.selection import NOBODY
from game.ui.widgets.base import Widget
from game.ui.widgets.host import WidgetHost
from game.view.scene_builder import SceneBuilder

TICKS_BETWEEN_HINTS = 10


class Battlefield:
    def __init__(self, desktop: Desktop, seat: Seat) -> None:
        self.on_action: Callable[[str], None] = lambda action: None
        """Gets the bound actions that are not the battlefield's own, such as "menu" and "quick_save"."""
        self.desktop = desktop
        self.cockpit = cockpit = Cockpit(desktop, seat)
        self.camera, self.renderer = cockpit.camera, cockpit.renderer
        self._open_view()
        self.scene_builder = SceneBuilder(seat.observe())
        self.hands = Hands(cockpit, self._act)
        self.hud = Hud(cockpit, self.hands, lambda: self.on_action("menu"))
        self._overlay = WorldOverlay(cockpit, self.hands)
        self._alerts, self._sounds = Alerts(cockpit), Sounds(cockpit)
        self._has_pointer = False
        self.hud.hints.update()

    @property
    def seat(self) -> Seat:
        return self.cockpit.seat

    @seat.setter
    def seat(self, seat: Seat) -> None:
        if seat.player != self.seat.player:
            self.cockpit.selection.set(NOBODY)
            self.cockpit.selection.groups.clear()
        self.cockpit.seat = seat

    @property
    def spectating(self) -> bool:
        """Set it for a seat that takes no commands, to leave out the command card and the hints."""
        return self.cockpit.spectating

    @spectating.setter
    def spectating(self, spectating: bool) -> None:
        self.cockpit.spectating = spectating
        self.hud.hints.update()

    @property
    def hud_visible(self) -> bool:
        return self.hud.visible

    @hud_visible.setter
    def hud_visible(self, visible: bool) -> None:
        self.hud.visible = visible

    @property
    def bindings(self) -> Bindings:
        return self.cockpit.bindings

    @property
    def selection(self) -> tuple[int, ...]:
        return self.cockpit.ids(self.cockpit.selected.rows)

    @selection.setter
    def selection(self, ids: Sequence[int]) -> None:
        self.hands.selecting.choose(self.cockpit.seen.entities.living_rows(ids))

    @property
    def labels(self) -> dict[int, tuple[float, float]]:
        """Where the last frame drew each entity's label, by id."""
        return self._overlay.labels.places

    @property
    def cursor(self) -> Hit:
        """What is under the pointer, by the game's own read. What has since died or been hidden is not."""
        hit = self.renderer.cursor
        gone = hit.entity and self.cockpit.row_of(hit.entity) is None
        return replace(hit, entity=None, surface=None) if gone else hit

    def show_all(self) -> None:
        """Show the whole map, clear of the panels."""
        self.camera.size = self.desktop.size
        self.camera.show_all(margins(self.desktop.scale))

    def body_of(self, entity: int) -> Floats | None:
        """A point at which the last frame shows an entity, or else its middle. None if fog hides it."""
        assert self.renderer.shown
        instances = self.renderer.shown.scene.instances
        found = instances[instances["id"] == entity][:1]
        if not len(found):
            return None
        return visible_point(self.renderer, found[0], centres_of(found, self.cockpit.heights)[0])

    def body_at(self, kind: int, at: Point) -> Floats:
        """The middle of an entity that would stand there."""
        foot = on_ground(self.camera.terrain.heights, np.array([at[:2]], float))[0]
        return np.asarray(foot + np.array([0, 0, BODY_HEIGHT * self.cockpit.heights[kind]]))

    def apply_settings(self) -> None:
        """Take up changed options or controls files. A `ContentError` leaves all as it was."""
        self.cockpit.camera_control.bindings = self.desktop.read_bindings()
        self.renderer.quality = self.desktop.settings.quality
        self.hud.hints.update()

    def follow_on_from(self, other: "Battlefield") -> None:
        """Keep the player's place, when a reload has replaced the match."""
        self.camera.look(**other.camera.pose)
        self.selection = other.selection
        self.cockpit.selection.groups = other.cockpit.selection.groups
        self.hud.visible, self.hud.debug.visible = other.hud.visible, other.hud.debug.visible
        if other.hud.hints.dismissed:
            self.hud.hints.dismiss()

    def notify(self, text: str) -> None:
        """Show a line of text for a few seconds."""
        self.cockpit.notices.report(text)

    def report_times(self, frame_seconds: float, tick_seconds: float | None) -> None:
        """What the last frame and its slowest tick took, for the debug view; None when no tick ran."""
        self.hud.debug.frame_seconds.append(frame_seconds)
        if tick_seconds is not None:
            self.hud.debug.tick_seconds.append(tick_seconds)

    def handle(self, event: Event) -> bool:
        """Whether the event meant anything here."""
        self._has_pointer |= isinstance(event, PointerEvent)
        return self.hands.handle(event)

    def after_tick(self) -> None:
        self.scene_builder.update(self.cockpit.seen)
        self._alerts.after_tick()
        self._sounds.after_tick()
        if self.cockpit.seen.tick % TICKS_BETWEEN_HINTS == 0:
            self.hud.hints.update()

    def advance(self, seconds: float) -> None:
        """Real time passes, even while the match is paused."""
        self.cockpit.advance(seconds)

    def settle(self) -> None:
        self.cockpit.camera_control.settle()

    def interrupt(self) -> None:
        self.cockpit.camera_control.interrupt()
        self.cockpit.gestures.interrupt()
        self.hands.stop_aiming()
        self._has_pointer, self.desktop.cursor_shape = False, "arrow"

    def draw(self, blend: float, widgets: WidgetHost) -> None:
        """The world. `widgets` says where the last frame had the panels, and which has the pointer."""
        self.camera.size = self.desktop.size
        self.scene_builder.update(self.cockpit.seen)
        self.hands.keep_up()
        in_world = self._has_pointer and not widgets.hovered
        panels = [widgets.placed[name][1] for name in PANELS if name in widgets.placed]
        scene = self.scene_builder.build(self.camera.lens, blend)
        self._overlay.lay_on(scene, self.cursor if in_world else Hit())
        self.renderer.draw(scene, self.desktop.target, self.desktop.pointer)
        self._overlay.paint_over(scene, panels, detailed=self.hud.visible)
        if self._has_pointer:
            self.desktop.cursor_shape = self.hands.cursor_shape(self.cursor) if in_world else "arrow"

    def build_widgets(self) -> Widget:
        return self.hud.build(self.cursor)

    def close(self) -> None:
        self.desktop.cursor_shape = "arrow"
        self.hud.release()
        self.renderer.release()

    def _open_view(self) -> None:
        seen, level = self.cockpit.seen, self.cockpit.seen.scenario.level
        if level.view is None:
            self.show_all()
            return
        self.camera.look(**level.view.model_dump())
        # A skirmish's view is of the first player's base, and a person may take any seat.
        any_seat = level.victory == "hq" or seen.scenario.overrides.players
        if seen.player > 1 and any_seat and len(own := np.flatnonzero(self.cockpit.own)):
            home = own[seen.stats.vital[seen.entities.kind[own]].argmax()]
            self.camera.look(target=seen.entities.position[home])

    def _act(self, action: str) -> None:
        match action:
            case "hide_hud":
                self.hud.visible = not self.hud.visible
            case "debug":
                self.hud.debug.toggle()
            case "debug_pass":
                self.hud.debug.next_pass()
            case _:
                self.on_action(action)
