"""Bakes a model's clips into frames of bone matrices, and finds how far its move clip carries it."""

import math
from dataclasses import replace

import numpy as np

from game.content.models.mesh import CLIP, Action, Poses, extreme_vertices, skinned, unit_vectors
from game.content.models.rig import Rig
from game.geometry.arrays import Array, Floats

FRAMES_PER_SECOND = 30
MIN_STEPS, MAX_STEPS = 24, 240
MAX_MATRICES_IN_A_CLIP = 40_000
"""A rig with very many bones gets fewer frames."""
ATTACK_MOMENTS = 10
"""The steps of an attack that is made on the move."""
MIN_TRAVEL = 0.25
"""A move clip that ends this share of the model's size from where it began was not made on the spot."""
SOLE = 0.04
"""The share of a model's height within which a foot is on the ground."""


def bake_poses(rig: Rig, names: dict[Action, str], turret_node: str, vertices: Array) -> Poses:
    """In the model's own units. The stride is 0 unless the file gives it, or the clip really travels."""
    clips = np.zeros(len(Action), CLIP)
    affordable = max(MAX_MATRICES_IN_A_CLIP // max(len(rig.names), len(rig.bone_nodes)), 4)
    sampled: dict[Action, Floats] = {}
    for action, name in names.items():
        if not (tracks := rig.clips[name].read_tracks()):
            continue
        start, end = min(it.times[0] for it in tracks), max(it.times[-1] for it in tracks)
        steps = min(
            max(math.ceil((end - start) * FRAMES_PER_SECOND - 0.01), MIN_STEPS), MAX_STEPS, affordable
        )
        sampled[action] = rig.sample(tracks, np.linspace(start, end, steps + 1))
        clips[action] = 0, steps, max(end - start, 1 / FRAMES_PER_SECOND)

    stride = 0.0
    if Action.MOVE in sampled:
        travelled = _keep_on_the_spot(rig, sampled[Action.MOVE], vertices)
        stride = rig.clips[names[Action.MOVE]].stride or travelled
        moments = min(ATTACK_MOMENTS, 2 * affordable // len(sampled[Action.MOVE]))
        if Action.ATTACK in sampled and moments > 1:
            sampled[Action.MOVING_ATTACK] = _added(sampled[Action.MOVE], sampled[Action.ATTACK], moments)
            clips[Action.MOVING_ATTACK] = 0, moments, clips[Action.ATTACK]["seconds"]

    frames = [sampled[Action.IDLE][:1] if Action.IDLE in sampled else rig.sample((), np.zeros(1))]
    for action, local in sampled.items():
        clips["first"][action] = sum(map(len, frames))
        frames.append(local)
    nodes = rig.in_model_space(np.concatenate(frames))
    if not np.isfinite(nodes).all():
        raise ValueError("some of its keyframes are not numbers")
    joints = np.linalg.pinv(rig.bone_offsets)[:, :3, 3]
    return Poses(_bones(rig, nodes), joints, _turret_axes(rig, nodes, turret_node), clips, stride)


def refitted(poses: Poses, fit: Floats) -> Poses:
    """For vertices that a matrix has turned, scaled and shifted. It adds a last bone that never moves."""
    linear, shift = fit[:3, :3], fit[:3, 3]
    bones = linear @ poses.bones
    bones[..., 3] += shift
    bones = bones @ np.linalg.inv(fit)
    fixed = np.broadcast_to(np.eye(3, 4), (len(bones), 1, 3, 4))
    turret = poses.turret @ linear.T
    return Poses(
        np.concatenate([bones, fixed], axis=1).astype(np.float32),
        np.vstack([poses.joints @ linear.T + shift, np.zeros(3)]),
        np.stack([turret[:, 0] + shift, unit_vectors(turret[:, 1])], axis=1),
        poses.clips,
        poses.stride * float(np.linalg.norm(linear[0])),
    )


def with_stride(poses: Poses, vertices: Array, speed: float) -> Poses:
    """A stride that is not known is measured by how fast the feet or wheels push the ground back."""
    first, steps, seconds = poses.clips[Action.MOVE].tolist()
    if poses.stride or not steps:
        return poses
    points = skinned(extreme_vertices(vertices), poses.bones[first : first + steps + 1])
    height = np.ptp(points[..., 2])
    pushes, heights = -np.diff(points[..., 0], axis=0), (points[1:, :, 2] + points[:-1, :, 2]) / 2
    heights[:, np.ptp(points[..., 0], axis=0) < 0.01 * height] = math.inf
    lowest = heights.min(axis=1, keepdims=True)
    planted = (heights <= lowest + SOLE * height / 4) & (heights < lowest.min() + SOLE * height)
    stride = float(np.median(pushes[planted])) * steps if planted.any() else 0.0
    # What hovers or flies has no feet, and plays its clip as it was made when it is at full speed.
    return replace(poses, stride=stride if abs(stride) > 0.1 * height else max(speed, 0.1) * seconds)


def _bones(rig: Rig, nodes: Floats) -> Floats:
    return np.asarray(nodes[:, rig.bone_nodes, :3] @ rig.bone_offsets)


def _keep_on_the_spot(rig: Rig, local: Floats, vertices: Array) -> float:
    """Take the travel out of a clip that walks away, since it is the game that moves a unit. Returns it."""
    ends = skinned(extreme_vertices(vertices), _bones(rig, rig.in_model_space(local[[0, -1]])))
    travel = np.median(ends[1] - ends[0], axis=0) * (1, 1, 0)
    distance = float(np.linalg.norm(travel))
    if distance < MIN_TRAVEL * np.ptp(ends[0], axis=0).max():
        return 0.0
    local[:, 0, :3, 3] -= np.linspace(0, 1, len(local))[:, None] * travel
    return distance


def _added(move: Floats, attack: Floats, moments: int) -> Floats:
    """The move's frames for each moment of the attack, with what that has changed since its start."""
    later = attack[np.linspace(0, len(attack) - 1, moments + 1).round().astype(int)]
    hidden = np.abs(np.linalg.det(attack[0])) < 1e-12  # A muzzle flash may start from nothing.
    changes = np.linalg.pinv(attack[0]) @ later
    frames = np.where(hidden[:, None, None], later[:, None], move @ changes[:, None])
    return np.asarray(frames.reshape(-1, *move.shape[1:]))


def _turret_axes(rig: Rig, nodes: Floats, name: str) -> Floats:
    """The axis is upright in frame 0, and leans with whatever carries the turret."""
    node = rig.names.index(name) if name and name in rig.names else 0
    carrier = nodes[:, max(rig.parents[node], 0), :3, :3]
    return np.stack([nodes[:, node, :3, 3], carrier @ np.linalg.pinv(carrier[0])[:, 2]], axis=1)
