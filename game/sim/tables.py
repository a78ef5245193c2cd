"""The world as kernels take it: its main tables, in one argument."""

from typing import NamedTuple

from game.geometry.arrays import Floats, Ints, Records
from game.sim.navigation.grid import nav_grid
from game.sim.state.effective_stats import effective_stats
from game.sim.state.world import World

MAX_REPORTS_PER_ENTITY = 4


class Tables(NamedTuple):
    tick: int
    entities: Records
    id_index: Ints
    """For `row_of`."""
    actors: Ints
    """The rows of all entities but nobody's props, which never do anything."""
    stats: Records
    """For `stats_of`."""
    versus: Floats
    players: Records
    fog: Ints
    """Indexed [y, x]; it has no rows in a match without fog."""
    clearance: Ints
    reports: Ints
    """For `report`."""


def tables_of(world: World) -> Tables:
    """Valid until the tick changes, or an entity comes or goes."""
    entities, grid = world.entities, nav_grid(world)
    return Tables(
        world.tick,
        entities.records,
        entities.index,
        grid.actors,
        effective_stats(world).records,
        world.stats.versus,
        world.players.records,
        world.fog_grid,
        grid.clearance,
        world.events.reports(MAX_REPORTS_PER_ENTITY * len(entities)),
    )
