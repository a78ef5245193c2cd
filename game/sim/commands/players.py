"""A player's commands that are not orders: they are done with at once."""

from dataclasses import dataclass
from typing import Annotated, ClassVar

import numpy as np

from game.geometry.arrays import Ints
from game.sim.economy.purchases import lacks_supply, purchase_refusal
from game.sim.economy.sites import sell
from game.sim.lifecycle import cancel_items
from game.sim.orders.base import UnitCommand
from game.sim.production import item_called, start_item
from game.sim.schema import (
    EntityId,
    EntityIds,
    Expected,
    Flag,
    Location,
    PlayerCommand,
    ProductName,
    Whole,
    onto_map,
)
from game.sim.shapes import overlapping
from game.sim.state.entities import Order, Stance
from game.sim.state.world import World
from game.sim.transports import let_out
from game.sim.victory import defeat
from game.sim.vision.knowledge import allied, known, known_near

MAX_QUEUE = 50
"""Of one building."""
MAX_RALLY_POINTS = 32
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
        title, name = world.rules.kind_at(maker).title, world.rules.product(self.kind).title
        makes = stats.makes[maker, kind] if kind >= 0 else stats.researches[maker, upgrade]
        if not (stats.building[maker] and makes):
            return f"{title} can't make {name}."
        if entities.progress[rows[0]] < 1:
            return f"{title} is not finished."
        if reason := purchase_refusal(world, self.player, self.kind):
            return reason
        if kind >= 0 and lacks_supply(world, self.player, kind):
            return f"Not enough supply.{_supply_hint(world, maker)}"
        return (
            "The queue is full." if np.count_nonzero(queue.building == self.building) >= MAX_QUEUE else None
        )

    def execute(self, world: World) -> None:
        start_item(world, self.player, self.building, self.kind)


def _supply_hint(world: World, maker: int) -> str:
    stats, faction = world.stats, world.rules.kind_at(maker).faction
    ours = np.array([not faction or kind.faction in (None, faction) for kind in world.rules.kinds.values()])
    sources = np.flatnonzero((stats.supply_given > 0) & stats.makes.any(axis=0) & ours)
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
        rows = world.entities.living_rows([self.building])
        let_out(world, rows)
        sell(world, rows)


@dataclass(frozen=True)
class TrainerCommand(PlayerCommand):
    """A command to those of some buildings that make units."""

    buildings: EntityIds

    unable: ClassVar[str]

    def refusal(self, world: World) -> str | None:
        return None if len(self.trainers(world)) else self.unable

    def trainers(self, world: World) -> Ints:
        rows = self.own_rows(world, self.buildings)
        return rows.compress(world.stats.trains[world.entities.kind[rows]])


@dataclass(frozen=True)
class SetRally(TrainerCommand):
    """Say where the units that some buildings train are to go: to a place, or after a friendly unit."""

    at: Location
    target: EntityId = 0
    queued: Flag = False

    unable = "Only a building that makes units has a rally point."

    def refusal(self, world: World) -> str | None:
        points = world.rallies.building[
            np.isin(world.rallies.building, world.entities.id[self.trainers(world)])
        ]
        if self.queued and np.unique(points, return_counts=True)[1].max(initial=0) >= MAX_RALLY_POINTS:
            return f"A building has at most {MAX_RALLY_POINTS} rally points."
        return super().refusal(world)

    def execute(self, world: World) -> None:
        stats, ids, at = world.stats, world.entities.id[self.trainers(world)], onto_map(world, self.at)
        kinds, _, positions = known_near(world, self.player, self.at, RALLY_SNAP + stats.radius.max())
        on_resource = overlapping(at, RALLY_SNAP, positions, stats.radius[kinds]) & stats.resource[kinds]
        order, target, friend = (
            Order.GATHER if on_resource.any() else Order.MOVE,
            0,
            known(world, self.player, self.target),
        )
        if friend and stats.mobile[friend.kind] and allied(world, self.player, friend.player):
            order, target = Order.GUARD, friend.id
        if not self.queued:
            world.rallies.drop(np.isin(world.rallies.building, ids))
        world.rallies.add(len(ids), building=ids, order=order, goal=at, target=target)


@dataclass(frozen=True)
class SetRepeat(TrainerCommand):
    """Say whether buildings queue each unit again once it is made."""

    on: Flag

    unable = "Only a building that makes units can repeat its queue."

    def execute(self, world: World) -> None:
        rows, queue = self.trainers(world), world.production
        world.entities.repeats[rows] = self.on
        if not self.on:
            queue.drop(queue.unpaid & np.isin(queue.building, world.entities.id[rows]))


class Surrender(PlayerCommand):
    def execute(self, world: World) -> None:
        defeat(world, np.arange(len(world.players)) == self.player)
