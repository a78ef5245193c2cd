"""Text, pictures and buttons."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from game.render.canvas import WHITE, Colour, Rect
from game.render.fonts import shape
from game.render.opengl import Texture
from game.ui.events import PointerEvent, PointerUp
from game.ui.widgets import theme
from game.ui.widgets.base import Brush, Widget

LINE_SPACING = 1.4


@lru_cache(maxsize=512)
def wrap(text: str, pixels: int, bold: bool, width: float) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        line, *words = paragraph.split(" ")
        for word in words:
            if shape(f"{line} {word}", pixels, bold).width > width:
                lines.append(line)
                line = word
            else:
                line = f"{line} {word}"
        lines.append(line)
    return tuple(lines)


@dataclass(eq=False)
class Label(Widget):
    """Text, which wraps if the label has a width."""

    text: str
    size: float = theme.TEXT_SIZE
    colour: Colour = theme.TEXT
    bold: bool = False
    align: Literal["left", "centre", "right"] = "left"

    def content_size(self, scale: float) -> tuple[float, float]:
        lines, pixels = self._lines(scale), round(self.size * scale)
        return max(shape(line, pixels, self.bold).width for line in lines), len(lines) * pixels * LINE_SPACING

    def paint(self, brush: Brush, rect: Rect) -> None:
        lines, pixels = self._lines(brush.scale), round(self.size * brush.scale)
        x = {"left": rect.x, "centre": rect.centre[0], "right": rect.right}[self.align]
        for index, line in enumerate(lines):
            y = rect.centre[1] + ((len(lines) - 1) / 2 - index) * pixels * LINE_SPACING
            brush.canvas.text(line, x, y, pixels, self.colour, self.bold, self.align)

    def _lines(self, scale: float) -> tuple[str, ...]:
        return wrap(self.text, round(self.size * scale), self.bold, (self.width or 1e9) * scale)


@dataclass(eq=False)
class Picture(Widget):
    texture: Texture
    tint: Colour = WHITE

    def paint(self, brush: Brush, rect: Rect) -> None:
        brush.canvas.image(rect, self.texture, self.tint)


@dataclass(eq=False)
class Button(Widget):
    text: str
    on_click: Callable[[], object]
    enabled: bool = True
    primary: bool = False
    size: float = 15

    def content_size(self, scale: float) -> tuple[float, float]:
        return shape(self.text, round(self.size * scale), True).width + 28 * scale, 2.3 * self.size * scale

    def paint(self, brush: Brush, rect: Rect) -> None:
        lit, corner = brush.hovered and self.enabled, theme.CORNER * brush.scale
        primary = self.primary and self.enabled
        rect = rect.inset(brush.scale if brush.pressed and lit else 0)
        brush.canvas.box(rect, theme.ACCENT if primary else theme.HOVERED if lit else theme.RAISED, corner)
        brush.canvas.box(rect, theme.TEXT if lit else theme.EDGE, corner, outline=1)
        colour = theme.INK if primary else theme.TEXT if self.enabled else theme.MUTED
        brush.canvas.text(self.text, *rect.centre, self.size * brush.scale, colour, True, "centre")

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        if (
            isinstance(event, PointerUp)
            and event.button == "left"
            and rect.contains(event.x, event.y)
            and self.enabled
        ):
            self.on_click()
