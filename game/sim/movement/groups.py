"""Units that were sent together. They trade places on the way, so that the first there go farthest in."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Records
from game.sim.state.motion import Plan, Tactic
from game.sim.state.world import World

TICKS_BETWEEN_TRADES = 4
OFFERS = 12
MIN_GAIN = 0.5
"""In square metres. Without it, units would trade for ever over nothing."""


def form_group(world: World, rows: Ints, places: Floats) -> None:
    """Make a group of some units. Each belongs to it for as long as its place is its goal."""
    entities = world.entities
    entities.group[rows], entities.place[rows] = world.tick << 32 | int(entities.id[rows[0]]), places


def trade_places(entities: Records, movers: Ints, tick: int) -> None:
    if tick % TICKS_BETWEEN_TRADES == 0:
        rows, classes = _members(entities, movers)
        if len(rows) > 1:
            order = classes.argsort(kind="stable")
            _trade(entities, rows[order], classes[order], tick)


@kernel
def _members(entities: Records, movers: Ints) -> tuple[Ints, Ints]:
    """The rows that are driving to their places, and a number that is equal for those that may trade."""
    rows, classes, count = np.empty(len(movers), np.int64), np.empty(len(movers), np.int64), 0
    for row in movers:
        unit = entities[row]
        under_way = unit.driving and unit.tactic == Tactic.NONE and unit.plan != Plan.NONE
        if under_way and unit.goal.x == unit.place.x and unit.goal.y == unit.place.y:
            rows[count], classes[count] = row, unit.group * 1021 + unit.kind
            count += 1
    return rows[:count], classes[:count]


@kernel
def _trade(entities: Records, rows: Ints, classes: Ints, tick: int) -> None:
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
        pick = (tick // TICKS_BETWEEN_TRADES + index * 7919) % size
        for _ in range(offers):
            pick = pick + stride if pick + stride < size else pick + stride - size
            other = entities[rows[start + pick]]
            gain = (other.position.x - unit.position.x) * (unit.goal.x - other.goal.x)
            gain += (other.position.y - unit.position.y) * (unit.goal.y - other.goal.y)
            if gain > most:
                best, most = rows[start + pick], gain
        if best >= 0:
            other = entities[best]
            unit.goal, other.goal = other.place, unit.place
            unit.place, other.place = unit.goal, other.goal
            unit.routed_to, other.routed_to = unit.goal, other.goal
            unit.plan = other.plan = Plan.STALE
