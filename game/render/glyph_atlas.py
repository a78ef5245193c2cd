"""Packs rasterised glyphs into textures, row by row, as they are first drawn."""

from typing import NamedTuple

import numpy as np

from game.render.fonts import Glyph, rasterise
from game.render.gl.objects import Texture

PAGE_SIDE = 1024
MAX_PAGES = 4


class PackedGlyph(NamedTuple):
    """Where a glyph lies in the atlas, and where to draw it."""

    texture: int
    box: tuple[int, int, int, int]
    """Left, bottom, width and height, from the glyph's start on the baseline."""
    uv: tuple[float, float, float, float]


class GlyphAtlas:
    """The textures that hold the glyphs. Indexing it with a new glyph adds that one."""

    def __init__(self) -> None:
        self._pages: list[Texture] = []
        self._packed: dict[Glyph, PackedGlyph] = {}
        self._x = self._y = self._row_height = 0

    @property
    def overfull(self) -> bool:
        """Whether to start afresh. Resizing the window leaves glyphs of many sizes behind."""
        return len(self._pages) > MAX_PAGES

    def __getitem__(self, glyph: Glyph) -> PackedGlyph:
        if glyph not in self._packed:
            left, bottom, coverage = rasterise(glyph)
            height, width = coverage.shape
            x, y = self._reserve(width, height)
            page = self._pages[-1]
            page.patch(x, y, coverage)
            side = page.size[0]
            uv = x / side, y / side, (x + width) / side, (y + height) / side
            self._packed[glyph] = PackedGlyph(page.id.value, (left, bottom, width, height), uv)
        return self._packed[glyph]

    def clear(self) -> None:
        while self._pages:
            self._pages.pop().release()
        self._packed.clear()

    def _reserve(self, width: int, height: int) -> tuple[int, int]:
        """A free corner in the last page."""
        side = self._pages[-1].size[0] if self._pages else 0
        if self._x + width > side:
            self._x, self._y, self._row_height = 0, self._y + self._row_height, 0
        if width > side or self._y + height > side:
            side = max(PAGE_SIDE, width, height)
            self._pages.append(Texture(np.zeros((side, side), np.uint8), smooth=False))
            self._x = self._y = self._row_height = 0
        corner = self._x, self._y
        self._x, self._row_height = self._x + width, max(self._row_height, height)
        return corner
