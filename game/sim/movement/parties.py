"""Lets the units of one formation trade places on the way, so that the first there go farthest in."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints
from game.sim.movement.crowd import Units
from game.sim.state.motion import Plan, Tactic
from game.sim.state.world import World

TICKS_BETWEEN_TRADES = 4
OFFERS = 12
LEAST_GAIN = 0.5
"""In square metres. Without it, units would trade for ever over nothing."""


def enrol(world: World, rows: Ints, places: Floats) -> None:
    """Make a party of some units. Each belongs to it for as long as its place is its goal."""
    entities = world.entities
    entities.party[rows], entities.place[rows] = world.tick << 32 | int(entities.id[rows[0]]), places


def trade_places(units: Units, movers: Ints, tick: int) -> None:
    if tick % TICKS_BETWEEN_TRADES == 0:
        rows, teams = _members(units, movers)
        if len(rows) > 1:
            order = teams.argsort(kind="stable")
            _trade(units, rows[order], teams[order], tick)


@kernel
def _members(units: Units, movers: Ints) -> tuple[Ints, Ints]:
    """The rows that are driving to their places, and a number that is equal for those that may trade."""
    rows, teams, count = np.empty(len(movers), np.int64), np.empty(len(movers), np.int64), 0
    for row in movers:
        placed = units.goal[row, 0] == units.place[row, 0] and units.goal[row, 1] == units.place[row, 1]
        if (
            placed
            and units.driving[row]
            and units.tactic[row] == Tactic.NONE
            and units.plan[row] != Plan.NONE
        ):
            rows[count], teams[count] = row, units.party[row] * 1021 + units.kind[row]
            count += 1
    return rows[:count], teams[:count]


@kernel
def _trade(units: Units, rows: Ints, teams: Ints, tick: int) -> None:
    """A trade that lessens the squares of two ways uncrosses them, and sends the leader farther."""
    position, goal, start, end = units.position, units.goal, 0, 0
    for index in range(len(rows)):
        if index == end:
            start = index
            while end < len(rows) and teams[end] == teams[start]:
                end += 1
        row, size = rows[index], end - start
        if units.legs[row] != 1:
            continue
        best, most, offers = -1, LEAST_GAIN, min(OFFERS, size)
        stride = size // offers
        pick = (tick // TICKS_BETWEEN_TRADES + index * 7919) % size
        for _ in range(offers):
            pick = pick + stride if pick + stride < size else pick + stride - size
            other = rows[start + pick]
            gain = (position[other, 0] - position[row, 0]) * (goal[row, 0] - goal[other, 0])
            gain += (position[other, 1] - position[row, 1]) * (goal[row, 1] - goal[other, 1])
            if gain > most:
                best, most = other, gain
        if best >= 0:
            for axis in range(2):
                own, others = goal[row, axis], goal[best, axis]
                goal[row, axis] = units.place[row, axis] = units.routed_to[row, axis] = others
                goal[best, axis] = units.place[best, axis] = units.routed_to[best, axis] = own
            units.plan[row] = units.plan[best] = Plan.STALE
