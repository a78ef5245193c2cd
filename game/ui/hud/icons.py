"""A cache of the HUD's textures: model icons and flat symbols, each made when first shown."""

import math
from collections.abc import Sequence

import numpy as np

from game.content.levels.level import Player
from game.geometry.arrays import Ints
from game.render.gl.objects import Texture
from game.render.portraits import draw_portrait
from game.render.renderer import Renderer
from game.ui.graphics.effect_symbols import Icon
from game.ui.graphics.symbols import draw_symbol
from game.view.palette import team_colours

ICON_PIXELS = 96
SWEEP_STEPS, SWEEP_PIXELS = 48, 64


class IconCache:
    def __init__(self, renderer: Renderer, pixels: int = ICON_PIXELS, players: Sequence[Player] = ()) -> None:
        self._renderer, self._pixels, self._colours = renderer, pixels, team_colours(players)
        self._scale = 0.0
        self._icons: dict[tuple[int, bytes], Texture] = {}
        self._icon_pixels = 0
        self._meshes = renderer.meshes
        self._symbols: dict[tuple[str, int], Texture] = {}

    def fit(self, scale: float) -> None:
        """Call before each frame. It drops what was made for another size, or from other models."""
        pixels = self._pixels * (1 if scale < 1.3 else 2)
        if pixels != self._icon_pixels or self._meshes is not self._renderer.meshes:
            self.release()
        elif scale != self._scale:
            self._release_symbols()
        self._scale, self._icon_pixels, self._meshes = scale, pixels, self._renderer.meshes

    def of(self, icon: Icon, player: int, size: float) -> Texture:
        picture = icon.picture
        return self.icon(picture, player) if isinstance(picture, int) else self.symbol(picture, size)

    def icon(self, kind: int, player: int) -> Texture:
        return self.in_colour(kind, self._colours[player])

    def in_colour(self, kind: int, colour: Ints) -> Texture:
        if (key := (kind, colour.tobytes())) not in self._icons:
            self._icons[key] = draw_portrait(self._renderer, kind, colour, self._icon_pixels)
        return self._icons[key]

    def symbol(self, name: str, size: float) -> Texture:
        """White, to be tinted; `size` is in a widget's units."""
        pixels = max(round(size * self._scale), 2)
        if (name, pixels) not in self._symbols:
            picture = np.full((pixels, pixels, 4), 255, np.uint8)
            picture[..., 3] = np.asarray(draw_symbol(name, pixels))[::-1]
            self._symbols[name, pixels] = Texture(picture)
        return self._symbols[name, pixels]

    def sweep(self, share: float) -> Texture:
        """White over the last `share` of a clock's face."""
        step = math.ceil(SWEEP_STEPS * share)
        if ("sweep", step) not in self._symbols:
            north, east = np.mgrid[-1 : 1 : SWEEP_PIXELS * 1j, -1 : 1 : SWEEP_PIXELS * 1j]
            picture = np.full((SWEEP_PIXELS, SWEEP_PIXELS, 4), 255, np.uint8)
            picture[..., 3] = 255 * (np.arctan2(-east, north) / math.tau % 1 <= step / SWEEP_STEPS)
            self._symbols["sweep", step] = Texture(picture)
        return self._symbols["sweep", step]

    def release(self) -> None:
        for icon in self._icons.values():
            icon.release()
        self._icons.clear()
        self._release_symbols()

    def _release_symbols(self) -> None:
        for symbol in self._symbols.values():
            symbol.release()
        self._symbols.clear()
