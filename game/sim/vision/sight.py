"""Reads and marks the sides that see each cell."""

import math

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Ints, Record
from game.sim.shapes import first_cell
from game.sim.state.fog import ALL_SIDES, EXPLORED_SHIFT, SideGrid

ALL_LINES = 0, 1 << 30


@kernel
def fog_at(fog: Ints, point: Record, footprint: int) -> int:
    """The bits that are set at a point, or in any cell of a footprint around it. Without fog, all are."""
    rows, columns = fog.shape
    if rows == 0:
        return ALL_SIDES << EXPLORED_SHIFT | ALL_SIDES
    side = max(footprint, 1)
    west, south, sides = first_cell(np.float64(point.x), side), first_cell(np.float64(point.y), side), 0
    for row in range(south, south + side):
        for column in range(west, west + side):
            sides |= fog[min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)]
    return sides


@kernel
def sides_seeing(fog: Ints, point: Record, footprint: int) -> int:
    return fog_at(fog, point, footprint) & ALL_SIDES


@kernel
def cells_within(centre: float, reach: float, count: int) -> tuple[int, int]:
    """Along one axis of `count` cells, the half-open range of those whose middles are in reach."""
    return max(math.ceil(centre - reach - 0.5), 0), min(math.floor(centre + reach - 0.5) + 1, count)


@kernel
def half_chord(radius: float, offset: float) -> float:
    return math.sqrt(max(radius * radius - offset * offset, 0.0))


@entry_kernel
def show_circle(fog: SideGrid, x: float, y: float, radius: float, side: int, lines: tuple[int, int]) -> None:
    """Mark a circle as seen, within a range of lines."""
    first, end = cells_within(y, radius, min(len(fog), lines[1]))
    for row in range(max(first, lines[0]), end):
        west, east = cells_within(x, half_chord(radius, row + 0.5 - y), fog.shape[1])
        # Unsigned, the index needs no check for wrapping, and the loop is vectorized.
        for column in range(np.uint64(west), np.uint64(max(east, 0))):
            fog[row, column] |= np.uint16(side | side << EXPLORED_SHIFT)
