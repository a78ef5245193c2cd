"""Finds the enemies near a point, without looking at friends or at anything neutral."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints
from game.sim.state.world import World

FINEST_CELL = 5.0
MOST_CELLS_ACROSS = 96

Grid = tuple[float, int, int, float]
"""The side of a cell, the columns, the rows, and the farthest that any entity reaches from its centre."""


def foe_grid(world: World) -> Grid:
    width, height = world.terrain.size
    cell = max(FINEST_CELL, max(width, height) / MOST_CELLS_ACROSS)
    stats = world.stats
    reach = (stats.radius * np.where(stats.mobile, 1, np.sqrt(2))).max(initial=0)
    return cell, int(width / cell) + 1, int(height / cell) + 1, float(reach)


@kernel
def sort_by_owner(grid: Grid, players: int, player: Ints, position: Floats) -> tuple[Ints, Ints]:
    """The owned entities' rows by owner and then by cell, and where each such cell starts among them."""
    cell, columns, rows, _ = grid
    starts = np.zeros((players - 1) * rows * columns + 2, np.int32)
    keys, members = np.empty(len(player), np.int32), np.empty(len(player), np.int32)
    for row in range(len(player)):
        if player[row] > 0:
            x, y = _cell(position[row, 0], cell, columns), _cell(position[row, 1], cell, rows)
            keys[row] = ((player[row] - 1) * rows + y) * columns + x
            starts[keys[row] + 2] += 1
    for key in range(2, len(starts)):
        starts[key] += starts[key - 1]
    for row in range(len(player)):
        if player[row] > 0:
            members[starts[keys[row] + 1]] = row
            starts[keys[row] + 1] += 1
    return starts, members


@kernel
def foes_near(
    grid: Grid,
    starts: Ints,
    members: Ints,
    sides: Ints,
    side: int,
    x: float,
    y: float,
    reach: float,
    found: Ints,
) -> int:
    """Fill `found` with every foe of `side` whose edge may be within `reach`, and return how many."""
    cell, columns, rows, margin = grid
    reach += margin
    west, east = _cell(x - reach, cell, columns), _cell(x + reach, cell, columns)
    count = 0
    for owner in range(1, len(sides)):
        if sides[owner] != side:
            for line in range(_cell(y - reach, cell, rows), _cell(y + reach, cell, rows) + 1):
                first = ((owner - 1) * rows + line) * columns
                for member in range(starts[first + west], starts[first + east + 1]):
                    found[count] = members[member]
                    count += 1
    return count


@kernel
def _cell(metres: float, cell: float, count: int) -> int:
    return min(max(int(metres / cell), 0), count - 1)
