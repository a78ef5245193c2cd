"""Text, pictures and buttons."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from game.render.canvas import WHITE, Colour, Rect
from game.render.directions import is_right_to_left
from game.render.gl.objects import Texture
from game.render.shaping import shape
from game.ui.input.events import PointerEvent
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget, ends_click
from game.ui.widgets.text import shorten, wrap

LINE_SPACING = 1.4


@dataclass(eq=False)
class Label(Widget):
    """Text, which wraps if the label has a width."""

    text: str
    size: float = theme.TEXT_SIZE
    colour: Colour = theme.TEXT
    bold: bool = False
    align: Literal["left", "centre", "right"] = "left"
    max_lines: int | None = None
    """Past these, it ends in an ellipsis."""

    def content_size(self, scale: float) -> tuple[float, float]:
        lines, pixels = self._lines(scale), round(self.size * scale)
        return max(shape(line, pixels, self.bold).width for line in lines), len(lines) * pixels * LINE_SPACING

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        lines, pixels = self._lines(ctx.scale), round(self.size * ctx.scale)
        x = {"left": rect.x, "centre": rect.centre[0], "right": rect.right}[self.align]
        for index, line in enumerate(lines):
            y = rect.centre[1] + ((len(lines) - 1) / 2 - index) * pixels * LINE_SPACING
            if self.align == "left" and is_right_to_left(line):
                right = x + self.content_size(ctx.scale)[0]
                ctx.canvas.text(line, right, y, pixels, self.colour, self.bold, "right")
            else:
                ctx.canvas.text(line, x, y, pixels, self.colour, self.bold, self.align)

    def _lines(self, scale: float) -> tuple[str, ...]:
        return wrap(
            self.text, round(self.size * scale), self.bold, (self.width or 1e9) * scale, self.max_lines
        )


@dataclass(eq=False)
class Picture(Widget):
    texture: Texture
    tint: Colour = WHITE

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        ctx.canvas.image(rect, self.texture, self.tint)


@dataclass(eq=False)
class Button(Widget):
    text: str
    on_click: Callable[[], object]
    enabled: bool = True
    primary: bool = False
    size: float = 15

    def content_size(self, scale: float) -> tuple[float, float]:
        pixels = round(self.size * scale)
        text = shorten(self.text, pixels, True, 1e9)
        return shape(text, pixels, True).width + 28 * scale, 2.3 * self.size * scale

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        lit, corner = ctx.hovered and self.enabled, theme.CORNER * ctx.scale
        primary = self.primary and self.enabled
        rect = rect.inset(ctx.scale if ctx.pressed and lit else 0)
        ctx.canvas.box(rect, theme.ACCENT if primary else theme.HOVERED if lit else theme.RAISED, corner)
        ctx.canvas.box(rect, theme.TEXT if lit else theme.EDGE, corner, outline=1)
        colour = theme.DARK if primary else theme.TEXT if self.enabled else theme.MUTED
        pixels = round(self.size * ctx.scale)
        ctx.canvas.text(
            shorten(self.text, pixels, True, rect.width), *rect.centre, pixels, colour, True, "centre"
        )

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        if self.enabled and ends_click(event, rect):
            self.on_click()
