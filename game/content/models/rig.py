"""A model's tree of nodes, the bones that hang from it, and the keyframes that move it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from game.content.models.mesh import unit_vectors
from game.geometry.arrays import Floats, Ints, Mask

TRANSLATION, ROTATION, SCALE = slice(0, 3), slice(3, 7), slice(7, 10)
"""The columns of a node's transform. A rotation is a quaternion: x, y, z, w."""
NO_TRANSFORM = (0, 0, 0, 0, 0, 0, 1, 1, 1, 1)


@dataclass(frozen=True, eq=False)
class Track:
    """The keyframes of one node's translation, rotation or scale."""

    node: int
    columns: slice
    times: Floats
    values: Floats
    """A row for each time; for a cubic spline three: the tangent in, the value, and the tangent out."""
    interpolation: str

    def at(self, times: Floats) -> Floats:
        keys, cubic = self.times, self.interpolation == "CUBICSPLINE"
        values = self.values[1::3] if cubic else self.values
        before = (np.searchsorted(keys, times + 1e-6, "right") - 1).clip(0)
        after = np.minimum(before + 1, len(keys) - 1)
        start, end, span = values[before], values[after], (keys[after] - keys[before])[:, None]
        if self.interpolation == "STEP":
            return np.asarray(start)
        t = ((times - keys[before])[:, None] / np.maximum(span, 1e-9)).clip(0, 1) * (span > 0)
        if cubic:
            leaving, arriving = span * self.values[3 * before + 2], span * self.values[3 * after]
            eased = start + (end - start) * t * t * (3 - 2 * t)
            return np.asarray(eased + t * (1 - t) * ((1 - t) * leaving - t * arriving))
        if self.columns != ROTATION:
            return np.asarray(start + (end - start) * t)
        start, end = unit_vectors(start), unit_vectors(end)
        cosine = (start * end).sum(axis=1, keepdims=True)
        angle = np.maximum(np.arccos(np.abs(cosine).clip(0, 1)), 1e-6)
        return np.asarray(
            (start * np.sin((1 - t) * angle) + np.copysign(np.sin(t * angle), cosine) * end) / np.sin(angle)
        )


@dataclass(frozen=True, eq=False)
class SourceClip:
    """An animation in a model file. A file may have dozens, so its tracks are read only if it is played."""

    read_tracks: Callable[[], list[Track]]
    stride: float | None
    """The distance that one loop covers, if the file says."""


@dataclass(frozen=True, eq=False)
class Rig:
    """Nodes, of which the first is the root. Every vertex follows up to four bones."""

    names: Sequence[str]
    parents: Ints
    transforms: Floats
    """Each node's at rest, relative to its parent."""
    matrices: Floats
    """(nodes, 4, 4): applied after `transforms`, for nodes that are given as matrices."""
    bone_nodes: Ints
    bone_offsets: Floats
    """(bones, 4, 4): from the vertices as they are stored to the bone's node."""
    clips: dict[str, SourceClip] = field(default_factory=dict)

    @cached_property
    def _generations(self) -> list[Ints]:
        generations: list[Ints] = [np.zeros(1, np.int64)]
        while len(children := np.flatnonzero(np.isin(self.parents, generations[-1]))):
            generations.append(children)
        return generations[1:]

    def below(self, name: str) -> Mask:
        """The nodes of a name, and all those under them."""
        found = np.array([each == name for each in self.names])
        for nodes in self._generations:
            found[nodes] |= found[self.parents[nodes]]
        return found

    def sample(self, tracks: Sequence[Track], times: Floats) -> Floats:
        """(times, nodes, 4, 4): each node's matrix relative to its parent."""
        transforms = np.tile(self.transforms, (len(times), 1, 1))
        for track in tracks:
            transforms[:, track.node, track.columns] = track.at(times)
        return np.asarray(self.matrices @ matrices_of(transforms))

    def in_model_space(self, local: Floats) -> Floats:
        """What `sample` gives, relative to the model."""
        matrices = local.copy()
        for nodes in self._generations:
            matrices[:, nodes] = matrices[:, self.parents[nodes]] @ local[:, nodes]
        return matrices

    def at_rest(self) -> Floats:
        """(nodes, 4, 4), relative to the model."""
        return np.asarray(self.in_model_space(self.sample((), np.zeros(1)))[0])


def matrices_of(transforms: Floats) -> Floats:
    x, y, z, w = np.moveaxis(unit_vectors(transforms[..., ROTATION]), -1, 0)
    turn = np.array(
        [
            (0.5 - y * y - z * z, x * y - z * w, x * z + y * w),
            (x * y + z * w, 0.5 - x * x - z * z, y * z - x * w),
            (x * z - y * w, y * z + x * w, 0.5 - x * x - y * y),
        ]
    )
    matrices = np.zeros((*x.shape, 4, 4))
    matrices[..., :3, :3] = 2 * np.moveaxis(turn, (0, 1), (-2, -1)) * transforms[..., None, SCALE]
    matrices[..., :3, 3], matrices[..., 3, 3] = transforms[..., TRANSLATION], 1
    return matrices


def flat_rig(names: Sequence[str]) -> Rig:
    """A node and a bone for each name, which never move."""
    count = len(names) + 1
    identities = np.tile(np.eye(4), (count, 1, 1))
    parents = np.array([-1] + [0] * len(names))
    rest = np.tile(np.array(NO_TRANSFORM, float), (count, 1))
    return Rig(["", *names], parents, rest, identities, np.arange(1, count), identities[1:])
