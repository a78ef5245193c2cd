"""Puts blended faces in order, from the furthest to the nearest."""

import math
from functools import lru_cache

import numpy as np

from game.content.models.mesh import TURRET, Mesh, skinned
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.projection import Lens
from game.render.models.impostors import view_angles

STEPS = 48
"""The directions in a whole turn that get an order of their own."""
MAX_KEPT_TRIANGLES = 2**20

Aspect = tuple[int, int, int, int]
"""An instance's frame; and in `STEPS`, the yaw and pitch of the way to the eye, and its turret's turn."""


def aspects_of(instances: Array, lens: Lens) -> list[Aspect]:
    angles = np.column_stack([*view_angles(instances, lens), instances["angles"][:, 1]])
    steps = np.rint(angles * (STEPS / math.tau)) % STEPS
    return list(map(tuple, np.column_stack([instances["frames"][:, 0], steps]).astype(int).tolist()))


class BlendedFaces:
    """Those of one shape of a mesh. `far_first` gives their indices for an `Aspect`."""

    def __init__(self, mesh: Mesh, vertices: Array, indices: Ints) -> None:
        self._mesh, self._triangles = mesh, indices.reshape(-1, 3).astype(np.uint32)
        # Each face's middle moves as its first corner does.
        self._middles = vertices.take(self._triangles[:, 0])
        self._middles["position"] = vertices["position"][self._triangles].mean(axis=1)
        self.far_first = lru_cache(MAX_KEPT_TRIANGLES // (len(self._triangles) + 256) + 1)(self._far_first)

    def _far_first(self, aspect: Aspect) -> Ints:
        frame, (yaw, pitch, turn) = aspect[0], np.multiply(aspect[1:], math.tau / STEPS)
        poses = self._mesh.poses
        points = skinned(self._middles, poses.bones[frame]) if poses else self._middles["position"]
        points = points - (*self._mesh.pivot, 0)
        turning = self._middles["traits"][:, TURRET] > 127
        nearness = np.where(turning, points @ _way(yaw - turn, pitch), points @ _way(yaw, pitch))
        return self._triangles.take(nearness.argsort(kind="stable"), axis=0)


def _way(yaw: float, pitch: float) -> Floats:
    return np.array([math.cos(yaw) * math.cos(pitch), math.sin(yaw) * math.cos(pitch), math.sin(pitch)])
