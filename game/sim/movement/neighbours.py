"""Sorts the units into a grid of buckets, so that steering finds each one's neighbours quickly.

The units whose centres may lie within `distance` of a point are:

    west, east, south, north = buckets_around(grid, x, y, distance)
    for line in range(south, north):
        for slot in range(grid.starts[line, west], grid.starts[line, east]):
            row = grid.rows[slot]

The order of the slots decides the last bits of how a crowd moves. It is by fixed 2 m squares, so that it
doesn't depend on where any other units are.
"""

from typing import NamedTuple

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Records

SQUARES_PER_METRE = 0.5


class NeighbourGrid(NamedTuple):
    starts: Ints
    """[line, column]: each bucket's first slot, and one more column for where the line ends."""
    rows: Ints
    """The units' rows, bucket by bucket."""
    west: int
    south: int
    """The first square."""
    shift: int
    """A bucket is 2 ** shift squares wide."""


@kernel
def buckets_around(grid: NeighbourGrid, x: float, y: float, distance: float) -> tuple[int, int, int, int]:
    """The half-open ranges of columns and lines that cover a circle."""
    lines, columns = grid.starts.shape[0], grid.starts.shape[1] - 1
    return (
        min(max(int((x - distance) * SQUARES_PER_METRE) - grid.west >> grid.shift, 0), columns),
        min(max((int((x + distance) * SQUARES_PER_METRE) - grid.west >> grid.shift) + 1, 0), columns),
        min(max(int((y - distance) * SQUARES_PER_METRE) - grid.south, 0), lines),
        min(max(int((y + distance) * SQUARES_PER_METRE) - grid.south + 1, 0), lines),
    )


@kernel
def sort_into_buckets(entities: Records, units: Ints) -> NeighbourGrid:
    count = len(units)
    squares, order = np.empty((count, 2), np.int32), np.empty(count, np.int32)
    west, east, south, north = 1 << 20, 0, 1 << 20, 0
    for each in range(count):
        at = entities[units[each]].position
        x, y = int(at.x * SQUARES_PER_METRE), int(at.y * SQUARES_PER_METRE)
        squares[each, 0], squares[each, 1], order[each] = x, y, each
        west, east, south, north = min(west, x), max(east, x), min(south, y), max(north, y)
    wide, lines, shift = max(east - west, 0), max(north - south, 0) + 1, 0
    # Buckets widen on a sparse map, so that the cost follows the units and not the area.
    while lines * (wide >> shift) > 16 * count + 4096:
        shift += 1
    if shift:
        firsts = np.zeros(wide + 2, np.int32)
        for each in range(count):
            firsts[squares[each, 0] - west + 1] += 1
        for column in range(wide):
            firsts[column + 1] += firsts[column]
        for each in range(count):
            order[firsts[squares[each, 0] - west]] = each
            firsts[squares[each, 0] - west] += 1

    starts, rows, total = np.zeros((lines, (wide >> shift) + 2), np.int32), np.empty(count, np.int32), 0
    for each in range(count):
        starts[squares[each, 1] - south, squares[each, 0] - west >> shift] += 1
    for line in range(lines):
        for column in range(starts.shape[1]):
            total += starts[line, column]
            starts[line, column] = total
    for index in range(count - 1, -1, -1):
        line, column = squares[order[index], 1] - south, squares[order[index], 0] - west >> shift
        starts[line, column] -= 1
        rows[starts[line, column]] = units[order[index]]
    return NeighbourGrid(starts, rows, west, south, shift)
