"""Use: come within an ability's range, stand for its wind-up, and use it."""

import math
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from game.compiled import entry_kernel
from game.content.rules.abilities import Ability
from game.content.rules.values import MAX_WEAPONS
from game.geometry.arrays import Ints, Place
from game.geometry.exact import length
from game.sim.combat.shots import can_affect
from game.sim.combat.targeting import MARGIN
from game.sim.economy.purchases import requirement_refusal, supply
from game.sim.movement.driving import approach, halt
from game.sim.orders.base import OrderType, UnitCommand
from game.sim.orders.queue import finish, give
from game.sim.placement import place_as
from game.sim.schema import AbilityName, EntityId, Flag, MaybeLocation, onto_map
from game.sim.shapes import distance, gap_between, gap_to
from game.sim.state.effective_stats import effective_stats, stats_of
from game.sim.state.entities import Order
from game.sim.state.ids import row_of
from game.sim.state.modifiers import HULL_REACH
from game.sim.state.motion import Tactic
from game.sim.state.payloads import Activation, payload_in, range_of
from game.sim.state.time import TICKS_PER_SECOND
from game.sim.state.world import World
from game.sim.systems import System
from game.sim.tables import Tables, having
from game.sim.vision.knowledge import KnownEntity, allied, known
from game.sim.vision.sight import sides_seeing

SLACK = 1.0
"""The metres that a target may drift out of range during a wind-up."""


def ready_within(ability: Ability) -> int:
    """The ticks of cooldown left at which it can be ordered. With autocast, it may never have none left."""
    return TICKS_PER_SECOND if ability.aimed and ability.autocast else 1


@dataclass(frozen=True)
class AbilityCommand(UnitCommand):
    ability: AbilityName

    role, unable = "uses_abilities", "None of those has that ability."

    def crew(self, world: World) -> Ints:
        rows = super().crew(world)
        slots, usable = (
            self.slots(world, rows),
            effective_stats(world).records["usable"][world.entities.stats_row[rows]],
        )
        return rows.compress((slots >= 0) & (usable >> slots.clip(0) & 1 > 0))

    def slots(self, world: World, rows: Ints) -> Ints:
        return np.asarray(world.stats.ability_slots(self.ability)[world.entities.kind[rows]])


@dataclass(frozen=True)
class SetAutocast(AbilityCommand):
    """Say whether units use an ability by themselves."""

    on: Flag

    def refusal(self, world: World) -> str | None:
        ability = world.rules.abilities[self.ability]
        return super().refusal(world) if ability.autocast else f"{ability.title} is never used by itself."

    def execute(self, world: World) -> None:
        rows, off = self.crew(world), world.entities.autocast_off
        bits = (1 << self.slots(world, rows)).astype(np.uint8)
        off[rows] = off[rows] & ~bits if self.on else off[rows] | bits


