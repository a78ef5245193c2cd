"""Inverse kinematics for a leg of two bones."""

import math

import numpy as np


def knee_between(hip, ankle, thigh, shin):
    """Of all the places that bones of both lengths reach, the highest."""
    distance = math.dist(hip, ankle)
    along = (ankle - hip) / distance
    upwards = np.array([0, 0, 1]) - along * along[2]
    part_way = (thigh**2 - shin**2 + distance**2) / (2 * distance)
    return hip + along * part_way + upwards / np.linalg.norm(upwards) * math.sqrt(thigh**2 - part_way**2)


def bone_turns(before, after):
    """The 3 x 3 rotations of the thigh and the shin, between two places of the hip, knee and ankle."""
    return [_bone_axes(after, bone) @ _bone_axes(before, bone).T for bone in range(2)]


def _bone_axes(joints, first):
    """Along the bone, along the knee's hinge, and across both."""
    hip, knee, ankle = joints
    along, hinge = joints[first + 1] - joints[first], np.cross(knee - hip, ankle - knee)
    axes = np.column_stack([along, hinge, np.cross(along, hinge)])
    return axes / np.linalg.norm(axes, axis=0)
