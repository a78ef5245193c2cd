"""The game's emblem and name."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from game.render.canvas import Rect
from game.render.gl.objects import Texture
from game.render.shaping import shape
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget

# A crystal that stands on an isometric block, in a square of side 100 with y down.
_FACETS = (
    ((44, 196, 184), (50, 44), (96, 64), (50, 86), (4, 64)),
    ((26, 104, 128), (4, 64), (50, 86), (50, 99), (4, 77)),
    ((18, 70, 98), (96, 64), (50, 86), (50, 99), (96, 77)),
    ((232, 252, 255), (50, 1), (30, 30), (50, 40)),
    ((150, 232, 250), (50, 1), (70, 30), (50, 40)),
    ((130, 222, 245), (30, 30), (50, 40), (50, 72), (40, 66)),
    ((60, 150, 220), (70, 30), (50, 40), (50, 72), (60, 66)),
)


def draw_emblem(pixels: int) -> Image.Image:
    image = Image.new("RGBA", (4 * pixels, 4 * pixels))
    for colour, *corners in _FACETS:
        ImageDraw.Draw(image).polygon([(x * pixels / 25, y * pixels / 25) for x, y in corners], colour)
    return image.reduce(4)


def emblem_texture() -> Texture:
    return Texture(np.asarray(draw_emblem(160))[::-1])


@dataclass(eq=False)
class Logo(Widget):
    emblem: Texture
    LETTERS = 52
    SPACING = 4

    def content_size(self, scale: float) -> tuple[float, float]:
        letters = shape("ISOFRONT", round(self.LETTERS * scale), True).width
        return letters + (92 + 7 * self.SPACING) * scale, 78 * scale

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        canvas, scale = ctx.canvas, ctx.scale
        canvas.image(Rect(rect.x, rect.y, rect.height, rect.height), self.emblem)
        x, pixels = rect.x + 92 * scale, round(self.LETTERS * scale)
        canvas.text(
            "HOLD THE CRYSTAL FRONTIER", x + 4 * scale, rect.y + 9 * scale, 13 * scale, theme.MUTED, True
        )
        for index, letter in enumerate("ISOFRONT"):
            canvas.text(
                letter, x, rect.y + 46 * scale, pixels, theme.ACCENT if index < 3 else theme.TEXT, True
            )
            x += shape(letter, pixels, True).width + self.SPACING * scale
