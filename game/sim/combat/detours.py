"""Finds a short way round for a unit that wants to fight an enemy, but can't drive straight at it."""

import math

from game.compiled import entry_kernel
from game.geometry.arrays import Rows
from game.sim.combat.targeting import ranges_against
from game.sim.navigation.grid import Lattices, navigation_of
from game.sim.navigation.nearest import Destination, way_to
from game.sim.shapes import gap_between
from game.sim.state.effective_stats import stats_of
from game.sim.state.ids import row_of
from game.sim.state.world import World
from game.sim.tables import Tables

MAX_DETOUR = 20.0
"""The metres that the way round may add."""
SEARCHES_A_TICK = 6
"""For each side. The others ask again when they next look for a target."""
VALID_TICKS = 30


def find_detours(world: World, tables: Tables, count: int, *_: object) -> None:
    """For the listed rows, which have just named a `blocked_target`."""
    for grid, units in navigation_of(world).split(world, tables.listed[:count]):
        longest_waiting = units[world.entities.detour_tick[units].argsort(kind="stable")[:SEARCHES_A_TICK]]
        _search(tables, grid.lattices(), longest_waiting)


@entry_kernel
def _search(tables: Tables, lattices: Lattices, rows: Rows) -> None:
    for row in rows:
        unit = tables.entities[row]
        target = tables.entities[row_of(tables.id_index, unit.blocked_target)]
        own, theirs = stats_of(tables.stats, unit), stats_of(tables.stats, target)
        reach = ranges_against(tables, unit, target)[1]
        half = 0.0 if theirs.mobile else theirs.radius
        in_range = Destination(target.position.x, target.position.y, half, max(reach - 1, own.radius + 0.3))
        limit = gap_between(unit, target, theirs) - reach + MAX_DETOUR
        metres, x, y = way_to(lattices, own.radius, (unit.position.x, unit.position.y), in_range, limit)
        unit.detour_target = target.id if metres < math.inf else 0
        unit.detour_goal.x, unit.detour_goal.y, unit.detour_tick = x, y, tables.tick + VALID_TICKS
