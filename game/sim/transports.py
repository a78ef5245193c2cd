"""Takes units into transports, and lets them out. A passenger stays an entity, but no system looks at it."""

import numpy as np

from game.geometry.arrays import Ints
from game.geometry.exact import lengths
from game.sim.health import set_health
from game.sim.movement.occupancy import room_for
from game.sim.state.events import EventType
from game.sim.state.world import World
from game.sim.vision.knowledge import watchers

MAX_DROP = 4.0
"""How far from a transport's edge the first passenger may get out."""


def take_aboard(world: World, row: int, transport: int) -> bool:
    """Returns whether there was room."""
    entities, stats = world.entities, world.stats
    seats = stats.seats_taken[entities.kind[row]]
    if entities.seats_used[transport] + seats > stats.seats[entities.kind[transport]]:
        return False
    world.events.report(EventType.BOARDED, entities, np.array([row]))
    entities.seats_used[transport] += seats
    entities.carrier[row], entities.position[row] = entities.id[transport], entities.position[transport]
    entities.seen_by[row] = world.players.side[entities.player[row]]
    entities.velocity[row] = entities.exposed_to[row] = entities.group[row] = 0
    world.entity_changes += 1
    return True


def passengers_of(world: World, transport: int) -> Ints:
    return np.flatnonzero(world.entities.carrier == world.entities.id[transport])


def let_out(world: World, transport: int) -> None:
    """Those that have somewhere to stand. The rest stay."""
    entities, stats, passengers = world.entities, world.stats, passengers_of(world, transport)
    at, reach = entities.position[transport].copy(), stats.radius[entities.kind[transport]] + MAX_DROP
    for kind in np.unique(entities.kind[passengers]).tolist():
        rows = passengers[entities.kind[passengers] == kind]
        spread = 2 * stats.radius[kind] * np.sqrt(len(passengers))
        spots = room_for(world, kind, at, len(rows), within=reach + spread)
        if len(spots) and lengths(spots[0] - at) <= reach + spread:
            rows = rows[: len(spots)]
            entities.position[rows] = entities.post[rows] = spots
            entities.carrier[rows] = 0
            entities.seats_used[transport] -= len(rows) * stats.seats_taken[kind]
            entities.seen_by[rows] |= watchers(world, rows)
            world.entity_changes += 1
            world.events.report(EventType.UNLOADED, entities, rows)


def empty_out(world: World, transport: int) -> None:
    """For a transport that can hold them no longer. Those with nowhere to stand are lost."""
    let_out(world, transport)
    set_health(world, passengers_of(world, transport), 0)
