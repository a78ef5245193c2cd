"""Small pictures of units, which stand in for their meshes in a crowd and keep their outlines.

A picture shows a unit's body or its turret, in one pose and from one direction. It is drawn when it is
first needed, and kept in an atlas until others need its room.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from game.content.models.mesh import TURRET, Action, Mesh, extreme_vertices, face_normals, skinned
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.projection import Lens
from game.render.gl.objects import Framebuffer, Texture, begin_opaque, gl
from game.render.gl.programs import TEXTURE_UNITS
from game.render.models.culling import IMPOSTOR_SIDE as SIDE
from game.render.scene import INSTANCE

ACROSS = 80
"""The pictures along a side of the atlas. shaders/impostor.glsl has it too."""
SHEET_SIDE = 512
"""Pictures are drawn on a sheet, and copied from there. With a power of two, its cells all round alike."""
SHEET_ACROSS = SHEET_SIDE // SIDE
ATLAS_UNIT, VIEWS_UNIT = TEXTURE_UNITS["impostor_atlas"], TEXTURE_UNITS["impostor_views"]
YAWS, PITCHES = 128, 72
"""The steps in a whole turn. A body takes every other yaw, since only a barrel is thin enough to need all."""
MAX_POSES = 24
POSE_TOLERANCE = 0.02
"""Frames share a picture if their bones are on average within this share of the unit's size."""
MOVING_ATTACK_WEIGHT = 0.25
"""Firing on the move has most of a model's frames, which would otherwise take most of its poses."""
KEY = (2**13, 2, 2**14, PITCHES, YAWS)
"""The ranges of what a picture's key is made of: the model, the part, the frame, the pitch and the yaw."""


def split_parts(triangles: Array) -> tuple[Array, Array]:
    """The body's triangles, and the turret's."""
    turning = triangles["traits"][..., TURRET].mean(axis=1) > 127
    return triangles.compress(~turning, axis=0), triangles.compress(turning, axis=0)


@dataclass(frozen=True, eq=False)
class _Part:
    """A unit's body or turret."""

    points: Floats
    """(frames, 3, points): its outermost vertices."""
    stand_ins: Ints
    """For each frame, the one whose picture is shown."""

    @classmethod
    def of(cls, mesh: Mesh, triangles: Array) -> "_Part":
        vertices = extreme_vertices(triangles.ravel())
        if mesh.poses is None:
            return cls(vertices["position"].T[None].copy(), np.zeros(1, np.int64))
        points = skinned(vertices, mesh.poses.bones)
        boxes = _weighted_boxes(triangles, vertices, points)
        stand_ins, errors = np.zeros(len(points), np.int64), np.full(len(points), math.inf)
        errors[slice(*mesh.death_frames)] = 0  # A wreck has no impostor.
        first, steps, _ = mesh.poses.clips[Action.MOVING_ATTACK].tolist()
        weights = np.where(np.arange(len(points)) >= first if steps else False, MOVING_ATTACK_WEIGHT, 1)
        frame, size = 0, np.ptp(mesh.points, axis=0).max()
        # The frame that is worst served gets the next picture.
        for _ in range(MAX_POSES):
            distances = np.linalg.norm(boxes - boxes[frame], axis=1) * weights
            stand_ins[distances < errors] = frame
            errors = np.minimum(errors, distances)
            if errors[frame := int(errors.argmax())] < POSE_TOLERANCE * size:
                break
        return cls(np.ascontiguousarray(points.swapaxes(1, 2), np.float32), stand_ins)


def _weighted_boxes(triangles: Array, vertices: Array, points: Floats) -> Floats:
    """For each frame, the box around each bone, which counts by its area. A wheel's hardly changes."""
    bones = vertices["skin"][:, 0].astype(np.int64)
    order = np.argsort(bones, kind="stable")
    used, starts = np.unique(bones[order], return_index=True)
    areas = np.linalg.norm(face_normals(triangles["position"]), axis=1).repeat(3)
    shares = np.bincount(triangles["skin"][..., 0].astype(np.int64).ravel(), areas)[used]
    boxes = [extreme.reduceat(points[:, order], starts, axis=1) for extreme in (np.minimum, np.maximum)]
    weights = np.sqrt(shares / (2 * shares.sum() + 1e-12))
    return np.asarray(np.concatenate(boxes, axis=2) * weights[:, None]).reshape(len(points), -1)


