"""Finds some players' units and buildings near a point, without looking at anyone else's."""

from typing import Annotated

import numpy as np

from game.compiled import Struct, entry_kernel, inline_kernel, kernel
from game.geometry.arrays import Floats, Ints, Rows
from game.sim.state.effective_stats import stats_of
from game.sim.tables import Tables

MIN_CELL = 4.0
MAX_CELLS_ACROSS = 96
NEUTRAL = 1
"""In a set of owners, each player has the bit of their number."""


class EntityGrid(Struct):
    """The units and buildings, sorted by owner and then by cell."""

    cell: float
    columns: int
    rows: int
    starts: Annotated[Ints, np.int32]
    """Where each owner's each cell starts among the members."""
    members: Annotated[Floats, np.float32, 2]
    """(x, y, bounding radius, row)."""
    largest_radius: float
    found: Rows
    gaps: Annotated[Floats, np.float32]
    """What `entities_near` found, and the least that the distance to the edge of each can be."""
    unsorted: Annotated[Floats, np.float32, 2]
    keys: Annotated[Ints, np.int32]

    def __init__(self, tables: Tables) -> None:
        (_, height, width), room = tables.clearances.shape, tables.capacity + 2
        super().__init__(cell=max(MIN_CELL, max(width, height) / MAX_CELLS_ACROSS))
        self.columns, self.rows = int(width / self.cell) + 1, int(height / self.cell) + 1
        self.starts = np.empty(len(tables.players) * self.rows * self.columns + 2, np.int32)
        self.members, self.unsorted = np.empty((2, room, 4), np.float32)
        self.found, self.gaps = np.empty(room, np.int64), np.empty(room, np.float32)
        self.keys = np.empty(room, np.int32)


@entry_kernel
def sort_by_owner(tables: Tables, grid: EntityGrid) -> None:
    cell, columns, rows, starts = grid.cell, grid.columns, grid.rows, grid.starts
    keys, unsorted, members = grid.keys, grid.unsorted, grid.members
    for key in range(np.uint64(len(starts))):
        starts[key] = 0
    owned, largest = 0, 0.0
    for row in tables.actors:
        entity = tables.entities[row]
        x, y, own = entity.position.x, entity.position.y, stats_of(tables.stats, entity)
        if (own.mobile or own.building) and not entity.blueprint:
            # A little over, to cover the rounding to single precision.
            radius = own.radius * (1 if own.mobile else 1.42) + 0.01
            keys[owned] = (entity.player * rows + _cell(y, cell, rows)) * columns + _cell(x, cell, columns)
            unsorted[owned, 0], unsorted[owned, 1], unsorted[owned, 2], unsorted[owned, 3] = x, y, radius, row
            starts[keys[owned] + 2] += 1
            owned, largest = owned + 1, max(largest, radius)
    for key in range(1, len(starts)):
        starts[key] += starts[key - 1]
    for each in range(owned):
        for item in range(4):
            members[starts[keys[each] + 1], item] = unsorted[each, item]
        starts[keys[each] + 1] += 1
    grid.largest_radius = largest


@inline_kernel
def entities_near(grid: EntityGrid, owners: int, x: float, y: float, reach: float) -> int:
    """Fill `grid.found` with each of those owners' that may be within `reach`. Returns how many."""
    cell, columns, rows, starts, members = grid.cell, grid.columns, grid.rows, grid.starts, grid.members
    outer, found, gaps = reach + grid.largest_radius, grid.found, grid.gaps
    west, east = _cell(x - outer, cell, columns), _cell(x + outer, cell, columns)
    count = 0
    for owner in range((len(starts) - 2) // (rows * columns)):
        if owners >> owner & 1:
            for line in range(_cell(y - outer, cell, rows), _cell(y + outer, cell, rows) + 1):
                first = (owner * rows + line) * columns
                for each in range(np.uint32(starts[first + west]), np.uint32(starts[first + east + 1])):
                    along, across = members[each, 0] - np.float32(x), members[each, 1] - np.float32(y)
                    gap = np.sqrt(along * along + across * across) - members[each, 2]
                    # Written whether or not it counts, since a branch here can't be predicted.
                    found[np.uint32(count)], gaps[np.uint32(count)] = members[each, 3], gap
                    count += gap <= reach
    return count


@kernel
def friends_of(side: int) -> int:
    return int(np.int64(side) << 1) if side else NEUTRAL


@kernel
def enemies_of(side: int) -> int:
    return int(~(np.int64(side) << 1 | NEUTRAL))


@kernel
def _cell(metres: float, cell: float, count: int) -> int:
    return min(max(int(metres / cell), 0), count - 1)
