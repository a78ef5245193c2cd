"""What one player can know. The view, the HUD, sound and computer players read nothing else."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal

import numpy as np

from game.content.scenario import Scenario
from game.geometry.arrays import Ints
from game.sim.events import Events
from game.sim.state.entities import Production, QueuedOrders, Shots
from game.sim.state.players import Players
from game.sim.state.table import IdTable, column
from game.sim.state.world import World
from game.sim.stats import Stats

EVERYONE = 0
"""Observe as this player to see through all fog, as a spectator does."""


class Sight(IntEnum):
    UNEXPLORED = 0
    REMEMBERED = 1
    VISIBLE = 2


class Sightings(IdTable):
    """Entities, with the meanings of `Entities`. Orders and rallies are blank for other sides."""

    kind = column(np.int16)
    player = column(np.int8)
    name = column(np.int32, default=-1)
    position = column(np.float64, 2)
    heading = column(np.float64)
    turret = column(np.float32)
    health = column(np.float32)
    progress = column(np.float32, default=1)
    cargo = column(np.float32)
    remembered = column(np.bool_)
    """It is out of sight, and shown as it was last seen."""
    stance = column(np.uint8)
    order = column(np.uint8)
    order_goal = column(np.float64, 2)
    order_target = column(np.int32)
    has_rally = column(np.bool_)
    rally = column(np.float64, 2)


@dataclass(frozen=True, slots=True)
class Objective:
    text: str
    status: Literal["open", "done", "failed"]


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
    supply_cap: int
    upgrades: frozenset[str]
    objectives: tuple[Objective, ...]
    over: bool

    @property
    def credits(self) -> float:
        return float(self.players.credits[self.player])


def observe(world: World, player: int) -> Observation:
    entities = world.entities
    own_kinds = entities.kind[entities.player == player]
    return Observation(
        player=player,
        tick=world.tick,
        scenario=world.scenario,
        stats=world.stats,
        entities=Sightings.of(
            {name: array.copy() for name, array in entities.arrays().items() if name in Sightings.columns}
        ),
        queued_orders=world.queued_orders.take(np.arange(len(world.queued_orders))),
        production=world.production.take(np.arange(len(world.production))),
        shots=world.shots.take(np.arange(len(world.shots))),
        events=world.recent,
        sight=None,
        players=world.players.take(np.arange(len(world.players))),
        supply_used=int(world.stats.supply[own_kinds].sum()),
        supply_cap=int(world.stats.supply_given[own_kinds].sum()),
        upgrades=frozenset(),
        objectives=(),
        over=bool(world.clock.over[0]),
    )
