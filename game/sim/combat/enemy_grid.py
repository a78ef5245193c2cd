"""Finds the enemies near a point, without looking at friends or at anything neutral."""

from typing import NamedTuple

import numpy as np

from game.compiled import inline_kernel, kernel
from game.geometry.arrays import Floats, Ints, Records
from game.sim.state.effective_stats import stats_of
from game.sim.tables import Tables

MIN_CELL = 4.0
MAX_CELLS_ACROSS = 96


class EnemyGrid(NamedTuple):
    """The players' entities, sorted by owner and then by cell."""

    cell: float
    columns: int
    rows: int
    starts: Ints
    """Where each owner's each cell starts among the members."""
    members: Floats
    """(x, y, bounding radius, row)."""
    largest_radius: float
    found: Ints
    gaps: Floats
    """What `enemies_near` found, and the least that the distance to the edge of each can be."""


@kernel
def sort_by_owner(tables: Tables) -> EnemyGrid:
    _, height, width = tables.clearances.shape
    cell = max(MIN_CELL, max(width, height) / MAX_CELLS_ACROSS)
    columns, rows, count = int(width / cell) + 1, int(height / cell) + 1, len(tables.actors)
    starts = np.zeros((len(tables.players) - 1) * rows * columns + 2, np.int32)
    keys, unsorted = np.empty(count, np.int32), np.empty((count, 4), np.float32)
    owned, largest = 0, 0.0
    for row in tables.actors:
        entity = tables.entities[row]
        if entity.player > 0 and not entity.blueprint:
            x, y, own = entity.position.x, entity.position.y, stats_of(tables.stats, entity)
            # A little over, to cover the rounding to single precision.
            radius = own.radius * (1 if own.mobile else 1.42) + 0.01
            keys[owned] = ((entity.player - 1) * rows + _cell(y, cell, rows)) * columns + _cell(
                x, cell, columns
            )
            unsorted[owned, 0], unsorted[owned, 1], unsorted[owned, 2], unsorted[owned, 3] = x, y, radius, row
            starts[keys[owned] + 2] += 1
            owned, largest = owned + 1, max(largest, radius)
    for key in range(1, len(starts)):
        starts[key] += starts[key - 1]
    members = np.empty((owned, 4), np.float32)
    for each in range(owned):
        for item in range(4):
            members[starts[keys[each] + 1], item] = unsorted[each, item]
        starts[keys[each] + 1] += 1
    found, gaps = np.empty(owned + 2, np.int64), np.empty(owned + 2, np.float32)
    return EnemyGrid(cell, columns, rows, starts, members, largest, found, gaps)


@inline_kernel
def enemies_near(grid: EnemyGrid, players: Records, side: int, x: float, y: float, reach: float) -> int:
    """Fill `grid.found` with each enemy of `side` that may be within `reach`. Returns how many there are."""
    cell, columns, rows, starts, members, largest, found, gaps = grid
    outer = reach + largest
    west, east = _cell(x - outer, cell, columns), _cell(x + outer, cell, columns)
    count = 0
    for owner in range(1, len(players)):
        if players[owner].side != side:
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
