"""Draws the mouse cursors. Each shows the order that a click will give."""

from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageFilter

from game.geometry.arrays import Array
from game.render.canvas import Colour
from game.ui.graphics.symbols import draw_symbol
from game.ui.verbs import VERBS
from game.ui.widgets import theme

SHAPES: dict[str, tuple[str, Colour]] = {
    "arrow": ("arrow", theme.TEXT),
    "select": ("select", theme.TEXT),
    "forbidden": ("forbidden", theme.BAD),
    "ability": ("attack", theme.ACCENT),
    "capture": ("rally", theme.WARNING),
}
"""The symbol and colour of each shape that is no verb's."""


@dataclass(frozen=True, eq=False)
class CursorImage:
    pixels: Array
    """(h, w, 4) uint8, bottom row first."""
    hot_spot: tuple[int, int]
    """From the bottom left."""


def draw_cursor(shape: str, pixels: int = 32) -> CursorImage:
    symbol, colour = SHAPES.get(shape) or (VERBS[shape].symbol, VERBS[shape].colour)
    cover = draw_symbol(symbol, pixels)
    image = Image.new("RGBA", cover.size, theme.DARK)
    image.paste(colour, mask=cover)
    image.putalpha(cover.filter(ImageFilter.MaxFilter(3)))
    tip = round(pixels / 10)
    return CursorImage(
        np.asarray(image)[::-1], (tip, pixels - 1 - tip) if shape == "arrow" else (pixels // 2, pixels // 2)
    )
