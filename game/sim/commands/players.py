"""A player's commands that are not orders: they are done with at once."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from game.geometry.arrays import Ints
from game.sim.economy.purchases import purchase_refusal, supply
from game.sim.economy.sites import sell
from game.sim.lifecycle import cancel_items
from game.sim.orders.base import UnitCommand
from game.sim.production import item_called, start_item
from game.sim.schema import (
    EntityId,
    EntityIds,
    Expected,
    Location,
    PlayerCommand,
    ProductName,
    Whole,
    onto_map,
)
from game.sim.shapes import overlapping
from game.sim.state.entities import Stance
from game.sim.state.world import World
from game.sim.victory import defeat
from game.sim.vision.knowledge import known_near

MAX_QUEUE = 50
"""Of one building."""
RALLY_SNAP = 1.0
"""A rally point this near to a resource is on it."""
NOT_YOURS = "That building is not yours to command."


@dataclass(frozen=True)
class SetStance(UnitCommand):
    stance: Annotated[
        Stance, Expected(f"There is no such stance. Choose from: {', '.join(Stance.__members__)}.")
    ]

    role, unable = "armed", "None of those has a weapon."

    def execute(self, world: World) -> None:
        world.entities.stance[self.crew(world)] = self.stance


@dataclass(frozen=True)
class Train(PlayerCommand):
    """Pay for a unit or an upgrade, and add it to a building's queue."""

    building: EntityId
    kind: ProductName

    def refusal(self, world: World) -> str | None:
        entities, stats, queue = world.entities, world.stats, world.production
        if not len(rows := self.own_rows(world, (self.building,))):
            return NOT_YOURS
        maker, (kind, upgrade) = entities.kind[rows[0]], item_called(world, self.kind)
        title, name = world.rules.kind_at(maker).title, world.rules.product(self.kind).title or self.kind
        makes = stats.makes[maker, kind] if kind >= 0 else stats.researches[maker, upgrade]
        if not (stats.building[maker] and makes):
            return f"{title} can't make {name}."
        if entities.progress[rows[0]] < 1:
            return f"{title} is not finished."
        if upgrade >= 0:
            if ((world.research.player == self.player) & (world.research.upgrade == upgrade)).any():
                return f"{name} is already researched."
            if ((queue.player == self.player) & (queue.upgrade == upgrade)).any():
                return f"{name} is already being researched."
        if reason := purchase_refusal(world, self.player, self.kind):
            return reason
        if kind >= 0 and stats.supply[kind]:
            used, queued, cap = supply(world, self.player)
            if used + queued + stats.supply[kind] > cap:
                return f"Not enough supply.{_supply_hint(world)}"
        return (
            "The queue is full." if np.count_nonzero(queue.building == self.building) >= MAX_QUEUE else None
        )

    def execute(self, world: World) -> None:
        start_item(world, self.player, self.building, self.kind)


def _supply_hint(world: World) -> str:
    stats = world.stats
    sources = np.flatnonzero((stats.supply_given > 0) & stats.makes.any(axis=0))
    if not len(sources):
        return ""
    cheapest = sources[(stats.cost[sources] / stats.supply_given[sources]).argmin()]
    return f" Build another {world.rules.kind_at(cheapest).title.lower()}."


def _last_vital_refusal(world: World, row: int) -> str | None:
    entities = world.entities
    vital = (
        world.stats.vital[entities.kind] & (entities.player == entities.player[row]) & (entities.progress > 0)
    )
    if world.scenario.level.victory == "hq" and vital[row] and np.count_nonzero(vital) == 1:
        title = world.rules.kind_at(entities.kind[row]).title
        return f"You would lose the match without your last {title.lower()}."
    return None


@dataclass(frozen=True)
class Cancel(PlayerCommand):
    """Refund an unfinished building, or else the item at `index` in a finished one's queue."""

    building: EntityId
    index: Annotated[Whole, Expected("`index` must be a place in the queue.")] = -1

    def refusal(self, world: World) -> str | None:
        if not len(rows := self.own_rows(world, (self.building,))):
            return NOT_YOURS
        items = np.count_nonzero(world.production.building == self.building)
        if world.entities.progress[rows[0]] >= 1 and not -items <= self.index < items:
            return "There is nothing to cancel."
        return _last_vital_refusal(world, rows[0]) if world.entities.progress[rows[0]] < 1 else None

    def execute(self, world: World) -> None:
        rows, queue = world.entities.living_rows([self.building]), world.production
        if world.entities.progress[rows[0]] < 1:
            sell(world, rows)
        else:
            item = np.flatnonzero(queue.building == self.building)[self.index]
            cancel_items(world, np.arange(len(queue)) == item)


@dataclass(frozen=True)
class Sell(PlayerCommand):
    """Take a building down, for its `sale_price` and a refund of its queue."""

    building: EntityId

    def refusal(self, world: World) -> str | None:
        entities, stats = world.entities, world.stats
        if not len(rows := self.own_rows(world, (self.building,))):
            return NOT_YOURS
        kind = entities.kind[rows[0]]
        if not stats.building[kind]:
            return "Only a building can be sold."
        return _last_vital_refusal(world, rows[0])

    def execute(self, world: World) -> None:
        sell(world, world.entities.living_rows([self.building]))


@dataclass(frozen=True)
class SetRally(PlayerCommand):
    """Say where the units that some buildings train are to go."""

    buildings: EntityIds
    at: Location

    def refusal(self, world: World) -> str | None:
        return None if len(self._trainers(world)) else "Only a building that makes units has a rally point."

    def execute(self, world: World) -> None:
        entities, stats, rows, at = (
            world.entities,
            world.stats,
            self._trainers(world),
            onto_map(world, self.at),
        )
        kinds, _, positions = known_near(world, self.player, self.at, RALLY_SNAP + stats.radius.max())
        on_resource = overlapping(at, RALLY_SNAP, positions, stats.radius[kinds]) & stats.resource[kinds]
        entities.has_rally[rows], entities.rally[rows], entities.rally_gathers[rows] = (
            True,
            at,
            on_resource.any(),
        )

    def _trainers(self, world: World) -> Ints:
        rows = self.own_rows(world, self.buildings)
        return rows.compress(world.stats.trains[world.entities.kind[rows]])


class Surrender(PlayerCommand):
    def execute(self, world: World) -> None:
        defeat(world, np.arange(len(world.players)) == self.player)
