"""Lays a line of text out as glyph quads. The text is never read as markup."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import pyglet.font

FAMILIES = ["Inter", "Segoe UI", "Helvetica Neue", "Noto Sans", "DejaVu Sans", "Arial"]


@dataclass(frozen=True, slots=True)
class Glyph:
    texture: int
    box: tuple[int, int, int, int]
    """Left, bottom, right and top, from the start of the baseline."""
    uv: tuple[float, float, float, float]


@dataclass(frozen=True, slots=True)
class Line:
    glyphs: tuple[Glyph, ...]
    width: int


@cache
def _font(pixels: int, bold: bool) -> Any:
    return pyglet.font.load(FAMILIES, pixels, weight="bold" if bold else "normal", dpi=72)


@lru_cache(maxsize=2048)
def shape(text: str, pixels: int, bold: bool = False) -> Line:
    glyphs, pen = [], 0
    for glyph in _font(max(pixels, 1), bold).get_glyphs(text)[0]:
        left, bottom, right, top = glyph.vertices
        uv = glyph.tex_coords
        glyphs.append(
            Glyph(glyph.owner.id, (pen + left, bottom, pen + right, top), (uv[0], uv[1], uv[6], uv[7]))
        )
        pen += glyph.advance
    return Line(tuple(glyphs), pen)
