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
# FreeType's hinting changes between its releases. So glyphs are measured in the font's own units, and
# are drawn so large that hinting does not show once they are reduced.
FONT_UNITS, LARGE_SIZE = 2048, 320
SUBPIXELS = 4
"""The places within a pixel at which a glyph can start."""
CAPITAL_HEIGHT = 0.727
"""As a share of the font's size."""


@dataclass(frozen=True, slots=True)
class Glyph:
    """A character as it is rasterised."""

    character: str
    pixels: int
    bold: bool
    subpixel: int
    """How far right of a pixel's edge it starts, in `SUBPIXELS`."""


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
        x, subpixel = divmod(round(pen * pixels * SUBPIXELS / FONT_UNITS), SUBPIXELS)
        if not character.isspace():
            glyphs.append((x, Glyph(character, pixels, bold, subpixel)))
        pen += _advance(character, bold)
    return TextLine(tuple(glyphs), math.ceil(pen * pixels / FONT_UNITS))


@lru_cache(maxsize=4096)
def rasterise(glyph: Glyph) -> tuple[int, int, Array]:
    """Its left and bottom edges, from its start on the baseline, and its coverage, bottom row first."""
    size = min(max(LARGE_SIZE, 20 * glyph.pixels), FONT_UNITS)
    large, box = _draw_large(glyph.character, size, glyph.bold)
    scale, shift = size / glyph.pixels, np.array([glyph.subpixel / SUBPIXELS, 0] * 2)
    edges = np.divide(box, scale) + shift
    edges = np.concatenate([np.floor(edges[:2]), np.floor(edges[2:]) + 1])
    left, top, right, bottom = edges.astype(int).tolist()
    # Cropping past an image's edge pads it.
    padded = large.crop(np.rint((edges - shift) * scale - box[:2] * 2).astype(int).tolist())
    return left, -bottom, np.asarray(padded.resize((right - left, bottom - top), Image.Resampling.BOX))[::-1]


@lru_cache(maxsize=256)
def _draw_large(character: str, size: int, bold: bool) -> tuple[Image.Image, tuple[int, ...]]:
    """The image, and its left, top, right and bottom from the start of the baseline, with y down."""
    font = load_font(size, bold)
    left, top, right, bottom = box = tuple(map(int, font.getbbox(character, anchor="ls")))
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), character, 255, font, anchor="ls")
    return image, box


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool) -> int:
    """In `FONT_UNITS`."""
    return round(load_font(FONT_UNITS, bold).getlength(character))
