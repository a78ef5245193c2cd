"""What a matrix can see. The tests may keep what is just out of view, but never drop what is in it."""

import math
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel
from game.geometry.arrays import Floats, Ints, Lines

Boxes = Annotated[Floats, np.float32, 3]
"""A low corner and a high one for each."""


@entry_kernel
def side_planes(matrix: Lines) -> Floats:
    """The four side planes as rows (x, y, z, offset), with unit normals that point inwards."""
    planes = np.empty((4, 4))
    for side in range(4):
        for axis in range(4):
            planes[side, axis] = matrix[3, axis] + (1 - side % 2 * 2) * matrix[side // 2, axis]
        length = math.sqrt(planes[side, 0] ** 2 + planes[side, 1] ** 2 + planes[side, 2] ** 2)
        for axis in range(4):
            planes[side, axis] /= length
    return planes


@entry_kernel
def boxes_in_view(planes: Lines, boxes: Boxes) -> Ints:
    """The indices of the boxes in view."""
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


def points_in_view(matrix: Floats, points: Floats, reaches: Floats | float) -> Ints:
    """The indices of the (n, 3) points that are in view, or within their reach of it."""
    spheres = np.empty((4, len(points)), np.float32)
    spheres[:3], spheres[3] = points.T, reaches
    return spheres_in_view(side_planes(matrix), spheres)


@entry_kernel
def spheres_in_view(planes: Lines, spheres: Annotated[Floats, np.float32, 2]) -> Ints:
    """The indices of those in view. `spheres` is four rows, of x, y, z and radius, so the loop vectorizes."""
    x, y, z, radii = spheres[0], spheres[1], spheres[2], spheres[3]
    outside = np.zeros(len(x), np.uint8)
    for plane in planes:
        a, b, c, d = np.float32(plane[0]), np.float32(plane[1]), np.float32(plane[2]), np.float32(plane[3])
        for row in range(len(x)):
            outside[row] |= a * x[row] + b * y[row] + c * z[row] + d < -radii[row]
    rows, count = np.empty(len(x), np.int64), 0
    for row in range(len(x)):
        if not outside[row]:
            rows[count] = row
            count += 1
    return rows[:count]
