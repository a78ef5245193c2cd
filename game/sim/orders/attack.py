"""Attack: get a named enemy in range, and keep it there until it is dead or lost."""

import math
from enum import IntEnum

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Ints, Record
from game.geometry.exact import direction
from game.sim.combat.shots import weapon_against
from game.sim.combat.targeting import MARGIN, back_off, can_charge, ranges_against
from game.sim.movement.driving import approach, drive_to
from game.sim.orders.base import OrderType, TargetOrder
from game.sim.orders.queue import finish
from game.sim.shapes import gap_between, gap_to
from game.sim.state.effective_stats import effective_stats, stats_of
from game.sim.state.entities import Engagement, Order
from game.sim.state.ids import row_of
from game.sim.state.motion import Tactic
from game.sim.state.world import World
from game.sim.systems import System
from game.sim.tables import Tables, having, layer_of
from game.sim.vision.knowledge import KnownEntity, allied
from game.sim.vision.sight import sides_seeing

LONGEST_CHARGE = 10.0
"""The metres that it drives straight at its target. From farther off, it takes a route."""
SEARCH_REACH = 3.0
WAYS_OUT = 8
"""The directions that a cornered unit tries, to get its target outside its minimum range."""


class Attack(TargetOrder):
    """Fight `target` until it is destroyed or lost from sight."""

    order, role, unable = Order.ATTACK, "armed", "None of those has a weapon."

    def target_refusal(self, world: World, target: KnownEntity) -> str | None:
        stats, rows, kind = world.stats, self.crew_for(world, target), world.rules.kind_at(target.kind)
        kinds = world.entities.kind[rows]
        if allied(world, self.player, target.player):
            return "You can't attack your own side."
        if kind.neutral:
            return f"{kind.title} can't be attacked."
        if not len(rows):
            return f"None of those can harm {kind.title}."
        if not stats.mobile[kinds].any():
            offsets = (world.entities.position[rows] - target.position).tolist()
            gaps = np.array([gap_to(east, north, stats.records[target.kind]) for east, north in offsets])
            if not (
                (stats.min_range[kinds] <= gaps)
                & (gaps <= effective_stats(world).records["range"][world.entities.stats_row[rows]])
            ).any():
                return "It is out of range."
        return None

    def crew_for(self, world: World, target: KnownEntity) -> Ints:
        rows = super().crew_for(world, target)
        return rows.compress(world.stats.versus[world.entities.kind[rows], target.kind] > 0)


class State(IntEnum):
    STARTING = 0
    APPROACHING = 1
    FIGHTING = 2
    ESCAPING = 3
    """Driving out of a corner, where its target is too near to be hit."""
    SEARCHING = 4
    """Driving to where its target was last seen."""


@entry_kernel
def _step(tables: Tables) -> None:
    for row in tables.by_order[having(tables, Order.ATTACK)]:
        unit = tables.entities[row]
        own, found = stats_of(tables.stats, unit), row_of(tables.id_index, unit.order_target)
        target = tables.entities[found]
        seen = found >= 0 and target.seen_by & tables.players[unit.player].side
        if found >= 0 and not seen and unit.scripted and own.mobile:
            unit.order_goal, unit.tactic = target.position, Tactic.NONE
            going_on = _approach(unit, target.position, 0.0)
        elif not seen:
            going_on = own.mobile and _search(tables, unit, found < 0)
        else:
            unit.order_goal = target.position
            gap = gap_between(unit, target, stats_of(tables.stats, target))
            least, most = ranges_against(tables, unit, target)
            going_on = tables.multiples[weapon_against(tables, own, target), target.kind] > 0 and (
                _pursue(tables, unit, target, gap, least, most) if own.mobile else least <= gap <= most
            )
        if not going_on:
            finish(unit)


@kernel
def _search(tables: Tables, unit: Record, dead: bool) -> bool:
    """Go to where the target was last seen, unless it was seen to die. Returns whether the order goes on."""
    unit.tactic = Tactic.NONE
    if unit.order_state == State.SEARCHING:
        return bool(unit.driving)
    watched = sides_seeing(tables.fog, unit.order_goal, 0) & tables.players[unit.player].side
    # One that was lost before the order began may be dead or alive, for all that its side knows.
    if watched if unit.order_state == State.STARTING else dead:
        return False
    unit.order_state = State.SEARCHING
    drive_to(unit, unit.order_goal.x, unit.order_goal.y, SEARCH_REACH)
    return True


@kernel
def _pursue(tables: Tables, unit: Record, target: Record, gap: float, least: float, most: float) -> bool:
    """Stand, back off or close in, by its range. Returns whether the order goes on."""
    own, extent = stats_of(tables.stats, unit), stats_of(tables.stats, target).radius
    clearance, at = tables.clearances[layer_of(tables, unit)], target.position
    slack = MARGIN if unit.tactic == Tactic.CHASE else 0.0
    unit.tactic = Tactic.NONE
    if least > 0 and gap < least + slack:
        if unit.order_state == State.ESCAPING or not can_charge(clearance, unit, target, -MARGIN, own.radius):
            return _escape(unit, at, 1.5 * extent + least + 2)
        back_off(unit, at, most)
    elif gap <= most - slack:
        unit.tactic = Tactic.STAND
    elif gap < most + LONGEST_CHARGE and can_charge(
        clearance, unit, target, max(gap - most, 0.01), own.radius
    ):
        unit.tactic, unit.chase_point = Tactic.CHASE, at
    else:
        return _approach(unit, at, extent + most - MARGIN)
    unit.failed_drives = 0
    if unit.order_state != State.APPROACHING:
        unit.order_state = State.FIGHTING
    return True


@kernel
def _approach(unit: Record, at: Record, reach: float) -> bool:
    if unit.order_state != State.APPROACHING:
        unit.order_state, unit.failed_drives = State.APPROACHING, 0
        drive_to(unit, at.x, at.y, reach)
    return approach(unit, at, reach)


@kernel
def _escape(unit: Record, at: Record, metres: float) -> bool:
    if unit.order_state != State.ESCAPING or not unit.driving:
        unit.order_state, unit.failed_drives = State.ESCAPING, unit.failed_drives + 1
        east, north = direction(math.tau * 3 * unit.failed_drives / WAYS_OUT)
        drive_to(unit, at.x + metres * east, at.y + metres * north, 0.0)
    return bool(unit.failed_drives <= WAYS_OUT)


TYPE = OrderType((Attack,), (System(_step),), State, engagement=Engagement.ORDER_TARGET)
