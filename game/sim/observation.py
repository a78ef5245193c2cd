"""What one player can know. The view, the HUD, sound and computer players read nothing else."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from game.content.scenario import Scenario
from game.geometry.arrays import Ints, Mask
from game.sim.events import Events
from game.sim.knowledge import allied, fog_grid
from game.sim.missions.objectives import Objective, objectives_of
from game.sim.state.entities import Production, QueuedOrders, Shots
from game.sim.state.fog import ALL_SIDES, EXPLORED_SHIFT, Appearance
from game.sim.state.players import Players
from game.sim.state.table import IdTable, column
from game.sim.state.world import World
from game.sim.stats import Stats
from game.sim.systems.production import supply
from game.sim.systems.upgrades import bonuses

__all__ = ["EVERYONE", "Objective", "Observation", "Sight", "Sightings", "observe"]

EVERYONE = 0
"""Observe as this player to see through all fog, as a spectator does."""


class Sight(IntEnum):
    UNEXPLORED = 0
    REMEMBERED = 1
    VISIBLE = 2


class Sightings(Appearance, IdTable):
    """Entities, with the meanings of `Entities`. Orders and rallies are blank for other sides."""

    remembered = column(np.bool_)
    """It is out of sight, and shown as it was last seen."""
    stance = column(np.uint8)
    order = column(np.uint8)
    order_goal = column(np.float64, 2)
    order_target = column(np.int32)
    has_rally = column(np.bool_)
    rally = column(np.float64, 2)


@dataclass(frozen=True, eq=False)
class Observation:
    """A copy: later ticks don't change it."""

    player: int
    tick: int
    scenario: Scenario
    stats: Stats
    entities: Sightings
    queued_orders: QueuedOrders
    production: Production
    shots: Shots
    events: tuple[Events, ...]
    """Those of the last tick."""
    sight: Ints | None
    """uint8, each cell's `Sight`; None without fog. The same array for as long as nothing changes."""
    players: Players
    """Teams and outcomes. Other sides' credits are blank."""
    supply_used: int
    """With that of the units still in queues."""
    supply_cap: int
    upgrades: frozenset[str]
    objectives: tuple[Objective, ...]
    over: bool

    @property
    def credits(self) -> float:
        return float(self.players.credits[self.player])


def observe(world: World, player: int) -> Observation:
    entities, queue, production, players = (
        world.entities,
        world.queued_orders,
        world.production,
        world.players,
    )
    numbers = np.arange(len(players))
    side = ALL_SIDES if player == EVERYONE else int(players.side[player])
    friends = allied(world, player, numbers) | (player == EVERYONE)
    fogged = player != EVERYONE and len(world.fog) > 0
    standings = players.take(numbers)
    standings.credits *= friends
    standings.earned *= friends
    queuers = entities.player[entities.rows_of(queue.unit)] if len(queue) else queue.unit
    shots = world.shots.take((world.shots.seen_by & side).nonzero()[0])
    shots.seen_by &= side
    used, queued, cap = supply(world, player)
    return Observation(
        player=player,
        tick=world.tick,
        scenario=world.scenario,
        stats=world.stats,
        entities=_sightings(world, side if fogged else 0, friends),
        queued_orders=queue.take(friends[queuers].nonzero()[0]),
        production=production.take(friends[production.player].nonzero()[0]),
        shots=shots,
        events=_witnessed(world.recent, player, side),
        sight=world.derived(_SightGrids).of(world, side) if fogged else None,
        players=standings,
        supply_used=used + queued,
        supply_cap=cap,
        upgrades=bonuses(world).names[player],
        objectives=objectives_of(world, player),
        over=bool(world.clock.over[0]),
    )


_PUBLIC = ["id", *Appearance.columns]
_PRIVATE = [name for name in Sightings.columns if name not in (*_PUBLIC, "remembered")]


def _sightings(world: World, side: int, friends: Mask) -> Sightings:
    """With `side` 0, nothing is hidden."""
    entities, memories = world.entities, world.memories
    rows = (entities.seen_by & side).nonzero()[0] if side else np.arange(len(entities))
    recalled = (memories.held_by & side).nonzero()[0]
    if len(recalled):
        by_id = np.concatenate((entities.id[rows], memories.id[recalled])).argsort(kind="stable")
        rows = np.concatenate((rows, recalled + len(entities)))[by_id]
        columns = {
            name: np.concatenate((getattr(entities, name), getattr(memories, name))) for name in _PUBLIC
        }
    else:
        columns = {name: getattr(entities, name) for name in _PUBLIC}
    columns = {name: array.take(rows, axis=0) for name, array in columns.items()}
    columns["remembered"] = rows >= len(entities)
    own = friends[columns["player"]].nonzero()[0]
    own_rows = rows[own]
    for name in _PRIVATE:
        source = getattr(entities, name)
        columns[name] = np.zeros((len(rows), *source.shape[1:]), source.dtype)
        columns[name][own] = source.take(own_rows, axis=0)
    return Sightings.of(columns)


def _witnessed(events: tuple[Events, ...], player: int, side: int) -> tuple[Events, ...]:
    if player == EVERYONE:
        return events
    found = []
    for each in events:
        rows = (each.player == player if each.seen_by is None else each.seen_by & side).nonzero()[0]
        if len(rows):
            found.append(each.take(rows))
    return tuple(found)


class _SightGrids:
    def __init__(self, _: World) -> None:
        self._latest: dict[int, tuple[int, Ints]] = {}

    def of(self, world: World, side: int) -> Ints:
        update = int(world.clock.sight_updates[0])
        made_at, grid = self._latest.get(side, (-1, None))
        if grid is None or made_at != update:
            fog = fog_grid(world)
            fresh = (fog & side << EXPLORED_SHIFT > 0).view(np.uint8) + (fog & side > 0).view(np.uint8)
            grid = grid if grid is not None and np.array_equal(grid, fresh) else fresh
            self._latest[side] = update, grid
        return grid
