"""Handles each unit in a fight: pulls back the wounded, kites short ranges, and focuses the others' fire."""

import numpy as np

from game.ai.army import split_army
from game.ai.turn import Turn, place, towards
from game.geometry.arrays import Floats, Ints, Mask
from game.geometry.exact import lengths
from game.sim.commands import Attack, AttackMove, Move
from game.sim.state.entities import Order

MAX_UNITS = 120
MAX_MOVES, MAX_TARGETS = 6, 5
WOUNDED = 0.35
STEP = 4.0
"""The metres that a unit gives way."""


def micromanage(turn: Turn) -> None:
    foes = turn.foes[~turn.seen.remembered[turn.foes]]
    if not len(foes):
        return
    units = turn.close_to(turn.of(turn.roles.fighter, np.concatenate(split_army(turn))), foes, 18)[:MAX_UNITS]
    units = units[turn.orders[units] != Order.MOVE.value]
    if not len(foes := turn.close_to(foes, units, 18)[:MAX_UNITS]):
        return
    distances = lengths(turn.at[units, None] - turn.at[foes])
    leaving = _give_way(turn, units, foes, distances)
    _focus_fire(turn, units[~leaving], foes, distances[~leaving])


def _give_way(turn: Turn, units: Ints, foes: Ints, distances: Floats) -> Mask:
    """Returns which of the units it has sent back."""
    stats, own, theirs = turn.stats, turn.kind[units], turn.kind[foes]
    margins = distances - stats.radius[own, None] - stats.range[theirs]
    margins = np.where(turn.roles.hits[theirs][:, own].T, margins, np.inf)
    nearest = margins.argmin(axis=1)
    margin, chaser = margins.min(axis=1), theirs[nearest]
    outranges = (stats.range[own] > stats.range[chaser] + 2.5) & turn.roles.hits[own, chaser]
    kiting = outranges & turn.roles.fires_moving[own] & (stats.speed[own] > 0.85 * stats.speed[chaser])
    health = turn.health_left(units)
    # It steps back only if a fitter friend is there to take the fire.
    wounded = (health < WOUNDED) & (stats.range[own] > 3) & (margin < 0) & (health.max() > 2 * WOUNDED)
    leaving = (kiting & (margin < 1.5)) | (wounded & (stats.range[chaser] < stats.range[own] + 3))
    leaving &= leaving.cumsum() <= MAX_MOVES
    for index in np.flatnonzero(leaving).tolist():
        here, enemy = turn.at[units[index]], turn.at[foes[nearest[index]]]
        turn.order(Move, units[index : index + 1], place(towards(here, enemy, -STEP)))
    return np.asarray(leaving)


def _focus_fire(turn: Turn, units: Ints, foes: Ints, distances: Floats) -> None:
    """Whatever is worth the most for the shots that it takes gets just enough of them."""
    stats, seen, own, theirs = turn.stats, turn.seen, turn.kind[units], turn.kind[foes]
    gaps = distances - stats.radius[theirs]
    rates = turn.roles.fire[own][:, theirs]
    rates = rates * ((gaps <= stats.range[own, None]) & (gaps >= stats.min_range[own, None]))
    life = seen.health[foes].astype(float) + seen.shield[foes]
    # No unit is taken off a target that suits its weapon much better.
    rates *= rates >= 0.7 * rates.max(axis=1, keepdims=True, initial=0)
    free = np.ones(len(units), bool)
    urgency = turn.roles.worth[theirs] / np.maximum(life, 1) * (rates > 0).any(axis=0)
    for index in np.argsort(-urgency, kind="stable")[:MAX_TARGETS].tolist():
        able = np.flatnonzero(free & (rates[:, index] > 0))
        able = able[: rates[able, index].cumsum().searchsorted(life[index]) + 1]
        free[able], target = False, int(seen.id[foes[index]])
        turn.order(Attack, units[able][seen.order_target[units[able]] != target], target)
    # One whose target has slipped out of range must not run after it.
    chasing = turn.doing(Order.ATTACK, units[free & ~rates.any(axis=1)])
    turn.order(AttackMove, chasing, place(turn.middle(foes)))
