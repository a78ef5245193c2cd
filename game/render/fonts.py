"""Finds the font for a character, and rasterises glyphs, alike on every system. It needs no GL."""

import sys
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import fontpkg
import numpy as np
import uharfbuzz as hb
from PIL import Image, ImageFont

from game.geometry.arrays import Array

FONT_FILE = str(fontpkg.path("Inter"))
REGULAR_WEIGHT, BOLD_WEIGHT, OPTICAL_SIZE = 400, 650, 14
FONT_UNITS = 2048
"""Every font is measured at this size."""
SUBPIXELS = 4
"""The places within a pixel at which a glyph can start."""
CAPITAL_HEIGHT = 0.727
"""As a share of the font's size."""
_NOTO_SCRIPTS = (
    *("Armenian", "Georgian", "Hebrew", "Arabic", "Ethiopic", "Thai", "Lao", "Khmer", "Myanmar"),
    *("Devanagari", "Bengali", "Gujarati", "Gurmukhi", "Kannada", "Malayalam", "Oriya", "Sinhala"),
    *("Tamil", "Telugu"),
)
SYSTEM_FONTS = {
    "win32": (
        *("segoeui.ttf", "msyh.ttc", "YuGothR.ttc", "malgun.ttf", "LeelawUI.ttf"),
        *("Nirmala.ttc", "Nirmala.ttf", "ebrima.ttf", "seguisym.ttf"),
    ),
    "darwin": ("Arial Unicode.ttf", "Hiragino Sans GB.ttc", "AppleSDGothicNeo.ttc", "Apple Symbols.ttf"),
    "other": (
        *(f"NotoSans{script}-Regular.ttf" for script in _NOTO_SCRIPTS),
        *("NotoSansCJK-Regular.ttc", "DroidSansFallbackFull.ttf", "wqy-microhei.ttc", "DejaVuSans.ttf"),
        *("FreeSerif.ttf", "unifont.otf"),
    ),
}
"""Best first. Pillow looks for them in the system's folders."""


class Glyph(NamedTuple):
    """One of a font's shapes, as it is rasterised."""

    font: hb.Font
    id: int
    pixels: int
    right: int
    """How far right of a pixel's edge it starts, in `SUBPIXELS`."""
    up: int
    """How far above the baseline, likewise."""


@cache
def load_font(file: str, bold: bool) -> hb.Font:
    font = hb.Font(_load_face(file))
    font.scale = FONT_UNITS, FONT_UNITS
    font.set_variations({"opsz": OPTICAL_SIZE, "wght": BOLD_WEIGHT if bold else REGULAR_WEIGHT})
    return font


@cache
def system_font_files() -> list[str]:
    """The paths of the `SYSTEM_FONTS` that are installed."""
    found = []
    for name in SYSTEM_FONTS.get(sys.platform, SYSTEM_FONTS["other"]):
        with suppress(OSError):
            found.append(str(ImageFont.truetype(name).path))
    return found


def font_file_for(letter: str) -> str:
    """The first with a character and its marks, or else without them. Failing that, ours draws a box."""
    composed = unicodedata.normalize("NFC", letter)
    visible = [each for each in composed if unicodedata.category(each) != "Cf"]
    for wanted in (visible, visible[:1]):
        for file in _font_files():
            if all(load_font(file, False).get_nominal_glyph(ord(each)) for each in wanted):
                return file
    return FONT_FILE


@lru_cache(maxsize=4096)
def rasterise(glyph: Glyph) -> tuple[int, int, Array]:
    """Its left and bottom edges, from its start on the baseline, and its coverage, bottom row first."""
    # It is drawn large and reduced, or edges would be too bright where a variable font's contours overlap.
    scale = glyph.pixels * SUBPIXELS / FONT_UNITS
    pen = hb.RasterDraw()
    pen.transform = scale, 0, 0, scale, glyph.right, glyph.up
    pen.draw_glyph(glyph.font, glyph.id)
    drawn = pen.render()
    x, y, width, height, stride = drawn.extents
    (left, x), (bottom, y) = divmod(x, SUBPIXELS), divmod(y, SUBPIXELS)
    large = np.zeros([((end // SUBPIXELS) + 1) * SUBPIXELS for end in (y + height, x + width)], np.uint8)
    large[y : y + height, x : x + width] = np.frombuffer(drawn.buffer, np.uint8).reshape(height, stride)[
        :, :width
    ]
    return left, bottom, np.asarray(Image.fromarray(large).reduce(SUBPIXELS))


def _font_files() -> Iterator[str]:
    """The system's are looked for only if the game's won't do."""
    yield FONT_FILE
    yield from system_font_files()


@cache
def _load_face(file: str) -> hb.Face:
    return hb.Face(Path(file).read_bytes())
