"""Lays out and rasterises text in the game's one font, alike on every system. It needs no GL.

Text is never read as markup.
"""

import math
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

import fontpkg
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.geometry.arrays import Array

FONT_FILE = str(fontpkg.path("Inter"))
REGULAR_WEIGHT, BOLD_WEIGHT, OPTICAL_SIZE = 400, 650, 14
OVERSAMPLING = 4
"""Glyphs are drawn this much larger and reduced, so that they are placed to a quarter of a pixel, and
FreeType's hinting, which changes between its releases, hardly shows."""
CAPITAL_HEIGHT = 0.727
"""As a share of the font's size."""


@dataclass(frozen=True, slots=True)
class Glyph:
    """A character as it is rasterised."""

    character: str
    pixels: int
    bold: bool
    subpixel: int
    """How far right of a pixel's edge it starts, in `OVERSAMPLING`ths."""


@dataclass(frozen=True, slots=True)
class TextLine:
    """A line of glyphs, each with the pixel that it starts in."""

    glyphs: tuple[tuple[int, Glyph], ...]
    width: int


@lru_cache(maxsize=32)
def load_font(pixels: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    # Pillow's other layout engine is used only where the system has FriBiDi.
    font = ImageFont.truetype(FONT_FILE, pixels, layout_engine=ImageFont.Layout.BASIC)
    font.set_variation_by_axes([OPTICAL_SIZE, BOLD_WEIGHT if bold else REGULAR_WEIGHT])
    return font


@lru_cache(maxsize=2048)
def shape(text: str, pixels: int, bold: bool = False) -> TextLine:
    """Lay out one line, in a font that is `pixels` high."""
    glyphs, pen, pixels = [], 0, max(pixels, 1)
    for character in unicodedata.normalize("NFC", text):
        x, subpixel = divmod(pen, OVERSAMPLING)
        if not character.isspace():
            glyphs.append((x, Glyph(character, pixels, bold, subpixel)))
        pen += _advance(character, pixels, bold)
    return TextLine(tuple(glyphs), math.ceil(pen / OVERSAMPLING))


def rasterise(glyph: Glyph) -> tuple[int, int, Array]:
    """Its left and bottom edges, from its start on the baseline, and its coverage, bottom row first."""
    font = load_font(glyph.pixels * OVERSAMPLING, glyph.bold)
    box = np.add(font.getbbox(glyph.character, anchor="ls"), (glyph.subpixel, 0, glyph.subpixel, 0))
    left, top = np.floor(box[:2] / OVERSAMPLING).astype(int).tolist()
    right, bottom = np.ceil(box[2:] / OVERSAMPLING).astype(int).tolist()
    image = Image.new("L", (max(right - left, 1) * OVERSAMPLING, max(bottom - top, 1) * OVERSAMPLING))
    origin = glyph.subpixel - left * OVERSAMPLING, -top * OVERSAMPLING
    ImageDraw.Draw(image).text(origin, glyph.character, 255, font, anchor="ls")
    return left, -bottom, np.asarray(image.reduce(OVERSAMPLING))[::-1]


@lru_cache(maxsize=8192)
def _advance(character: str, pixels: int, bold: bool) -> int:
    return round(load_font(pixels * OVERSAMPLING, bold).getlength(character))
