"""The world as kernels take it: its main tables, in one argument."""

from typing import NamedTuple

import numpy as np

from game.compiled import inline_kernel
from game.geometry.arrays import Floats, Ints, Record, Records
from game.sim.census import census_of
from game.sim.navigation.grid import navigation_of
from game.sim.state.effective_stats import effective_stats, stats_of
from game.sim.state.world import World

MAX_REPORTS_PER_ENTITY = 8
"""On one tick, besides one for each weapon and ability."""


class Tables(NamedTuple):
    tick: int
    entities: Records
    id_index: Ints
    """For `row_of`."""
    actors: Ints
    """The rows of all entities but landmarks, which never do anything."""
    stats: Records
    """For `stats_of`."""
    payloads: Records
    multiples: Floats
    """Indexed [payload, kind]."""
    players: Records
    fog: Ints
    """Indexed [y, x]; it has no rows in a match without fog."""
    clearances: Ints
    """Indexed [layer, y, x]. Plans must read their own side's layer."""
    layers: Ints
    """Indexed [player, medium]. Player 0's are the truth."""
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
        world.stats.payloads,
        world.stats.multiples,
        world.players.records,
        world.fog_grid,
        navigation.clearances,
        navigation.layers,
        world.events.reports((MAX_REPORTS_PER_ENTITY + world.stats.most_payloads) * len(entities)),
    )


@inline_kernel
def layer_of(tables: Tables, entity: Record) -> int:
    """The layer of `clearances` that an entity plans on."""
    return np.uint32(tables.layers[np.uint32(entity.player), stats_of(tables.stats, entity).medium])  # type: ignore[return-value]
