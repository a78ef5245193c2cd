"""The one mesh format that every model is turned into."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from game.geometry.arrays import Array, Floats, Ints

VERTEX = np.dtype(
    [
        ("position", np.float32, 3),  # Metres: x forward, y left, z up from the ground.
        ("normal", np.float32, 3),
        ("uv", np.float32, 4),  # Of the colour, and of the emission.
        ("colour", np.uint8, 4),
        # 0 to 255 each: takes the team's colour, turns with the turret, needs no light, and the alpha
        # below which it is cut away.
        ("traits", np.uint8, 4),
        ("emission", np.uint8, 4),  # The light that it gives off; the last is spare.
        ("skin", np.float32, 4),  # Each is a bone's index plus half its weight, the heaviest first.
        ("flags", np.uint32),
    ]
)
TEAM, TURRET, GLOW, CUTOFF = range(4)
BLENDED, DOUBLE_SIDED = 1, 2

DETAIL_GRIDS = (40, 16, 9, 5, 3)
"""For each reduced level, about how many features can still be told apart across the model."""


class Action(IntEnum):
    """What a clip shows."""

    IDLE = 0
    MOVE = 1
    ATTACK = 2
    WORK = 3
    DEATH = 4
    BUILD = 5
    MOVING_ATTACK = 6
    """The move clip again and again, each time with a later moment of the attack added to it."""


CLIP = np.dtype([("first", np.int32), ("steps", np.int32), ("seconds", np.float32)])
"""A clip runs from its first frame to the one `steps` later. With no steps, there is no such clip."""


@dataclass(frozen=True, eq=False)
class Poses:
    """A model's clips, baked into frames. Frame 0 is how it stands when no clip plays."""

    bones: Floats
    """(frames, bones, 3, 4): the matrices that take stored vertices to their places."""
    joints: Floats
    """(bones, 3): the stored point that each bone turns about."""
    turret: Floats
    """(frames, 2, 3): a point on the turret's axis, and its direction."""
    clips: Array
    """A `CLIP` for each `Action`."""
    stride: float
    """The metres that one loop of the move clip covers."""


@dataclass(frozen=True, eq=False)
class Mesh:
    """A model's triangles and texture, ready to draw, with its levels of detail."""

    levels: tuple[Array, ...]
    """Each an (n, 3) array of `VERTEX` triangles, the full model first."""
    texture: Array | None
    """(h, w, 4) uint8, bottom row first; it multiplies the vertex colours. UVs stay within it."""
    pivot: tuple[float, float]
    """Where the turret's upright axis stands."""
    poses: Poses | None = None
    mobile: bool = False
    """Whether it is a unit's, which impostors may stand in for."""

    def measured(self) -> "Mesh":
        """Itself, with the measures that are slow to take, so that they are stored with it."""
        _ = self.moving_reaches, self.cylinder, self.wreck_height, self.height
        return self

    @cached_property
    def points(self) -> Floats:
        """The corners of its triangles, as it stands when no clip plays."""
        vertices = self.levels[0].ravel()
        return vertices["position"] if self.poses is None else skinned(vertices, self.poses.bones[0])

    @cached_property
    def height(self) -> float:
        return float(self.points[:, 2].max())

    @cached_property
    def reach(self) -> float:
        """The radius about the origin that holds the model, however its turret turns."""
        return float(np.linalg.norm(self.points, axis=1).max() + 2 * np.hypot(*self.pivot))

    @cached_property
    def death_frames(self) -> tuple[int, int]:
        """The first of its death clip, and the one after the last."""
        first, steps, _ = self.poses.clips[Action.DEATH].tolist() if self.poses else (0, 0, 0)
        return first, first + steps + (steps > 0)

    @cached_property
    def moving_reaches(self) -> tuple[float, float]:
        """Its reach in any frame of its life; and in any at all, since a death may fling parts far."""
        if self.poses is None:
            return self.reach, self.reach
        points = skinned(self._outermost, self.poses.bones)
        reaches = np.linalg.norm(points, axis=-1).max(axis=1) + 2 * np.hypot(*self.pivot)
        reaches = np.maximum(reaches, self.reach)
        return float(np.delete(reaches, slice(*self.death_frames)).max()), float(reaches.max())

    @cached_property
    def cylinder(self) -> tuple[float, float, float]:
        """The radius, bottom and top of an upright one that holds it in any frame of its life."""
        points = self.points
        if self.poses:
            living = np.delete(self.poses.bones, slice(*self.death_frames), axis=0)
            points = skinned(self._outermost, living).reshape(-1, 3)
        radius = float(np.hypot(points[:, 0], points[:, 1]).max() + 2 * np.hypot(*self.pivot))
        spare = 0.1 * self.reach  # The outermost vertices only stand for the rest.
        return radius + spare, float(points[:, 2].min()) - spare, float(points[:, 2].max()) + spare

    @cached_property
    def wreck_height(self) -> float:
        """Its height at the end of its death clip."""
        if self.poses is None:
            return self.height
        first, steps, _ = self.poses.clips[Action.DEATH]
        return float(skinned(self._outermost, self.poses.bones[first + steps])[:, 2].max())

    @cached_property
    def _outermost(self) -> Array:
        return extreme_vertices(self.levels[0].ravel())


def pack_skin(bones: Ints, weights: Floats) -> Floats:
    """Rows of any number of bones and their weights, as `VERTEX` holds them."""
    bones, weights = np.pad(bones, ((0, 0), (0, 3))), np.pad(np.nan_to_num(weights).clip(0), ((0, 0), (0, 3)))
    heaviest = np.argsort(-weights, axis=1, kind="stable")[:, :4]
    bones, weights = np.take_along_axis(bones, heaviest, 1), np.take_along_axis(weights, heaviest, 1)
    weights[weights[:, 0] == 0, 0] = 1
    return np.asarray(bones + weights / weights.sum(axis=1, keepdims=True) / 2)


def unpack_skin(vertices: Array) -> tuple[Ints, Floats]:
    halves, bones = np.modf(vertices["skin"])
    return bones.astype(np.int64), halves / halves.sum(axis=-1, keepdims=True)


def skin_matrices(vertices: Array, matrices: Floats) -> Floats:
    """Each of a row of vertices' mix of (..., bones, 3, 4) matrices."""
    bones, weights = unpack_skin(vertices)
    used = np.flatnonzero(weights.any(axis=0))
    return np.asarray(sum(matrices.take(bones[:, n], axis=-3) * weights[:, n, None, None] for n in used))


def skinned(vertices: Array, matrices: Floats) -> Floats:
    """Where a row of vertices is in one frame of `Poses.bones`, or in each of several."""
    mixed = skin_matrices(vertices, matrices)
    return np.asarray(np.einsum("...vij,vj->...vi", mixed[..., :3], vertices["position"]) + mixed[..., 3])


def extreme_vertices(vertices: Array) -> Array:
    """Those of a row that stand for all: the outermost of each bone's, along the axes and the diagonals."""
    bones = vertices["skin"][:, 0].astype(np.int64)
    order = np.argsort(bones, kind="stable")
    directions = np.mgrid[-1:2, -1:2, -1:2].reshape(3, -1).astype(np.float32)
    groups = np.split(order, np.flatnonzero(np.diff(bones[order])) + 1)
    outermost = [rows[(vertices["position"][rows] @ directions).argmax(axis=0)] for rows in groups]
    return vertices.take(np.unique(np.concatenate(outermost)))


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
