"""The textures that are drawn over the terrain: the fog of war and the cells' tint."""

import numpy as np

from game.geometry.arrays import Array, Ints
from game.render.gl.objects import Texture
from game.render.scene import Scene

NO_FOG = np.full((1, 1), 255, np.uint8)
NO_TINT = np.zeros((1, 1, 4), np.uint8)


class TerrainOverlays:
    """Keeps the fog and tint textures in step with the scene's arrays."""

    def __init__(self) -> None:
        self.fog, self.tint = Texture(NO_FOG), Texture(NO_TINT, smooth=False)
        self.seen = NO_FOG
        """How clear each cell corner is of fog, from 0 to 255."""
        self._sight: Ints | None = None
        self._tint: Array | None = None

    def show(self, scene: Scene) -> None:
        if scene.sight is not self._sight:
            self._sight, self.seen = scene.sight, NO_FOG if scene.sight is None else _blur(scene.sight)
            self.fog.fill(self.seen)
        if scene.tint is not self._tint:
            self._tint = scene.tint
            self.tint.fill(NO_TINT if scene.tint is None else scene.tint)

    def release(self) -> None:
        for texture in (self.fog, self.tint):
            texture.release()


def _blur(sight: Ints) -> Array:
    """At each corner, the mean of the 4 x 4 cells around it."""
    sums = np.pad(sight, 2, "edge")
    for step in (1, 2):
        sums = sums[step:] + sums[:-step]
        sums = sums[:, step:] + sums[:, :-step]
    # This takes 0 to 32 to 0 to 255, within a byte.
    return np.asarray(sums * 8 - (sums > 0))
