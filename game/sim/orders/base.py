"""What every order's module provides: an `OrderType`, and commands built on the bases here."""

import math
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar

import numpy as np

from game.geometry.arrays import Floats, Ints, Mask
from game.sim.movement.formation import Shape, formation
from game.sim.movement.groups import form_group
from game.sim.orders.queue import give, last_goals
from game.sim.schema import EntityId, EntityIds, Flag, Location, Locations, PlayerCommand, onto_map
from game.sim.state.entities import Engagement, Order
from game.sim.state.stats import Stats
from game.sim.state.world import World
from game.sim.systems import System
from game.sim.vision.knowledge import KnownEntity, known

MAX_QUEUED_ORDERS = 200_000
"""Of one player."""


@dataclass(frozen=True)
class UnitCommand(PlayerCommand):
    """A command to some of a player's entities. Those that can't carry it out are left as they were."""

    units: EntityIds

    order: ClassVar[Order]
    role: ClassVar[str] = "mobile"
    """The mask of `Stats` that says which kinds can."""
    unable: ClassVar[str] = "None of those can move."
    title: ClassVar[str] = ""
    description: ClassVar[str] = ""
    """With a title, it has a button on the command card, and this is its tooltip."""

    @classmethod
    def able_kinds(cls, stats: Stats) -> Mask:
        return np.asarray(getattr(stats, cls.role))

    def crew(self, world: World) -> Ints:
        """The rows of those that can carry it out."""
        entities, rows = world.entities, self.own_rows(world, self.units)
        return rows.compress(
            self.able_kinds(world.stats)[entities.kind[rows]]
            & (entities.progress[rows] >= 1)
            & (entities.carrier[rows] == 0)
        )

    def refusal(self, world: World) -> str | None:
        if not len(rows := self.crew(world)):
            if not len(rows := self.own_rows(world, self.units)):
                return "None of those is yours to command."
            return "Passengers take no orders." if world.entities.carrier[rows].all() else self.unable
        room = MAX_QUEUED_ORDERS - len(rows) if getattr(self, "queued", False) else math.inf
        if len(world.queued_orders) > room and self._orders_queued(world) > room:
            return "Too many orders are queued."
        return None

    def execute(self, world: World) -> None:
        rows = self.crew(world)
        give(world, rows, self.order, world.entities.position[rows])

    def _orders_queued(self, world: World) -> int:
        entities = world.entities
        return int(
            np.count_nonzero(entities.player[entities.rows_of(world.queued_orders.unit)] == self.player)
        )


@dataclass(frozen=True)
class GroundOrder(UnitCommand):
    """An order to go somewhere. Each unit's `order_goal` is its own place in a formation there."""

    goal: Location
    queued: Flag = False
    line: Locations = ()
    """A drawn line to spread along, in place of a formation around the goal."""

    ranked: ClassVar[bool] = False
    """Whether the group keeps one pace, with short ranges in front."""

    def execute(self, world: World) -> None:
        rows = self.crew(world)
        goal, *line = onto_map(world, [self.goal, *self.line])
        shape = Shape(
            line, self.ranked, self.tolerance(world, goal), last_goals(world, rows) if self.queued else None
        )
        places, groups = formation(world, rows, goal, shape)
        give(world, rows, self.order, places, self.queued, group=groups)

    def tolerance(self, world: World, goal: Floats) -> float:
        """How far short of a goal that it can't reach a group settles for forming up."""
        return math.inf


@dataclass(frozen=True)
class TargetOrder(UnitCommand):
    """An order about an entity, which must be in sight or remembered."""

    target: EntityId
    queued: Flag = False

    together: ClassVar[bool] = True
    """Whether the units take one route."""

    def refusal(self, world: World) -> str | None:
        if reason := super().refusal(world):
            return reason
        # The dead and the hidden get one answer, so that asking reveals nothing.
        target = known(world, self.player, self.target)
        return self.target_refusal(world, target) if target else "There is no such target in sight."

    def target_refusal(self, world: World, target: KnownEntity) -> str | None:
        return None

    def crew_for(self, world: World, target: KnownEntity) -> Ints:
        """The rows of those that can carry it out on that target."""
        rows = self.crew(world)
        return rows.compress(world.entities.id[rows] != target.id)

    def execute(self, world: World) -> None:
        target = known(world, self.player, self.target)
        assert target is not None
        self.execute_on(world, target)

    def execute_on(self, world: World, target: KnownEntity, scripted: bool = False) -> None:
        rows = self.crew_for(world, target)
        units = rows.compress(world.stats.mobile[world.entities.kind[rows]] & self.together)
        group = form_group(world, units, np.array([target.position]), ranked=False)
        give(
            world,
            rows,
            self.order,
            target.position,
            self.queued,
            target=target.id,
            scripted=scripted,
            group=group,
        )


@dataclass(frozen=True)
class OrderType:
    """An order's module calls its own `TYPE`."""

    commands: tuple[type[UnitCommand], ...]
    systems: tuple[System, ...]
    """They run on each tick on which a unit has the order, after targets are chosen and before weapons fire.

    They say what it wants, by `drive_to`, `halt` and `engage`, and end the order by `finish`.
    """
    states: type[IntEnum] | None = None
    """The values of `order_state`, if there are several."""
    drives: bool = False
    """Whether it begins with a drive to its goal."""
    engagement: Engagement = Engagement.IN_RANGE
