"""Stands models on the ground. The game and the editor both make their instances here."""

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import kernel
from game.content.terrain import Terrain
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.geometry.heightfield import ground_at
from game.render.scene import INSTANCE
from game.sim.stats import Stats
from game.view.palette import TEAM_COLOURS


def pose(
    terrain: Terrain,
    stats: Stats,
    ids: ArrayLike,
    kinds: Ints,
    players: ArrayLike,
    points: Floats,
    headings: ArrayLike,
) -> Array:
    """An `INSTANCE` for each point. Vehicles lean with the ground. Headings are in radians."""
    instances = np.zeros(len(points), INSTANCE)
    instances["id"], instances["model"], instances["angles"][:, 0] = ids, kinds, headings
    instances["colour"] = TEAM_COLOURS.take(np.asarray(players), axis=0)
    stances = _stand(
        terrain.heights, np.ascontiguousarray(points, float), stats.radius[kinds], stats.mobile[kinds]
    )
    instances["position"], instances["slope"] = stances[:, :3], stances[:, 3:]
    return instances


@kernel
def _stand(heights: Floats, points: Floats, radii: Floats, leaning: Mask) -> Floats:
    stances = np.zeros((len(points), 5), np.float32)
    for row in range(len(points)):
        x, y, radius = points[row, 0], points[row, 1], radii[row]
        stances[row, 0], stances[row, 1], stances[row, 2] = x, y, ground_at(heights, x, y)[0]
        if leaning[row]:
            # Measured across the hull, the lean doesn't jump from one triangle to the next.
            stances[row, 3] = (
                ground_at(heights, x + radius, y)[0] - ground_at(heights, x - radius, y)[0]
            ) / (2 * radius)
            stances[row, 4] = (
                ground_at(heights, x, y + radius)[0] - ground_at(heights, x, y - radius)[0]
            ) / (2 * radius)
    return stances
