"""The height at which aircraft are drawn. The simulation is flat, and knows none."""

from weakref import WeakKeyDictionary

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.content.levels.terrain import Terrain
from game.geometry.arrays import Floats
from game.geometry.heightfield import on_ground
from game.render.terrain.painting import water_level_of

CLEARANCE, CLEARANCE_PER_RADIUS = 3.0, 0.8
"""Metres above the highest ground nearby. Larger aircraft fly higher, so that a mixed flight has layers."""
STEP = 2
"""Metres between the points of the floor's grid."""
BLUR = np.array([1, 2, 3, 2, 1], np.float32) / 9

_floors: WeakKeyDictionary[Terrain, Floats] = WeakKeyDictionary()


def flight_heights(terrain: Terrain, points: Floats, radii: Floats | float) -> Floats:
    """It depends on the place alone, so an aircraft starts to climb some metres before a cliff."""
    if terrain not in _floors:
        _floors[terrain] = _floor_of(terrain)
    return np.asarray(
        on_ground(_floors[terrain], points / STEP)[:, 2] + CLEARANCE + CLEARANCE_PER_RADIUS * radii
    )


def _floor_of(terrain: Terrain) -> Floats:
    """A smooth surface that is nowhere below the ground or the water."""
    floor = np.maximum(terrain.heights, water_level_of(terrain))
    # Each peak is spread further than the blur reaches, so the blur can't lower it.
    reach = STEP * (len(BLUR) // 2 + 1)
    for _ in range(2):
        padded = np.pad(floor, ((reach, reach + STEP), (0, 0)), "edge")
        floor = sliding_window_view(padded, 2 * reach + 1, axis=0)[::STEP].max(axis=2).T
    for _ in range(2):
        padded = np.pad(floor, ((len(BLUR) // 2,) * 2, (0, 0)), "edge")
        floor = (sliding_window_view(padded, len(BLUR), axis=0) @ BLUR).T
    return np.ascontiguousarray(floor, np.float32)
