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
    spots = ROOF_SPOTS * np.ptp(mesh.points[:, :2], axis=0) / 2
    heights = []
    for spot in spots:
        x, y = np.moveaxis(corners[..., :2] - spot, 2, 0)
        # Twice the area between the spot and each edge, which is the weight of the opposite corner.
        weights = np.roll(x, 1, axis=1) * np.roll(y, 2, axis=1) - np.roll(y, 1, axis=1) * np.roll(
            x, 2, axis=1
        )
        under = (weights.min(axis=1) * weights.max(axis=1) >= 0) & weights.any(axis=1)
        hits = (weights[under] * corners[under, :, 2]).sum(axis=1) / weights[under].sum(axis=1)
        heights.append(hits.max() if len(hits) else mesh.height / 2)
    return np.column_stack([spots, heights])
