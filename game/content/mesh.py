"""The one mesh format that every model is turned into, and its levels of detail."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.geometry.arrays import Array, Floats

VERTEX = np.dtype(
    [
        ("position", np.float32, 3),  # Metres: x forward, y left, z up from the ground.
        ("normal", np.float32, 3),
        ("uv", np.float32, 2),
        ("colour", np.uint8, 4),
        (
            "traits",
            np.uint8,
            4,
        ),  # 0 to 255 each: takes the team's colour, turns with the turret, glows, spare.
    ]
)
TEAM, TURRET, GLOW = range(3)

DETAIL_GRIDS = (12, 6, 3)
"""For each reduced level, how many clusters of vertices fit across the model."""


@dataclass(frozen=True, eq=False)
class Mesh:
    levels: tuple[Array, ...]
    """Each an (n, 3) array of `VERTEX` triangles, the full model first."""
    texture: Array | None
    """(h, w, 4) uint8, bottom row first; it multiplies the vertex colours."""
    pivot: tuple[float, float]
    """Where the turret's upright axis stands."""

    @cached_property
    def points(self) -> Floats:
        return self.levels[0]["position"].reshape(-1, 3)

    @cached_property
    def height(self) -> float:
        return float(self.points[:, 2].max())

    @cached_property
    def reach(self) -> float:
        """The radius about the origin that holds the model, however its turret turns."""
        return float(np.linalg.norm(self.points, axis=1).max() + 2 * np.hypot(*self.pivot))


def with_detail_levels(triangles: Array) -> tuple[Array, ...]:
    levels = [triangles]
    for grid in DETAIL_GRIDS:
        reduced = _cluster(triangles, grid)
        levels.append(reduced if len(reduced) else levels[-1])
    return tuple(levels)


def _cluster(triangles: Array, grid: int) -> Array:
    """Merge the vertices in each box of a grid, and drop the triangles that collapse."""
    points = triangles["position"].reshape(-1, 3)
    low, extent = points.min(axis=0), np.maximum(np.ptp(points, axis=0), 1e-6)
    boxes = np.minimum((points - low) / extent * grid, grid - 1).astype(int)
    turning = triangles["traits"][..., TURRET].ravel() > 0
    _, cluster = np.unique(boxes @ (2, 2 * grid, 2 * grid**2) + turning, return_inverse=True)
    sums = np.stack([np.bincount(cluster, points[:, axis]) for axis in range(3)], axis=1)
    centres = sums / np.bincount(cluster)[:, None]
    corners = cluster.reshape(-1, 3)
    ordered = np.sort(corners, axis=1)
    whole = np.flatnonzero((np.diff(ordered, axis=1) > 0).all(axis=1))
    kept = whole[np.unique(ordered[whole], axis=0, return_index=True)[1]]
    reduced = triangles[kept]
    reduced["position"] = centres[corners[kept]]
    return reduced
