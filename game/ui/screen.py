"""The `Screen` base class, and the `AppContext` that the screens of one window share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from game.content.files.sources import Folder
from game.content.settings import Settings
from game.geometry.arrays import Size
from game.render.canvas import Canvas
from game.render.gl.objects import Target
from game.render.gl.programs import Programs
from game.ui.input.bindings import Bindings
from game.ui.input.events import Event
from game.ui.widgets.base import Widget
from game.ui.widgets.host import WidgetHost

DESIGN_SIZE = (1280, 720)
MIN_SCALE = 0.9
MIN_LAYOUT_SIZE = (1040, 560)
"""The units that every screen can count on. Widgets shrink below `MIN_SCALE` sooner than overlap."""


@dataclass(eq=False)
class AppContext:
    """The services and state that the screens of one window share."""

    target: Target
    programs: Programs
    canvas: Canvas
    assets: Path
    settings: Settings = field(default_factory=Settings)
    user_folder: Path | None = None
    """Where saves, replays and settings go; None when nothing may be stored."""
    screens: "list[Screen]" = field(default_factory=list)
    """The last is the one in use. When none is left, the window closes."""
    pointer: tuple[float, float] | None = None
    display_scale: float = 1.0
    """The system's pixels to a point, such as 2 on a Retina display."""
    focused: bool = True
    """Whether the window has the keyboard. A match stands still without it."""
    cursor_shape: str = "arrow"
    """One of `cursors.SHAPES`."""
    play_sound: Callable[[str, float, float], None] = lambda name, gain, pan: None
    """Plays a file from assets/sounds/ by its stem, with a gain up to 1 and a pan from -1 to 1."""
    read_clipboard: Callable[[], str] = lambda: ""
    write_clipboard: Callable[[str], None] = lambda text: None

    @property
    def size(self) -> Size:
        return self.target.size

    @property
    def scale(self) -> float:
        """Pixels to one unit of a widget's size."""
        fit = min(self.size[0] / DESIGN_SIZE[0], self.size[1] / DESIGN_SIZE[1])
        wanted = max(MIN_SCALE, fit if fit < 1 else fit**0.8) * self.settings.ui_scale
        return min(wanted, self.size[0] / MIN_LAYOUT_SIZE[0], self.size[1] / MIN_LAYOUT_SIZE[1])

    @property
    def pointer_scale(self) -> float:
        """Multiplies each distance in pixels that allows for an unsteady hand, such as the drag threshold."""
        return max(self.scale, self.display_scale, 1.0)

    def read_bindings(self) -> Bindings:
        """The controls as the files and the settings now have them. Raises `ContentError`."""
        return Bindings.read(Folder(self.assets), self.settings)

    def push(self, screen: "Screen") -> None:
        if self.screens:
            self.screens[-1].interrupt()
        self.screens.append(screen)

    def pop(self) -> None:
        self.screens.pop().close()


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
        self.widgets.draw(self.build_widgets(), app.canvas, app.size, self.scale)
        app.canvas.flush(app.target)

    def interrupt(self) -> None:
        """End every gesture, because their releases will go elsewhere."""
        self.widgets.interrupt()

    def build_widgets(self) -> Widget:
        """The whole tree, made afresh from the screen's state for each frame."""
        return Widget()

    def on_event(self, event: Event) -> None:
        pass

    def advance(self, seconds: float) -> None:
        pass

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
