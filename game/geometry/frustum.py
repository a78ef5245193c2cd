"""What a matrix can see. The tests may keep what is just out of view, but never drop what is in it."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints


@kernel
def side_planes(matrix: Floats) -> Floats:
    """The four side planes as rows (x, y, z, offset), with unit normals that point inwards."""
    planes = np.empty((4, 4))
    for side in range(4):
        for axis in range(4):
            planes[side, axis] = matrix[3, axis] + (1 - side % 2 * 2) * matrix[side // 2, axis]
        length = math.sqrt(planes[side, 0] ** 2 + planes[side, 1] ** 2 + planes[side, 2] ** 2)
        for axis in range(4):
            planes[side, axis] /= length
    return planes


@kernel
def boxes_in_view(planes: Floats, boxes: Floats) -> Ints:
    """The indices of the boxes in view; `boxes[i]` is a low corner and a high one."""
    found, count = np.empty(len(boxes), np.int64), 0
    for index in range(len(boxes)):
        for side in range(4):
            deepest = planes[side, 3]
            for axis in range(3):
                deepest += planes[side, axis] * boxes[index, 1 if planes[side, axis] > 0 else 0, axis]
            if deepest < 0:
                break
        else:
            found[count] = index
            count += 1
    return found[:count]


@kernel
def spheres_in_view(planes: Floats, spheres: Floats) -> Ints:
    """The indices of the spheres in view; `spheres[i]` is x, y, z and a radius."""
    found, count = np.empty(len(spheres), np.int64), 0
    for index in range(len(spheres)):
        x, y, z, radius = spheres[index, 0], spheres[index, 1], spheres[index, 2], spheres[index, 3]
        nearest = math.inf
        for side in range(4):
            inside = planes[side, 0] * x + planes[side, 1] * y + planes[side, 2] * z + planes[side, 3]
            nearest = min(nearest, inside)
        found[count] = index
        count += nearest >= -radius
    return found[:count]
