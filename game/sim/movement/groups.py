"""Units that were sent together. They trade places on the way, so that the first there go farthest in."""

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats, Ints, Record, Records, Rows
from game.geometry.exact import lengths
from game.sim.movement.driving import has_a_long_route
from game.sim.navigation.lattice import width_of
from game.sim.state.entities import EntityRecords
from game.sim.state.motion import Plan, Tactic
from game.sim.state.world import World

TICKS_BETWEEN_TRADES = 4
TICKS_BETWEEN_SWEEPS = 100
OFFERS = 12
MIN_GAIN = 0.5
"""In square metres. Without it, units would trade for ever over nothing."""


def form_group(world: World, rows: Ints, places: Floats, ranked: bool) -> int:
    """Returns the id of a new group for some units that are bound for `places`; 0 for a lone one."""
    if len(rows) < 2:
        return 0
    kinds, stats = world.entities.kind[rows], world.stats
    mixed = np.ptp(stats.speed[kinds]) > 0 or np.ptp(stats.range[kinds]) > 0
    world.clock.groups_formed[0] += 1
    group, goal = int(world.clock.groups_formed[0]), places[lengths(places - places.mean(axis=0)).argmin()]
    medium = stats.medium[kinds].min()
    width = width_of(stats.radius[kinds[stats.medium[kinds] == medium]].max())
    world.groups.add(1, id=group, goal=goal, medium=medium, width=width, paced=ranked and mixed)
    return group


def forget_empty_groups(world: World) -> None:
    members = np.concatenate([world.entities.group, world.queued_orders.group])
    world.groups.drop(~np.isin(world.groups.id, members))


@kernel
def is_bound_for_its_place(unit: Record) -> bool:
    """Whether it is driving to its place in a group's formation, and not off on some errand."""
    at_its_place = unit.goal.x == unit.order_goal.x and unit.goal.y == unit.order_goal.y
    return bool(unit.group != 0 and unit.order_target == 0 and at_its_place and unit.tactic != Tactic.CHASE)


def trade_places(entities: Records, movers: Ints, tick: int) -> None:
    rows, classes = _members(entities, movers)
    if len(rows) > 1:
        order = classes.argsort(kind="stable")
        _trade(entities, rows[order], classes[order], tick)


@entry_kernel
def _members(entities: EntityRecords, movers: Rows) -> tuple[Ints, Ints]:
    """The rows that are driving to their places, and a number that is equal for those that may trade."""
    rows, classes, count = np.empty(len(movers), np.int64), np.empty(len(movers), np.int64), 0
    for row in movers:
        unit = entities[row]
        under_way = unit.driving and unit.tactic == Tactic.NONE and unit.plan != Plan.NONE
        if under_way and is_bound_for_its_place(unit):
            rows[count], classes[count] = row, np.int64(unit.group) * 1021 + unit.kind
            count += 1
    return rows[:count], classes[:count]


@entry_kernel
def _trade(entities: EntityRecords, rows: Rows, classes: Rows, tick: int) -> None:
    """A trade that lessens the squares of two ways uncrosses them, and sends the leader farther."""
    start = end = 0
    for index in range(len(rows)):
        if index == end:
            start = index
            while end < len(rows) and classes[end] == classes[start]:
                end += 1
        unit, size = entities[rows[index]], end - start
        if unit.waypoints != 1:
            continue
        best, most, offers = -1, MIN_GAIN, min(OFFERS, size)
        stride = size // offers
        pick = (tick // TICKS_BETWEEN_TRADES + (index - start) * 7919) % size
        for _ in range(offers):
            pick = pick + stride if pick + stride < size else pick + stride - size
            other = entities[rows[start + pick]]
            gain = (other.position.x - unit.position.x) * (unit.goal.x - other.goal.x)
            gain += (other.position.y - unit.position.y) * (unit.goal.y - other.goal.y)
            if gain > most:
                best, most = rows[start + pick], gain
        if best >= 0:
            other = entities[best]
            unit.goal, other.goal = other.order_goal, unit.order_goal
            unit.order_goal, other.order_goal = unit.goal, other.goal
            unit.routed_to, other.routed_to = unit.goal, other.goal
            # A long route is still good for most of its way.
            keeps_it = has_a_long_route(other) and other.plan != Plan.STALE
            unit.plan, other.plan = Plan.STALE, Plan.PARTIAL if keeps_it else Plan.STALE
