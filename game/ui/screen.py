"""The `Screen` base class, and the `AppContext` that the screens of one window share."""

from dataclasses import dataclass, field
from pathlib import Path

from game.audio.messages import Soundscape
from game.content.files.sources import Folder
from game.content.settings import Settings
from game.geometry.arrays import Size
from game.ui.devices import Devices
from game.ui.graphics.context import GraphicsContext
from game.ui.input.bindings import Bindings
from game.ui.input.events import Event, KeyDown
from game.ui.widgets.base import Widget
from game.ui.widgets.host import WidgetHost

DESIGN_SIZE = (1280, 720)
MIN_SCALE = 0.9
MIN_LAYOUT_SIZE = (1040, 560)
"""The units that every screen can count on. Widgets shrink below `MIN_SCALE` sooner than overlap."""


class ScreenStack(list["Screen"]):
    """The open screens. The last is the one in use; when none is left, the window closes."""

    def push(self, screen: "Screen") -> None:
        if self:
            self[-1].interrupt()
        self.append(screen)

    def close_top(self) -> None:
        self.pop().close()

    def close_above(self, screen: "Screen") -> None:
        while self[-1] is not screen:
            self.close_top()


@dataclass(eq=False)
class AppContext:
    """What the screens of one window share: its parts, and the player's files and settings."""

    graphics: GraphicsContext
    assets: Path
    devices: Devices = field(default_factory=Devices)
    screens: ScreenStack = field(default_factory=ScreenStack)
    settings: Settings = field(default_factory=Settings)
    user_folder: Path | None = None
    """Where saves, replays and settings go; None when nothing may be stored."""

    @property
    def size(self) -> Size:
        return self.graphics.target.size

    @property
    def scale(self) -> float:
        """Pixels to one unit of a widget's size."""
        fit = min(self.size[0] / DESIGN_SIZE[0], self.size[1] / DESIGN_SIZE[1])
        wanted = max(MIN_SCALE, fit if fit < 1 else fit**0.8) * self.settings.ui_scale
        return min(wanted, self.size[0] / MIN_LAYOUT_SIZE[0], self.size[1] / MIN_LAYOUT_SIZE[1])

    @property
    def pointer_scale(self) -> float:
        """Multiplies each distance in pixels that allows for an unsteady hand, such as the drag threshold."""
        return max(self.scale, self.devices.display_scale, 1.0)

    def soundscape(self) -> Soundscape:
        """That of the screen under the menus. A window in the background has none."""
        screen = next((each for each in reversed(self.screens) if not each.see_through), None)
        return screen.soundscape() if screen and self.devices.focused else Soundscape()

    def read_bindings(self) -> Bindings:
        """The controls as the files and the settings now have them. Raises `ContentError`."""
        return Bindings.read(Folder(self.assets), self.settings)


class Screen:
    """One layer of the window, such as a menu or a match. Its widgets get each event first."""

    see_through = False
    """Whether the screen below is drawn first, standing still."""

    def __init__(self, app: AppContext) -> None:
        self.app = app
        self.widgets = WidgetHost()

    @property
    def scale(self) -> float:
        return self.app.scale

    def handle(self, event: Event) -> None:
        if not self.widgets.handle(event):
            self.on_event(event)

    def draw(self) -> None:
        app = self.app
        self.draw_backdrop()
        self.widgets.draw(self.build_widgets(), app.graphics.canvas, app.size, self.scale)
        app.graphics.canvas.flush(app.graphics.target)

    def interrupt(self) -> None:
        """End every gesture, because their releases will go elsewhere."""
        self.widgets.interrupt()

    def build_widgets(self) -> Widget:
        """The whole tree, made afresh from the screen's state for each frame."""
        return Widget()

    def on_event(self, event: Event) -> None:
        pass

    def on_shortcut(self, event: KeyDown) -> bool:
        """Act on a key that works under menus too, and say whether it is one."""
        return False

    def advance(self, seconds: float) -> None:
        pass

    def soundscape(self) -> Soundscape:
        """The music and the ambience."""
        return Soundscape("menu")

    def settle(self) -> None:
        """Finish any easing at once, with no game time passing."""

    def watched_folders(self) -> set[Path]:
        """Folders outside the assets whose changes `reload` should hear of."""
        return set()

    def reload(self, changed: set[Path]) -> None:
        """Take up files that changed on disk. A `ContentError` must leave the screen as it was."""

    def draw_backdrop(self) -> None:
        """Draw what lies under the widgets."""

    def save_work(self) -> None:
        """Store what closing it would lose. Raises `ContentError`. It may go on afterwards."""

    def close(self) -> None:
        """Release GL objects and files."""
