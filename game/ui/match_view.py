"""One player's view of a match, with its controls and HUD. It knows only what that seat can observe."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from game.content.levels.level import OpeningView
from game.geometry.arrays import Floats, Point
from game.render.passes.picking import Hit
from game.sim.seat import Seat
from game.ui.control.camera_flight import CameraFlight
from game.ui.control.controller import InputController
from game.ui.feedback.alerts import Alerts
from game.ui.feedback.sounds import Sounds
from game.ui.hud.hud import Hud, margins
from game.ui.input.bindings import Bindings
from game.ui.input.events import Event, KeyDown, PointerEvent
from game.ui.overlay.overlay import WorldOverlay
from game.ui.player.context import PlayerContext
from game.ui.player.entities import find_row, ids_of
from game.ui.player.relations import owned
from game.ui.player.screen_points import BODY_HEIGHT, centres_of, visible_point
from game.ui.player.selection import NOBODY
from game.ui.screen import AppContext
from game.ui.widgets.base import Widget
from game.ui.widgets.host import WidgetHost
from game.view.posing import drawn_at
from game.view.scene_builder import SceneBuilder

TICKS_BETWEEN_HINTS = 10


class MatchView:
    def __init__(self, app: AppContext, seat: Seat) -> None:
        self.on_action: Callable[[str], None] = lambda action: None
        """Gets the bound actions that are not handled here, such as "menu" and "quick_save"."""
        self.app = app
        self.context = context = PlayerContext(app, seat)
        self.camera, self.renderer = context.camera, context.renderer
        self._open_view()
        self.scene_builder = SceneBuilder(seat.observe(), self.renderer.meshes)
        self.controller = InputController(context, self._act)
        self.hud = Hud(context, self.controller, lambda: self.on_action("menu"))
        self._overlay = WorldOverlay(context, self.controller)
        self._alerts, self.sounds = Alerts(context), Sounds(context)
        self.flight = CameraFlight(context)
        self._has_pointer = False
        self._overview: tuple[dict[str, Any], float] | None = None
        """The camera's pose before it showed the whole map, and its span then."""
        self.hud.hints.update()

    @property
    def seat(self) -> Seat:
        return self.context.seat

    @seat.setter
    def seat(self, seat: Seat) -> None:
        if seat.player != self.seat.player:
            self.context.selection.set(NOBODY)
            self.context.selection.groups.clear()
        self.context.seat = seat

    @property
    def spectating(self) -> bool:
        """Set it for a seat that takes no commands, to leave out the command card and the hints."""
        return self.context.spectating

    @spectating.setter
    def spectating(self, spectating: bool) -> None:
        self.context.spectating = spectating
        self.hud.hints.update()

    @property
    def hud_visible(self) -> bool:
        return self.hud.visible

    @hud_visible.setter
    def hud_visible(self, visible: bool) -> None:
        self.hud.visible = visible

    @property
    def bindings(self) -> Bindings:
        return self.context.bindings

    @property
    def selection(self) -> tuple[int, ...]:
        return ids_of(self.context.seen, self.context.selected.rows)

    @selection.setter
    def selection(self, ids: Sequence[int]) -> None:
        self.controller.selecting.choose(self.context.seen.entities.living_rows(ids))

    @property
    def labels(self) -> dict[int, tuple[float, float]]:
        """Where the last frame drew each entity's label, by id."""
        return self._overlay.labels.places

    @property
    def cursor(self) -> Hit:
        """What is under the pointer, by the game's own read. What has since died or been hidden is not."""
        hit = self.renderer.cursor
        gone = hit.entity and find_row(self.context.seen, hit.entity) is None
        return replace(hit, entity=None, surface=None) if gone else hit

    def show_all(self) -> None:
        """Show the whole map, clear of the panels."""
        self.camera.size = self.app.size
        self.camera.show_all(margins(self.app.scale))

    def body_of(self, entity: int) -> Floats | None:
        """A point at which the last frame shows an entity, or else its middle. None if fog hides it."""
        assert self.renderer.shown
        instances = self.renderer.shown.scene.instances
        found = instances[instances["id"] == entity][:1]
        if not len(found):
            return None
        return visible_point(self.renderer, found[0], centres_of(found, self.context.heights)[0])

    def body_at(self, kind: int, at: Point) -> Floats:
        """The middle of an entity that would stand there."""
        foot = drawn_at(self.camera.terrain, self.context.seen.stats, np.array([kind]), np.array([at[:2]]))[0]
        return np.asarray(foot + np.array([0, 0, BODY_HEIGHT * self.context.heights[kind]]))

    def apply_settings(self) -> None:
        """Take up changed options or controls files. A `ContentError` leaves all as it was."""
        self.context.camera_control.bindings = self.app.read_bindings()
        self.renderer.quality = self.app.settings.quality
        self.hud.hints.update()

    def restore_view_from(self, other: "MatchView") -> None:
        """Keep the player's place, when a reload has replaced the match."""
        self.camera.look(**other.camera.pose)
        self.selection = other.selection
        self.context.selection.groups = other.context.selection.groups
        self.context.bookmarks = other.context.bookmarks
        self.hud.visible, self.hud.debug.visible = other.hud.visible, other.hud.debug.visible
        if other.hud.hints.dismissed:
            self.hud.hints.dismiss()

    def notify(self, text: str) -> None:
        """Show a line of text for a few seconds."""
        self.context.feedback.notices.report(text)

    def report_times(self, frame_seconds: float, tick_seconds: float | None) -> None:
        """What the last frame and its slowest tick took, for the debug view; None when no tick ran."""
        self.hud.debug.frame_seconds.append(frame_seconds)
        if tick_seconds is not None:
            self.hud.debug.tick_seconds.append(tick_seconds)

    def handle(self, event: Event) -> bool:
        """Whether the event meant anything here."""
        self._has_pointer |= isinstance(event, PointerEvent)
        if self.flight.handle(event):
            return True
        closing = isinstance(event, KeyDown) and self.bindings.action(event.key, event.modifiers) == "cancel"
        if closing and self.hud.mission.log_open:
            self.hud.mission.toggle_log()
            return True
        return self.controller.handle(event)

    def after_tick(self) -> None:
        self.scene_builder.update(self.context.seen)
        self._alerts.after_tick()
        self.flight.after_tick()
        self.hud.mission.dialogue.after_tick()
        self.sounds.after_tick()
        if self.context.seen.tick % TICKS_BETWEEN_HINTS == 0:
            self.hud.hints.update()

    def advance(self, seconds: float) -> None:
        """Move the camera and the feedback on in real time, even while the match is paused."""
        (self.flight if self.flight.flying else self.context.camera_control).advance(seconds)
        self.hud.mission.dialogue.advance(seconds)
        self.context.feedback.advance(seconds)
        self.sounds.start_frame()
        self._overlay.icons.advance(seconds)

    def settle(self) -> None:
        self.context.camera_control.settle()
        self._overlay.icons.advance(math.inf)

    def interrupt(self) -> None:
        self.context.camera_control.interrupt()
        self.context.gestures.interrupt()
        self.controller.stop_aiming()
        self._has_pointer, self.app.devices.cursor_shape = False, "arrow"

    def draw(self, blend: float, widgets: WidgetHost) -> None:
        """Draw the world. `widgets` says where the last frame had the panels, and which has the pointer."""
        self.camera.size = self.app.size
        self.scene_builder.update(self.context.seen)
        self.controller.sync_with_selection()
        in_world = self._has_pointer and not widgets.hovered
        scene = self.scene_builder.build(self.camera.lens, blend)
        self._overlay.add_to_scene(scene, self.cursor if in_world else Hit(), widgets.hovered)
        self.renderer.scale_pick_radius(self.app.pointer_scale)
        self.renderer.draw(scene, self.app.graphics.target, self.app.devices.pointer)
        self._overlay.paint_on_canvas(scene, widgets.covered, detailed=self.hud.visible)
        if self._has_pointer:
            self.app.devices.cursor_shape = self.controller.cursor_shape(self.cursor) if in_world else "arrow"

    def build_widgets(self) -> Widget:
        return self.hud.build(self.cursor, self.flight.flying)

    def close(self) -> None:
        self.app.devices.cursor_shape = "arrow"
        self.hud.release()
        self.renderer.release()

    def _open_view(self) -> None:
        seen, level = self.context.seen, self.context.seen.scenario.level
        start = level.players[seen.player - 1].start if seen.player else None
        view = level.view or (start and OpeningView(target=start))
        if not view:
            self.show_all()
            return
        self.camera.look(**view.model_dump())
        # A skirmish's view is of the first player's base, and a person may take any seat and any start.
        any_seat = level.victory == "hq" or seen.scenario.overrides.players
        moved = seen.player > 1 or (start and (tuple(start),) != seen.scenario.start_places[:1])
        if moved and any_seat and len(own := np.flatnonzero(owned(self.context.seen))):
            home = own[seen.stats.vital[seen.entities.kind[own]].argmax()]
            self.camera.look(target=seen.entities.position[home])

    def _toggle_overview(self) -> None:
        """A player who has zoomed since gets the whole map again, and not the old view."""
        camera, control = self.camera, self.context.camera_control
        before = camera.pose
        control.jump_to(camera.target)
        if self._overview and self._overview[1] == before["span"]:
            camera.look(target=self._overview[0]["target"], span=self._overview[0]["span"])
            self._overview = None
        else:
            self.show_all()
            self._overview = before, camera.span

    def _act(self, action: str) -> None:
        match action:
            case "hide_hud":
                self.hud.visible = not self.hud.visible
            case "messages":
                self.hud.mission.toggle_log()
            case "overview":
                self._toggle_overview()
            case "debug":
                self.hud.debug.toggle()
            case "debug_pass":
                self.hud.debug.next_pass()
            case _:
                self.on_action(action)