@dataclass(frozen=True)
class Use(AbilityCommand):
    """Have each unit that is ready use an ability: on a `target`, `at` a point, or on itself."""

    target: EntityId = 0
    at: MaybeLocation = None
    queued: Flag = False

    order = Order.USE

    def refusal(self, world: World) -> str | None:
        ability = world.rules.abilities[self.ability]
        if not ability.ordered:
            return f"{ability.title} happens by itself."
        if reason := super().refusal(world) or requirement_refusal(world, self.player, ability):
            return reason
        if not len(rows := self._ready(world)):
            rows = self.crew(world)
            ticks = world.entities.ability_ready[rows, self.slots(world, rows)].min() - world.tick
            wait = (
                f"is ready in {math.ceil(ticks / TICKS_PER_SECOND)} s"
                if ticks > 0
                else "can't be used just now"
            )
            return f"{ability.title} {wait}."
        return (
            self._aim_refusal(world, ability, rows)
            if ability.aimed
            else self._change_refusal(world, ability, rows)
        )

    def execute(self, world: World) -> None:
        entities, ability, rows = world.entities, world.rules.abilities[self.ability], self._ready(world)
        slots = self.slots(world, rows)
        if ability.aimed or ability.windup or self.queued:
            goal = self._aim(world) if ability.aimed else entities.position[rows]
            target = self.target if ability.use == "unit" else 0
            give(world, rows, self.order, goal, self.queued, target=target, ability=slots)
        else:
            entities.casting[rows] |= (1 << slots).astype(np.uint8)

    def _ready(self, world: World) -> Ints:
        """Those of the crew that can use it now. A queued order waits for its cooldown."""
        entities, rows = world.entities, self.crew(world)
        slots, stunned = (
            self.slots(world, rows),
            effective_stats(world).records["stunned"][entities.stats_row[rows]],
        )
        ready = (
            entities.ability_ready[rows, slots]
            <= world.tick + ready_within(world.rules.abilities[self.ability])
        ) & (entities.casting[rows] >> slots & 1 == 0)
        return rows.compress(ready & ~stunned | self.queued)

    def _aim(self, world: World) -> Place:
        target = known(world, self.player, self.target)
        x, y = target.position if target else onto_map(world, self.at).tolist()
        return x, y

    def _aim_refusal(self, world: World, ability: Ability, rows: Ints) -> str | None:
        entities, stats, target = world.entities, world.stats, known(world, self.player, self.target)
        if self.target and not target:
            return "There is no such target in sight."
        if not target and (ability.use == "unit" or self.at is None):
            return f"{ability.title} needs a {'target' if ability.use == 'unit' else 'place'}."
        if (
            target
            and ability.use == "unit"
            and (reason := self._target_refusal(world, ability, rows[0], target))
        ):
            return reason
        if not stats.drives[entities.kind[rows]].any():
            offsets = (entities.position[rows] - self._aim(world)).tolist()
            on_unit = target and ability.use == "unit"
            gaps = [
                gap_to(east, north, stats.records[target.kind]) if target and on_unit else length(east, north)
                for east, north in offsets
            ]
            if (
                np.array(gaps) > np.maximum(ability.range, stats.radius[entities.kind[rows]] + HULL_REACH)
            ).all():
                return "It is out of range."
        return None

    def _target_refusal(self, world: World, ability: Ability, row: int, target: KnownEntity) -> str | None:
        stats, kind, friendly = (
            world.stats,
            world.entities.kind[row],
            allied(world, self.player, target.player),
        )
        if ability.affected in ("enemies", "friends") and friendly != (ability.affected == "friends"):
            return f"{ability.title} is only for {ability.affected}."
        payload = stats.ability_payloads(self.ability)[kind]
        unfit = target.row is not None and (
            world.entities.blueprint[target.row] or world.entities.carrier[target.row]
        )
        if unfit or not stats.multiples[payload, target.kind]:
            return f"{ability.title} can't be used on {world.rules.kind_at(target.kind).title}."
        return None

    def _change_refusal(self, world: World, ability: Ability, rows: Ints) -> str | None:
        """Why its users can't turn into the kind that it names."""
        if ability.user_becomes is None:
            return None
        kind = world.rules.index(ability.user_becomes)
        entities, (used, queued, cap) = world.entities, supply(world, self.player)
        if (more := _extra_supply(world, rows, kind)) > 0:
            busy = np.flatnonzero((entities.player == self.player) & (entities.order == Order.USE))
            if used + queued + more + _supply_to_come(world, np.setdiff1d(busy, rows)) > cap:
                return "Not enough supply."
        if not self.queued and not place_as(world, rows, np.full(len(rows), kind), self.player)[1].any():
            return f"There is no room for {world.rules.kind_at(kind).title} here."
        return None


def _extra_supply(world: World, rows: Ints, kind: int) -> int:
    entities, needs = world.entities, world.stats.supply
    return int(((needs[kind] - needs[entities.kind[rows]]) * ~entities.free_of_supply[rows]).sum())


def _supply_to_come(world: World, rows: Ints) -> int:
    """What some units that are using abilities will take, by becoming other kinds."""
    kinds, slots, total = world.entities.kind[rows], world.entities.order_ability[rows], 0
    for old, slot in set(zip(kinds.tolist(), slots.tolist(), strict=True)):
        if name := world.rules.abilities[world.stats.abilities[old][slot]].user_becomes:
            users = rows[(kinds == old) & (slots == slot)]
            total += max(_extra_supply(world, users, world.rules.index(name)), 0)
    return total


class State(IntEnum):
    APPROACHING = 0
    WINDING_UP = 1


@entry_kernel
def _step(tables: Tables) -> None:
    for row in tables.by_order[having(tables, Order.USE)]:
        unit = tables.entities[row]
        own, slot, side = stats_of(tables.stats, unit), unit.order_ability, tables.players[unit.player].side
        payload = payload_in(own, MAX_WEAPONS + slot)
        ability, gap, extent = tables.payloads[payload], 0.0, 0.0
        if ability.activation == Activation.POINT:
            gap = distance(unit.position, unit.order_goal)
        elif ability.activation == Activation.UNIT:
            found = row_of(tables.id_index, unit.order_target)
            target, gap = tables.entities[found], math.inf
            if found >= 0 and target.seen_by & side and can_affect(tables, payload, unit.player, target):
                theirs = stats_of(tables.stats, target)
                unit.order_goal, gap, extent = (
                    target.position,
                    gap_between(unit, target, theirs),
                    theirs.radius,
                )
            elif sides_seeing(tables.fog, unit.order_goal, 0) & side:
                finish(unit)
                continue
        winding, reach = unit.order_state == State.WINDING_UP, range_of(own, ability)
        if gap > reach + SLACK * winding:
            unit.order_state, unit.tactic, unit.windup_end = State.APPROACHING, Tactic.NONE, 0
            if not (
                own.drives
                and approach(unit, unit.order_goal, extent + reach - MARGIN if gap < math.inf else 0.0)
            ):
                finish(unit)
            continue
        halt(unit)
        unit.tactic = Tactic.STAND
        if not winding and tables.tick >= unit.ability_ready[slot]:
            unit.order_state, unit.windup_end, winding = (
                State.WINDING_UP,
                tables.tick + ability.windup_ticks,
                True,
            )
        if winding and tables.tick >= unit.windup_end:
            unit.casting |= 1 << slot
            finish(unit)


TYPE = OrderType((Use, SetAutocast), (System(_step),), State)
