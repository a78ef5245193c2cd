"""The one mesh format that every model is turned into."""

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
        # 0 to 255 each: takes the team's colour, turns with the turret, glows, spare.
        ("traits", np.uint8, 4),
    ]
)
TEAM, TURRET, GLOW = range(3)

DETAIL_GRIDS = (16, 9, 5, 3)
"""For each reduced level, about how many features can still be told apart across the model."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """A model's triangles and texture, ready to draw, with its levels of detail."""

    levels: tuple[Array, ...]
    """Each an (n, 3) array of `VERTEX` triangles, the full model first."""
    texture: Array | None
    """(h, w, 4) uint8, bottom row first; it multiplies the vertex colours. UVs stay within it."""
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


def face_normals(triangles: Floats) -> Floats:
    """The normals of (n, 3, 3) corners. Each is twice as long as its triangle's area."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def unit_vectors(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30))


def flat_shaded(corners: Floats, like: Array) -> Array:
    """`VERTEX` triangles at (n, 3, 3) corners, with everything else from `like`, which broadcasts."""
    triangles = np.broadcast_to(like, corners.shape[:2]).copy()
    triangles["position"], triangles["normal"] = corners, unit_vectors(face_normals(corners))[:, None]
    return triangles


def band(lower: Floats, upper: Floats) -> Floats:
    """The corners of the triangles between two rings of points that run anticlockwise."""
    lower_next, upper_next = np.roll(lower, -1, axis=0), np.roll(upper, -1, axis=0)
    return np.stack([lower, lower_next, upper_next, lower, upper_next, upper], axis=1).reshape(-1, 3, 3)
