"""What effects leave on the ground: craters and stains that last, and rings that spread and are gone."""

import numpy as np
from numpy.typing import ArrayLike

from game.content.levels.terrain import Terrain
from game.geometry.arrays import Array, Floats
from game.render.scene import DECAL, DecalShape
from game.view.fading import FadingRecords

SCAR_SECONDS, RING_SECONDS = 40.0, 0.9
MAX_RINGS = 48
RING_PIXELS = 2.5


class GroundMarks:
    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._scars, self._rings = (
            FadingRecords(DECAL, SCAR_SECONDS),
            FadingRecords(DECAL, RING_SECONDS, MAX_RINGS),
        )

    def add_scars(self, centres: Floats, radii: Floats, stains: Floats, seconds: float) -> None:
        """Each is a crater if its row of `stains` is black, and otherwise a stain of that colour."""
        rows = np.flatnonzero((radii > 0) & ~on_water(self._terrain, centres))
        if len(rows):
            scars = np.zeros(len(rows), DECAL)
            scars["centre"], scars["half_size"] = centres[rows, :2], radii[rows, None]
            scars["angle"], scars["colour"][:, :3] = centres[rows, 0] * 7, stains[rows]
            scars["shape"] = np.where(stains[rows].any(axis=1), DecalShape.SPLAT, DecalShape.CRATER)
            self._scars.add(scars, seconds)

    def add_rings(
        self, centres: Floats, radii: Floats, colours: ArrayLike, opacity: ArrayLike, seconds: float
    ) -> None:
        rings = np.zeros(len(centres), DECAL)
        rings["centre"], rings["half_size"], rings["outline"] = centres[:, :2], radii[:, None], RING_PIXELS
        rings["colour"][:, :3], rings["colour"][:, 3] = colours, 255 * np.asarray(opacity)
        self._rings.add(rings, seconds)

    def scars(self, seconds: float) -> Array:
        scars, _, left = self._scars.at(seconds)
        scars["colour"][:, 3] = 255 * left
        return scars

    def rings(self, seconds: float) -> Array:
        """Each rushes out to its radius, and fades there."""
        rings, born, _ = self._rings.at(seconds)
        shares = (seconds - born) / RING_SECONDS
        rings["half_size"] *= (1 - 0.9 * (1 - shares) ** 4)[:, None]
        rings["colour"][:, 3] = rings["colour"][:, 3] * (1 - shares**2)
        return rings


def on_water(terrain: Terrain, points: Floats) -> Array:
    x, y = np.maximum(points[:, :2], 0).astype(int).T
    return np.asarray(terrain.water[np.minimum(y, terrain.size[1] - 1), np.minimum(x, terrain.size[0] - 1)])
