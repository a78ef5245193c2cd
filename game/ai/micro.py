"""Handles each unit in a fight: pulls back the wounded, kites short ranges, and focuses the others' fire."""

import numpy as np

from game.ai.army import split_army
from game.ai.turn import Turn, place, towards
from game.geometry.arrays import Floats, Ints
from game.geometry.exact import lengths
from game.sim.commands import Attack, AttackMove, Move
from game.sim.state.entities import Order

MAX_UNITS = 120
MAX_MOVES, MAX_TARGETS = 6, 4
WOUNDED = 0.35
MELEE = 3
"""A weapon with no more range takes whatever it can reach."""
STEP = 6.0
"""The metres that a unit gives way."""
VOLLEY_SECONDS = 1.5
"""A target gets the fire that would destroy it in this time."""
LEAST_VOLLEY = 3
"""Fewer units than this choose as well by themselves, and lose no time in changing targets."""


def micromanage(turn: Turn) -> None:
    enemies = turn.armed_enemies[~turn.seen.remembered[turn.armed_enemies]]
    units = turn.close_to(turn.of(turn.roles.fighter, np.concatenate(split_army(turn))), enemies, 18)[
        :MAX_UNITS
    ]
    # Those that are on their way back are left alone until they are nearly there.
    units = units[
        (turn.orders[units] != Order.MOVE.value)
        | (lengths(turn.seen.order_goal[units] - turn.at[units]) < STEP / 2)
    ]
    if not len(enemies := turn.close_to(enemies, units, 18)[:MAX_UNITS]):
        return
    distances = lengths(turn.at[units, None] - turn.at[enemies])
    _give_way(turn, units, enemies, distances)
    staying = turn.orders[units] != Order.MOVE.value
    _focus_fire(turn, units[staying], enemies, distances[staying])


def _give_way(turn: Turn, units: Ints, enemies: Ints, distances: Floats) -> None:
    stats, own, theirs = turn.stats, turn.kind[units], turn.kind[enemies]
    margins = distances - stats.radius[own, None] - stats.range[theirs]
    margins = np.where(turn.roles.hits[theirs][:, own].T, margins, np.inf)
    nearest = margins.argmin(axis=1)
    margin, chaser = margins.min(axis=1), theirs[nearest]
    outranges = (stats.range[own] > stats.range[chaser] + 2.5) & turn.roles.hits[own, chaser]
    kiting = outranges & turn.roles.fires_moving[own] & (stats.speed[own] > 0.85 * stats.speed[chaser])
    health = turn.health_left(units)
    # It steps back only if a fitter friend is there to take the fire, and it can get out of range.
    wounded = (health < WOUNDED) & (stats.range[own] > MELEE) & (margin < 0) & (health.max() > 2 * WOUNDED)
    leaving = (kiting & (margin < 0.6 * stats.speed[chaser])) | (wounded & (margin > -STEP / 2))
    for index in np.flatnonzero(leaving)[:MAX_MOVES].tolist():
        here, enemy = turn.at[units[index]], turn.at[enemies[nearest[index]]]
        turn.order(Move, units[index : index + 1], place(towards(here, enemy, -STEP)))


def _focus_fire(turn: Turn, units: Ints, enemies: Ints, distances: Floats) -> None:
    """The enemy whose guns can be silenced soonest gets enough fire for that, and then the next."""
    stats, seen, own, theirs = turn.stats, turn.seen, turn.kind[units], turn.kind[enemies]
    gaps = distances - stats.radius[theirs]
    in_range = (gaps <= stats.range[own, None]) & (gaps >= stats.min_range[own, None])
    rates = turn.roles.fire[own][:, theirs] * in_range
    # One whose target has slipped out of range must not run after it.
    current = (seen.order_target[units, None] == seen.id[enemies]) & (
        turn.orders[units, None] == Order.ATTACK.value
    )
    chasing = (turn.orders[units] == Order.ATTACK.value) & ~rates.any(axis=1)
    turn.order(AttackMove, units[chasing], place(turn.middle(enemies)))
    # A blast does best where it falls by itself. No weapon is taken off what it suits much better.
    rates *= ((stats.splash[own] == 0) & (stats.range[own] > MELEE))[:, None]
    rates *= rates >= 0.75 * rates.max(axis=1, keepdims=True, initial=0)
    life = np.maximum(seen.health[enemies].astype(float) + seen.shield[enemies], 1)
    menace = (turn.roles.fire[theirs][:, own].sum(axis=1) + 1) * (1 + current.any(axis=0))
    for _ in range(MAX_TARGETS):
        scores = menace * np.minimum(rates.sum(axis=0) / life, 1 / VOLLEY_SECONDS)
        scores *= (rates > 0).sum(axis=0) >= LEAST_VOLLEY
        if not scores[index := scores.argmax()]:
            return
        able = np.flatnonzero(rates[:, index])
        able = able[np.argsort(~current[able, index], kind="stable")]
        able = able[: rates[able, index].cumsum().searchsorted(life[index] / VOLLEY_SECONDS) + 1]
        if len(able) >= LEAST_VOLLEY:
            turn.order(Attack, units[able[~current[able, index]]], int(seen.id[enemies[index]]))
        rates[able], rates[:, index] = 0, 0
