"""Finds where on a model its effects start: the muzzle for shots, and places on its roof for smoke."""

from functools import lru_cache

import numpy as np

from game.content.models.mesh import TURRET, Mesh
from game.geometry.arrays import Floats

ROOF_SPOTS = np.array([(-0.2, 0.14), (-0.25, -0.5), (0.45, 0.3)])
"""Ahead and to the left, as shares of the distance from the centre to the edge."""
MUZZLE_DEPTH = 0.03
"""The share of the model's height within which points are as far out as the muzzle."""
MAX_CACHED = 128


@lru_cache(MAX_CACHED)
def muzzle_of(mesh: Mesh) -> tuple[float, float]:
    """Its metres ahead and up: the turret's foremost point, or else the whole model's."""
    turning = mesh.levels[0]["traits"][..., TURRET].ravel() > 127
    points = mesh.points[turning] if turning.any() else mesh.points
    ahead = points[:, 0].max()
    return float(ahead), float(points[points[:, 0] > ahead - MUZZLE_DEPTH * mesh.height, 2].mean())


@lru_cache(MAX_CACHED)
def roof_of(mesh: Mesh) -> Floats:
    """The model's top surface at each of `ROOF_SPOTS`, or its middle where there is nothing below."""
    corners = mesh.points.reshape(-1, 3, 3)
    spots = ROOF_SPOTS * [np.ptp(mesh.points[:, axis]) / 2 for axis in range(2)]
    x, y = corners[..., 0] - spots[:, 0, None, None], corners[..., 1] - spots[:, 1, None, None]
    # Twice the area between a spot and each edge, which is the weight of the opposite corner.
    a, b, c = (x[..., n - 1] * y[..., n - 2] - y[..., n - 1] * x[..., n - 2] for n in range(3))
    under = (np.minimum(np.minimum(a, b), c) * np.maximum(np.maximum(a, b), c) >= 0) & (a + b + c != 0)
    weighted = a * corners[:, 0, 2] + b * corners[:, 1, 2] + c * corners[:, 2, 2]
    heights = np.divide(weighted, a + b + c, out=np.full(a.shape, -np.inf), where=under).max(axis=1)
    return np.column_stack([spots, np.where(np.isfinite(heights), heights, mesh.height / 2)])
