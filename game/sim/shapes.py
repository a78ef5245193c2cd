"""Units are circles, and all else is a square of whole cells."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import kernel
from game.geometry.arrays import Floats, Mask, Point


@kernel
def gap_to(east: float, north: float, record: Any) -> float:
    """Metres to the edge of an entity, from a point that is so far from its centre. 0 inside it."""
    if record.mobile:
        return float(max(math.sqrt(east * east + north * north) - record.radius, 0.0))
    east, north = max(abs(east) - record.radius, 0.0), max(abs(north) - record.radius, 0.0)
    return math.sqrt(east * east + north * north)


@kernel
def gap_between(position: Floats, row: int, other: int, record: Any) -> float:
    """Metres from the centre of `row` to the edge of `other`, whose kind's record is given."""
    return gap_to(position[other, 0] - position[row, 0], position[other, 1] - position[row, 1], record)


@kernel
def apart(points: Floats, row: int, others: Floats, other: int) -> float:
    east, north = points[row, 0] - others[other, 0], points[row, 1] - others[other, 1]
    return math.sqrt(east * east + north * north)


@kernel
def copy_point(points: Floats, row: int, source: Floats, source_row: int) -> None:
    points[row, 0], points[row, 1] = source[source_row, 0], source[source_row, 1]


def snap(footprints: ArrayLike, points: Floats) -> Floats:
    """The nearest centres at which footprints cover whole cells. A unit's is 0, and its point stays."""
    half = np.asarray(footprints)[..., None] / 2
    return np.where(half > 0, np.floor(points - half + 0.5) + half, points)


def cells_of(centre: Point, footprint: int) -> tuple[slice, slice]:
    """The index into a grid of a footprint that lies on the map."""
    west, south = round(centre[0] - footprint / 2), round(centre[1] - footprint / 2)
    return slice(south, south + footprint), slice(west, west + footprint)


def overlapping(centre: Point, half: float, positions: Floats, radii: Floats) -> Mask:
    """The entities that reach into a square."""
    reach = half + radii - 1e-6
    return np.asarray((abs(positions[:, 0] - centre[0]) < reach) & (abs(positions[:, 1] - centre[1]) < reach))