class Impostors:
    """The atlas of pictures, and the choice of them for each instance."""

    def __init__(self, meshes: Sequence[Mesh], draw_parts: Callable[[Ints, Ints, Array], None]) -> None:
        """`draw_parts` draws each instance's model's body (0) or turret (1) with the baking shaders."""
        self._meshes, self._draw_parts = meshes, draw_parts
        self._parts: dict[int, list[_Part]] = {}
        self._keys = -1 - np.arange(ACROSS**2)
        self._order, self._last_used, self._clock = np.argsort(self._keys), np.zeros(ACROSS**2, np.int64), 0
        self._views = np.zeros((ACROSS**2, 2, 4), np.float32)
        """For each slot: the picture's left, bottom, width and height in metres; its yaw and pitch."""
        self.textures = {
            ATLAS_UNIT: Texture(np.zeros((ACROSS * SIDE,) * 2, np.uint32), smooth=False),
            VIEWS_UNIT: Texture(self._views.reshape(ACROSS, -1, 4), smooth=False),
        }
        self._sheet = Framebuffer((SHEET_SIDE, SHEET_SIDE), (gl.GL_R32UI,))

    def slots_for(self, instances: Array, lens: Lens) -> Floats:
        """Each one's body's and turret's. It draws those that are missing, into a framebuffer of its own."""
        models, (yaw, pitch) = instances["model"].astype(np.int64), view_angles(instances, lens)
        frames = instances["frames"]
        frame = np.where(frames[:, 2] > 0.5, frames[:, 1], frames[:, 0]).round().astype(np.int64)
        yaws, poses = np.stack([yaw, yaw - instances["angles"][:, 1]]), np.zeros((2, len(yaw)), np.int64)
        parts = np.zeros_like(poses)
        for model in np.flatnonzero(np.bincount(models)).tolist():
            rows, own = np.flatnonzero(models == model), self._parts_of(model)
            parts[1, rows] = len(own) - 1
            poses[0, rows], poses[1, rows] = (
                own[n].stand_ins.take(frame[rows], mode="clip") for n in (0, -1)
            )
        yaws[1] = np.where(parts[1], yaws[1], yaw)
        # Should a frame need more pictures than the atlas holds, it makes do with fewer directions and poses.
        for step in (1, 2, 4, 8, 16):
            strides = step * (2 - parts)
            turns = np.round(yaws * (YAWS / math.tau) / strides).astype(np.int64) * strides % YAWS
            tilts = (np.round(pitch * (PITCHES / math.tau / step)).astype(np.int64) * step) % PITCHES
            keys = np.ravel_multi_index((models, parts, poses * (step < 8), tilts, turns), KEY)
            wanted, which = np.unique(keys, return_inverse=True)
            if len(wanted) <= len(self._keys):
                break
        slots = self._slots_of(wanted[: len(self._keys)])
        return np.asarray(slots.take(which.reshape(2, -1).T, mode="clip"), np.float32)

    def release(self) -> None:
        for handle in (*self.textures.values(), self._sheet):
            handle.release()

    def _parts_of(self, model: int) -> list[_Part]:
        if model not in self._parts:
            mesh = self._meshes[model]
            self._parts[model] = [_Part.of(mesh, part) for part in split_parts(mesh.levels[1]) if len(part)]
        return self._parts[model]

    def _slots_of(self, wanted: Ints) -> Ints:
        self._clock += 1
        slots = self._order.take(np.searchsorted(self._keys[self._order], wanted), mode="clip")
        missing = self._keys[slots] != wanted
        self._last_used[slots[~missing]] = self._clock
        if count := int(missing.sum()):
            slots[missing] = fresh = np.argpartition(self._last_used, count - 1)[:count]
            self._keys[fresh], self._last_used[fresh] = wanted[missing], self._clock
            self._order = np.argsort(self._keys, kind="stable")
            self._bake(fresh)
        return slots

    def _bake(self, slots: Ints) -> None:
        models, parts, frames, tilts, turns = np.unravel_index(self._keys[slots], KEY)
        yaw, pitch, groups = turns * math.tau / YAWS, tilts * math.tau / PITCHES, 2 * models + parts
        right = np.stack([-np.sin(yaw), np.cos(yaw), 0 * yaw], axis=1)
        up = np.stack([-np.sin(pitch) * np.cos(yaw), -np.sin(pitch) * np.sin(yaw), np.cos(pitch)], axis=1)
        axes = np.stack([right, up], axis=1).astype(np.float32)
        lows, highs = np.empty((2, len(slots), 2), np.float32)
        for group in np.unique(groups).tolist():
            rows = np.flatnonzero(groups == group)
            seen = axes[rows] @ self._parts[group // 2][group % 2].points[frames[rows]]
            lows[rows], highs[rows] = seen.min(axis=2), seen.max(axis=2)
        sizes = highs - lows + 1e-3
        self._views[slots, 0] = np.hstack([lows - sizes / SIDE, sizes + 2 * sizes / SIDE])
        self._views[slots, 1, 0], self._views[slots, 1, 1] = yaw, pitch
        self.textures[VIEWS_UNIT].fill(self._views.reshape(ACROSS, -1, 4))
        self._draw(slots, groups, frames)

    def _draw(self, slots: Ints, groups: Ints, frames: Ints) -> None:
        """Those of one group lie together, since the keys are in order."""
        instances, room = np.zeros(len(slots), INSTANCE), SHEET_ACROSS**2
        instances["frames"][:, 0] = frames
        instances["impostors"] = np.column_stack([slots, np.arange(len(slots)) % room])
        self._sheet.bind()
        begin_opaque()
        for first in range(0, len(slots), room):
            rows = slice(first, first + room)
            gl.glClearBufferuiv(gl.GL_COLOR, 0, (gl.GLuint * 4)())
            gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
            self.textures[VIEWS_UNIT].bind(VIEWS_UNIT)
            self._draw_parts(*np.divmod(groups[rows], 2), instances[rows])
            self.textures[ATLAS_UNIT].bind(ATLAS_UNIT)
            for cell, slot in enumerate(slots[rows].tolist()):
                (y, x), (row, column) = divmod(slot, ACROSS), divmod(cell, SHEET_ACROSS)
                gl.glCopyTexSubImage2D(
                    gl.GL_TEXTURE_2D, 0, SIDE * x, SIDE * y, SIDE * column, SIDE * row, SIDE, SIDE
                )


def view_angles(instances: Array, lens: Lens) -> tuple[Floats, Floats]:
    """The yaw and pitch of the way to the eye, in each instance's own axes, which lean with the ground."""
    eye = (-lens.inverse[:, 2]).astype(np.float32)  # A point if in perspective, and otherwise a direction.
    x, y, z = eye[:3, None] - eye[3] * instances["position"].T
    east, north = np.ascontiguousarray(instances["slope"].T)
    cos, sin = np.cos(instances["angles"][:, 0]), np.sin(instances["angles"][:, 0])
    rise, tilt = cos * east + sin * north, np.sqrt(1 + east * east + north * north)
    length = np.sqrt(1 + rise * rise)
    forward = (x * cos + y * sin + z * rise) / length
    left = (y * (cos + east * rise) - x * (sin + north * rise) + z * (north * cos - east * sin)) / (
        tilt * length
    )
    return np.arctan2(left, forward), np.arctan2((z - x * east - y * north) / tilt, np.hypot(forward, left))
