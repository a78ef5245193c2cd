"""Units are circles, and all else is a square of whole cells: its footprint."""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats, Mask, Point, Record, Size
from game.geometry.exact import length
from game.sim.state.stats import StatsRecord


@entry_kernel
def gap_to(east: float, north: float, stats: StatsRecord) -> float:
    """Metres to the edge of an entity, from a point that is so far from its centre. 0 inside it."""
    if stats.mobile:
        return float(max(length(east, north) - stats.radius, 0.0))
    return length(max(abs(east) - stats.radius, 0.0), max(abs(north) - stats.radius, 0.0))


@kernel
def gap_between(entity: Record, other: Record, stats: Record) -> float:
    """Metres from the centre of `entity` to the edge of `other`, whose stats are given."""
    return gap_to(other.position.x - entity.position.x, other.position.y - entity.position.y, stats)


@kernel
def distance(point: Record, other: Record) -> float:
    return length(point.x - other.x, point.y - other.y)


def snap(footprints: ArrayLike, points: Floats) -> Floats:
    """The nearest centres at which footprints cover whole cells. A unit's is 0, and its point stays."""
    half = np.asarray(footprints)[..., None] / 2
    return np.where(half > 0, np.floor(points - half + 0.5) + half, points)


@entry_kernel
def first_cell(centre: float, footprint: int) -> int:
    """Along one axis, the lowest cell that a footprint covers. For a unit's 0, the cell under its centre."""
    return math.floor(centre - max(footprint - 1, 0) / 2)


def cells_of(centre: Point, footprint: int, margin: int = 0) -> tuple[slice, slice]:
    """An index into a grid: a footprint or a unit's cell, and `margin` more each way."""
    west, south = (first_cell(float(centre[axis]), int(footprint)) - margin for axis in range(2))
    side = max(footprint, 1) + 2 * margin
    return slice(max(south, 0), max(south + side, 0)), slice(max(west, 0), max(west + side, 0))


def on_map(size: Size, centres: Point, half: float) -> Mask:
    """Whether squares or, with no size, points lie wholly on the map."""
    ends = np.add(centres, half)
    return np.asarray(((ends >= 2 * half) & ((ends <= size) if half else (ends < size))).all(axis=-1))


def free_squares(taken: Mask, side: int) -> Mask:
    """For each square of `side` cells, by its south-west cell, whether none of them is taken."""
    sums = np.zeros((taken.shape[0] + 1, taken.shape[1] + 1), int)
    sums[1:, 1:] = taken.cumsum(axis=0).cumsum(axis=1)
    return np.asarray(sums[side:, side:] + sums[:-side, :-side] == sums[side:, :-side] + sums[:-side, side:])


def overlapping(centre: Point, half: float, positions: Floats, radii: Floats) -> Mask:
    """The entities that reach into a square."""
    reach = half + radii - 1e-6
    return np.asarray((abs(positions[:, 0] - centre[0]) < reach) & (abs(positions[:, 1] - centre[1]) < reach))
