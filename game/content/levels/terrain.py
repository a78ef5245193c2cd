"""The ground of a level. Its arrays are indexed [y, x], south row first, and never change."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from game.geometry.arrays import Floats, Ints, Mask, Size

MAX_SLOPE_DEGREES = 40.0
MAX_SLOPE = 0.8390996311772799
"""Its tangent, written out because `math.tan` differs from system to system."""


class Surface(IntEnum):
    """What covers a cell. Rock and water block it; the rest are only paint."""

    NATURAL = 0
    ROCK = 1
    WATER = 2
    GRASS = 3
    DIRT = 4
    SAND = 5
    ROAD = 6


SURFACE_COLOURS = {
    Surface.NATURAL: (255, 255, 255),
    Surface.ROCK: (0, 0, 0),
    Surface.WATER: (0, 0, 255),
    Surface.GRASS: (0, 255, 0),
    Surface.DIRT: (255, 0, 0),
    Surface.SAND: (255, 255, 0),
    Surface.ROAD: (128, 128, 128),
}
"""The colour that stands for each surface in a level's `surfaces` image."""


@dataclass(frozen=True, eq=False)
class Terrain:
    heights: Floats
    """float32, at cell corners: one more row and column than there are cells."""
    surfaces: Ints
    """uint8: each cell's `Surface`."""
    water_level: float | None = None

    @property
    def size(self) -> Size:
        return self.surfaces.shape[1], self.surfaces.shape[0]

    @cached_property
    def height_range(self) -> tuple[float, float]:
        return float(self.heights.min()), float(self.heights.max())

    @cached_property
    def cell_heights(self) -> Floats:
        """The height at each cell's centre, which lies on its diagonal."""
        return (self.heights[:-1, :-1] + self.heights[1:, 1:]) / 2

    @cached_property
    def slopes(self) -> Floats:
        """The rise per metre of each cell's steeper triangle."""
        east, north = np.square(np.diff(self.heights, axis=1)), np.square(np.diff(self.heights, axis=0))
        return np.asarray(np.sqrt(np.maximum(east[:-1] + north[:, 1:], east[1:] + north[:, :-1])))

    @cached_property
    def water(self) -> Mask:
        level = -math.inf if self.water_level is None else self.water_level
        return np.asarray((self.surfaces == Surface.WATER) | (self.cell_heights < level))

    @cached_property
    def blocked(self) -> Mask:
        steep = self.slopes > MAX_SLOPE
        return np.asarray((self.surfaces == Surface.ROCK) | self.water | steep)

    def blocked_for(self, moves: str) -> Mask:
        """The cells that stop a unit, by its kind's `moves`."""
        if moves == "air":
            return np.zeros_like(self.blocked)
        return self._blocked_for_hover if moves == "hover" else self.blocked

    @cached_property
    def _blocked_for_hover(self) -> Mask:
        return np.asarray(self.blocked & ~self.water | (self.surfaces == Surface.ROCK))
