"""The world as kernels take it: its main tables, in one argument."""

from typing import NamedTuple

from game.geometry.arrays import Floats, Ints, Records
from game.sim.census import census_of
from game.sim.navigation.grid import navigation_of
from game.sim.state.effective_stats import effective_stats
from game.sim.state.world import World

MAX_REPORTS_PER_ENTITY = 4


class Tables(NamedTuple):
    tick: int
    entities: Records
    id_index: Ints
    """For `row_of`."""
    actors: Ints
    """The rows of all entities but landmarks, which never do anything."""
    stats: Records
    """For `stats_of`."""
    versus: Floats
    players: Records
    fog: Ints
    """Indexed [y, x]; it has no rows in a match without fog."""
    clearances: Ints
    """Indexed [layer, y, x]. Plans must read their own side's layer."""
    layers: Ints
    """Each player's."""
    reports: Ints
    """For `report`."""


def tables_of(world: World) -> Tables:
    """Valid until the tick changes, or an entity comes or goes."""
    entities, navigation = world.entities, navigation_of(world)
    return Tables(
        world.tick,
        entities.records,
        entities.index,
        census_of(world).actors,
        effective_stats(world).records,
        world.stats.versus,
        world.players.records,
        world.fog_grid,
        navigation.clearances,
        navigation.layers,
        world.events.reports(MAX_REPORTS_PER_ENTITY * len(entities)),
    )
