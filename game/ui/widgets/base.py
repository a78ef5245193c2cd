"""The `Widget` base class. Widgets are rebuilt for each frame, and only their names last."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeGuard

from game.render.canvas import Canvas, Rect
from game.ui.input.events import PointerEvent, PointerUp


@dataclass(frozen=True, slots=True)
class PaintContext:
    """The canvas, scale and pointer state that a widget paints with."""

    canvas: Canvas
    scale: float
    hovered: bool
    pressed: bool


@dataclass(kw_only=True, eq=False)
class Widget:
    """One node of an interface. Sizes are in scalable units, and rectangles in pixels."""

    name: str = ""
    """Tests find it by this. A named widget stops the pointer from reaching the world."""
    width: float | None = None
    height: float | None = None
    grow: bool = False
    """Whether it takes the spare room in its row or column."""
    anchor: tuple[float, float] = (0.5, 0.5)
    """Its place in an overlay: (0, 0) is the bottom left corner, and (1, 1) the top right."""
    tooltip: "Widget | Callable[[], Widget] | None" = None
    """A function is called only when the tooltip shows."""
    tooltip_clears: str = ""
    """The name of a panel that the tooltip must not cover."""

    @property
    def opaque(self) -> bool:
        """Whether it hides all that is behind it, and holds its children. Its pixels are then kept."""
        return False

    @property
    def covers(self) -> bool:
        """Whether it would hide something that is drawn under it."""
        return self.opaque or bool(self.name)

    def measure(self, scale: float) -> tuple[float, float]:
        width, height = self.content_size(scale) if None in (self.width, self.height) else (0, 0)
        return (
            width if self.width is None else self.width * scale,
            height if self.height is None else self.height * scale,
        )

    def content_size(self, scale: float) -> tuple[float, float]:
        return 0, 0

    def arrange(self, rect: Rect, scale: float) -> "Iterator[tuple[Widget, Rect]]":
        """Its children, and where each goes."""
        return iter(())

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        pass

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        """A scroll or a press on a named widget, and then every move up to the release, wherever it is."""


def ends_click(event: PointerEvent, rect: Rect) -> TypeGuard[PointerUp]:
    """Whether the left button was let go on the widget that it pressed."""
    return isinstance(event, PointerUp) and event.button == "left" and rect.contains(event.x, event.y)
