"""Lays out and rasterises text in the game's font, alike on every system. It needs no GL.

A character that the font lacks comes from one of the system's. Text is never read as markup.
"""

import math
import sys
import unicodedata
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache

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
_NOTO_SCRIPTS = "Armenian", "Georgian", "Thai", "Hebrew", "Arabic", "Devanagari", "Bengali", "Tamil"
SYSTEM_FONTS = {
    "win32": (
        *("segoeui.ttf", "msyh.ttc", "YuGothR.ttc", "malgun.ttf", "LeelawUI.ttf"),
        *("Nirmala.ttc", "Nirmala.ttf", "ebrima.ttf", "seguisym.ttf"),
    ),
    "darwin": ("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "Apple Symbols.ttf"),
    "other": (
        *("NotoSansCJK-Regular.ttc", "DroidSansFallbackFull.ttf", "wqy-microhei.ttc", "DejaVuSans.ttf"),
        *(f"NotoSans{script}-Regular.ttf" for script in _NOTO_SCRIPTS),
        *("FreeSerif.ttf", "unifont.otf"),
    ),
}
"""Files of wide coverage, best first. Pillow looks for them in the system's folders."""
IN_NO_FONT = "\U0010fffd"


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


@cache
def system_font_files() -> list[str]:
    """The paths of the `SYSTEM_FONTS` that are installed."""
    found = []
    for name in SYSTEM_FONTS.get(sys.platform, SYSTEM_FONTS["other"]):
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return found


def _font_for(character: str, pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    """If none has it, the game's own draws a box."""
    if not character.isascii() and not _has(FONT_FILE, character):
        for file in system_font_files():
            if _has(file, character):
                return _load_plain(file, pixels)
    return load_font(pixels, bold)


@lru_cache(maxsize=64)
def _load_plain(file: str, pixels: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)


def _has(file: str, character: str) -> bool:
    return _sample(file, character) != _sample(file, IN_NO_FONT)


@lru_cache(maxsize=4096)
def _sample(file: str, character: str) -> bytes:
    return bytes(_load_plain(file, 24).getmask(character))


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
    font = _font_for(character, size, bold)
    left, top, right, bottom = box = tuple(map(int, font.getbbox(character, anchor="ls")))
    image = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(image).text((-left, -top), character, 255, font, anchor="ls")
    return image, box


@lru_cache(maxsize=4096)
def _advance(character: str, bold: bool) -> int:
    """In `FONT_UNITS`."""
    return round(_font_for(character, FONT_UNITS, bold).getlength(character))
