"""Finds the enemies near a point, without looking at friends or at anything neutral."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints
from game.sim.state.world import World

FINEST_CELL = 4.0
MOST_CELLS_ACROSS = 96

Grid = tuple[float, int, int]
"""The side of a cell, the columns and the rows."""


def foe_grid(world: World) -> Grid:
    width, height = world.terrain.size
    cell = max(FINEST_CELL, max(width, height) / MOST_CELLS_ACROSS)
    return cell, int(width / cell) + 1, int(height / cell) + 1


@kernel
def sort_by_owner(
    grid: Grid, records: Array, players: int, actors: Ints, kind: Ints, player: Ints, position: Floats
) -> tuple[Ints, Floats]:
    """Where each owner's each cell starts among the members, and those as (x, y, bounding radius, row).

    One more row at the end holds the largest of the radii.
    """
    cell, columns, rows = grid
    starts = np.zeros((players - 1) * rows * columns + 2, np.int32)
    keys, members = np.empty(len(player), np.int32), np.empty((len(actors) + 1, 4), np.float32)
    for row in actors:
        if player[row] > 0:
            x, y = _cell(position[row, 0], cell, columns), _cell(position[row, 1], cell, rows)
            keys[row] = ((player[row] - 1) * rows + y) * columns + x
            starts[keys[row] + 2] += 1
    total = 0
    for key in range(len(starts)):
        total += starts[key]
        starts[key] = total
    largest = 0.0
    for row in actors:
        if player[row] > 0:
            at, own = starts[keys[row] + 1], records[kind[row]]
            # A little over, to cover the rounding to single precision.
            radius = own.radius * (1 if own.mobile else 1.42) + 0.01
            members[at, 0], members[at, 1] = position[row, 0], position[row, 1]
            members[at, 2], members[at, 3] = radius, row
            starts[keys[row] + 1], largest = at + 1, max(largest, radius)
    members[-1, 2] = largest
    return starts, members


@kernel
def foes_near(
    grid: Grid, starts: Ints, members: Floats, sides: Ints, side: int, x: float, y: float, reach: float,
    found: Ints, gaps: Floats,
) -> int:  # fmt: skip
    """Fill `found` with each foe of `side` that may be within `reach`, and return how many there are.

    `gaps` gets the least that the distance to the edge of each can be.
    """
    cell, columns, rows = grid
    outer = reach + members[-1, 2]
    west, east = _cell(x - outer, cell, columns), _cell(x + outer, cell, columns)
    count = 0
    for owner in range(1, len(sides)):
        if sides[owner] != side:
            for line in range(_cell(y - outer, cell, rows), _cell(y + outer, cell, rows) + 1):
                first = ((owner - 1) * rows + line) * columns
                for each in range(np.uint32(starts[first + west]), np.uint32(starts[first + east + 1])):
                    along, across = members[each, 0] - np.float32(x), members[each, 1] - np.float32(y)
                    gap = np.sqrt(along * along + across * across) - members[each, 2]
                    # Written whether or not it counts, since a branch here can't be predicted.
                    found[np.uint32(count)], gaps[np.uint32(count)] = members[each, 3], gap
                    count += gap <= reach
    return count


@kernel
def _cell(metres: float, cell: float, count: int) -> int:
    return min(max(int(metres / cell), 0), count - 1)
