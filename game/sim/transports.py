"""Takes units into transports, and lets them out. A passenger stays an entity, but no system looks at it."""

import numpy as np

from game.geometry.arrays import Ints
from game.sim.health import set_health
from game.sim.movement.occupancy import numbered, room_for
from game.sim.state.events import EventType
from game.sim.state.world import World
from game.sim.vision.knowledge import watchers

MAX_DROP = 4.0
"""How far from a transport's edge the first passenger may get out."""


def take_aboard(world: World, rows: Ints, transports: Ints) -> None:
    """Each into its own, for as long as there is room."""
    entities, stats = world.entities, world.stats
    used, seats, aboard = entities.seats_used, stats.seats[entities.kind[transports]].tolist(), []
    for index, needed in enumerate(stats.seats_taken[entities.kind[rows]].tolist()):
        if used[transports[index]] + needed <= seats[index]:
            used[transports[index]] += needed
            aboard.append(index)
    if aboard:
        rows, transports = rows[aboard], transports[aboard]
        world.events.report(EventType.BOARDED, entities, rows)
        entities.carrier[rows], entities.position[rows] = (
            entities.id[transports],
            entities.position[transports],
        )
        entities.seen_by[rows] = world.players.side[entities.player[rows]]
        entities.velocity[rows] = entities.exposed_to[rows] = entities.group[rows] = 0
        world.entity_changes += 1


def passengers_of(world: World, transports: Ints) -> Ints:
    rows = np.flatnonzero(world.entities.carrier)
    return rows[np.isin(world.entities.carrier[rows], world.entities.id[transports])]


def let_out(world: World, transports: Ints) -> None:
    """Those that have somewhere to stand. The rest stay."""
    entities, stats, passengers = world.entities, world.stats, passengers_of(world, transports)
    carriers = entities.rows_of(entities.carrier[passengers])
    order = carriers.argsort(kind="stable")
    passengers, carriers, loads = passengers[order], carriers[order], np.bincount(carriers)
    for kind in np.unique(kinds := entities.kind[passengers]).tolist():
        rows, first, counts = np.unique(carriers[kinds == kind], return_index=True, return_counts=True)
        reach = stats.radius[entities.kind[rows]] + MAX_DROP + 2 * stats.radius[kind] * np.sqrt(loads[rows])
        spots, asked_by = room_for(world, kind, entities.position[rows], counts, reach)
        if len(out := passengers[kinds == kind][first[asked_by] + numbered(asked_by)]):
            entities.position[out] = entities.post[out] = spots
            entities.carrier[out] = 0
            np.subtract.at(entities.seats_used, rows[asked_by], stats.seats_taken[kind])
            entities.seen_by[out] |= watchers(world, out)
            world.entity_changes += 1
            world.events.report(EventType.UNLOADED, entities, out)


def empty_out(world: World, transports: Ints) -> None:
    """For transports that can hold them no longer. Those with nowhere to stand are lost."""
    if len(transports):
        let_out(world, transports)
        set_health(world, passengers_of(world, transports), 0)
