"""Who is out, and when the match is over."""

import numpy as np

from game.compiled import entry_kernel
from game.geometry.arrays import Mask
from game.sim.health import set_health
from game.sim.state.effective_stats import kind_stats
from game.sim.state.events import Events, EventType
from game.sim.state.fog import ALL_SIDES
from game.sim.state.world import World
from game.sim.tables import Tables
from game.sim.vision.knowledge import allied


def judge(world: World, _: Tables, losers: int) -> None:
    """Defeat those that `without_vitals` has found, once anyone has had something vital."""
    if world.clock.contested[0] and not world.clock.over[0]:
        defeat(world, losers >> np.arange(len(world.players)) & 1 > 0)


def declare(world: World, player: int, won: bool) -> None:
    """Settle the match for a player's whole side. When no person is left playing, it is over."""
    if world.clock.over[0]:
        return
    side = allied(world, player, np.arange(len(world.players)))
    defeat(world, ~side if won else side)
    humans = np.array([False, *(each.control == "human" for each in world.scenario.level.players)])
    if won:
        world.players.won[:] = side
    if won or (humans.any() and world.players.defeated[humans].all()):
        world.clock.over[0] = True


def defeat(world: World, losers: Mask) -> None:
    """Put players out. If the match goes on without them, all that they own is destroyed."""
    players, entities = world.players, world.entities
    numbers = np.flatnonzero(losers & ~players.defeated & (players.side > 0))
    if not len(numbers):
        return
    players.defeated[numbers] = True
    nobody, everyone = np.zeros(len(numbers), np.int32), np.full(len(numbers), ALL_SIDES, np.uint8)
    places = np.zeros((len(numbers), 2))
    world.events.append(
        Events(EventType.DEFEATED, nobody, nobody.astype(np.int16), numbers, places, seen_by=everyone)
    )
    if not end_if_decided(world):
        set_health(world, np.flatnonzero(np.isin(entities.player, numbers)), 0)


def end_if_decided(world: World) -> bool:
    """End the match if at most one side is left in it."""
    players = world.players
    standing = np.unique(players.side[1:][~players.defeated[1:]])
    if len(standing) <= 1:
        players.won[:] = np.isin(players.side, standing)
        world.clock.over[0] = True
    return len(standing) <= 1


@entry_kernel
def without_vitals(tables: Tables) -> int:
    """A bit for each player still in the match who has nothing vital left. A site that was begun counts."""
    losers = 0
    for number in range(1, len(tables.players)):
        losers |= (not tables.players[number].defeated) << number
    for entity in tables.entities:
        if kind_stats(tables.stats, entity).vital and entity.progress > 0:
            losers &= ~(1 << entity.player)
            if not losers:
                break
    return losers
