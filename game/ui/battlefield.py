"""One seat's view of a match, and all that the player does in it. It knows only what the seat can observe."""

from collections.abc import Callable

import numpy as np

from game.content.models import read_meshes
from game.content.sources import Folder
from game.geometry.arrays import Floats
from game.render.picking import Hit
from game.render.renderer import Renderer
from game.sim.commands import Move
from game.sim.seat import Seat
from game.ui.bindings import Bindings
from game.ui.camera_control import CameraControl
from game.ui.events import Event, KeyDown, PointerDown
from game.ui.screen import Desktop
from game.ui.widgets.base import Widget
from game.view.camera import Camera
from game.view.director import Director


class Battlefield:
    def __init__(self, desktop: Desktop, seat: Seat) -> None:
        self.desktop, self.seat = desktop, seat
        self.hud_visible = True
        self.on_action: Callable[[str], None] = lambda action: None
        """Gets the bound actions that are not the battlefield's own, such as "menu" and "quick_save"."""
        self.selection: tuple[int, ...] = ()
        self.labels: dict[int, tuple[float, float]] = {}
        scenario = seat.observe().scenario
        self.bindings = Bindings.read(Folder(desktop.assets), desktop.settings)
        self.renderer = Renderer(desktop.programs, read_meshes(scenario.rules), desktop.settings.quality)
        self.director = Director(seat.observe())
        self.camera = Camera(scenario.terrain, desktop.size)
        self.camera_control = CameraControl(self.camera, desktop, self.bindings)
        if scenario.level.view:
            self.camera.look(**scenario.level.view.model_dump())
        else:
            self.show_all()

    @property
    def cursor(self) -> Hit:
        """What is under the pointer, by the game's own read."""
        return self.renderer.cursor

    def show_all(self) -> None:
        """Show the whole map, clear of the panels."""
        self.camera.size = self.desktop.size
        self.camera.show_all()

    def body_of(self, entity: int) -> Floats:
        """A point inside an entity's model, where the last frame drew it."""
        assert self.renderer.shown
        instances = self.renderer.shown.scene.instances
        instance = instances[instances["id"] == entity][0]
        lift = 0.4 * self.renderer.meshes[instance["model"]].height
        return np.asarray(instance["position"], float) + np.array([0, 0, lift])

    def handle(self, event: Event) -> bool:
        """Whether the event meant anything here."""
        if self.camera_control.handle(event):
            return True
        if isinstance(event, KeyDown) and (action := self.bindings.action(event.key, event.modifiers)):
            self.on_action(action)
            return True
        if not isinstance(event, PointerDown):
            return False
        hit = self.renderer.pick(event.x, event.y)
        if event.button == "left":
            self.selection = hit.nearby[:1]
        elif hit.ground:
            self.seat.give(Move(self.seat.player, self.selection, hit.ground[:2], "shift" in event.modifiers))
        return True

    def apply_settings(self) -> None:
        self.bindings = self.camera_control.bindings = Bindings.read(
            Folder(self.desktop.assets), self.desktop.settings
        )

    def follow_on_from(self, other: "Battlefield") -> None:
        self.camera.look(**other.camera.pose)

    def notify(self, text: str) -> None:
        """Show a line of text for a few seconds."""

    def report_times(self, frame_seconds: float, tick_seconds: float | None) -> None:
        """What the last frame and its slowest tick took, for the debug view; None when no tick ran."""

    def after_tick(self) -> None:
        self.director.watch(self.seat.observe())

    def advance(self, seconds: float) -> None:
        """Real time passes, even while the match is paused."""
        self.camera_control.advance(seconds)

    def settle(self) -> None:
        self.camera_control.settle()

    def interrupt(self) -> None:
        self.camera_control.interrupt()

    def draw(self, blend: float) -> None:
        self.camera.size = self.desktop.size
        self.director.watch(self.seat.observe())
        self.renderer.draw(
            self.director.scene(self.camera.lens, blend), self.desktop.target, self.desktop.pointer
        )

    def build_widgets(self) -> Widget:
        return Widget()

    def close(self) -> None:
        self.renderer.release()
