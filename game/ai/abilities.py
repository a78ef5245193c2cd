"""Orders each ability that isn't used by itself, wherever its effects are worth more than its price."""

import numpy as np

from game.ai.effect_worth import WOUNDED, Appraisal
from game.ai.scouting import enemy_direction
from game.ai.turn import Turn, away, gaps, place, towards
from game.geometry.arrays import Floats, Ints
from game.geometry.exact import dots, lengths
from game.sim.commands import Use
from game.sim.state.entities import Order

MAX_USERS, MAX_AIMS = 24, 64
"""Of one ability on one turn."""
FIGHTING_RANGE, REVIEW_SECONDS = 15, 6
"""Those this near to an armed enemy are looked at on every turn, and the rest this often."""
MAX_PLANTED = 6
LEAST_SHARE = 0.03
"""Of the user's price. An effect on itself that is worth less can wait."""


def use_abilities(turn: Turn) -> None:
    if not turn.plan.tactical:
        return
    stats = turn.stats
    rows = turn.of(stats.uses_abilities & ~turn.roles.miner)
    if hurried := turn.waiting("abilities"):
        rows = turn.close_to(rows, turn.armed_enemies, FIGHTING_RANGE)
    else:
        turn.postpone("abilities", REVIEW_SECONDS)
    peaceful = turn.seen.remembered[turn.enemies].all()
    kinds = sorted(set(turn.kind[rows].tolist()))
    for name in dict.fromkeys(name for kind in kinds for name in stats.abilities[kind]):
        appraisal = turn.roles.appraisals[name]
        ability = appraisal.ability
        if not ability.ordered or ability.autocast or ability.user_becomes:
            continue
        at_leisure = appraisal.plants is not None or appraisal.reveals or appraisal.credits > ability.cost
        can_wait = at_leisure or appraisal.needs_stillness
        if hurried if can_wait else peaceful and not appraisal.heals:
            continue
        if turn.waiting(name) or ability.cost > turn.credits or not len(users := ready_users(turn, name)):
            continue
        users = users[:MAX_USERS]
        if ability.affected != "self" and ability.touches_entities:
            _use_on_others(turn, name, appraisal, users)
        elif at_leisure:
            _use_at_leisure(turn, name, appraisal, turn.idle(users))
        elif appraisal.teleports:
            _leap(turn, name, appraisal, users)
        else:
            _use_on_itself(turn, name, appraisal, users)


def ready_users(turn: Turn, name: str) -> Ints:
    seen, slots = turn.seen, turn.stats.ability_slots(name)
    usable = turn.stats.upgraded(turn.view.upgrades)["usable"]
    rows = turn.of((slots >= 0) & (usable >> slots.clip(0) & 1 > 0))
    ready = seen.ability_ready[rows, slots[turn.kind[rows]]] <= turn.view.tick
    return rows.compress(ready & (seen.progress[rows] >= 1) & (turn.orders[rows] != Order.USE.value))


def _use(turn: Turn, name: str, rows: Ints, target: int = 0, at: Floats | None = None) -> None:
    if not len(rows):
        return
    ability, units = turn.roles.appraisals[name].ability, tuple(turn.seen.id[rows].tolist())
    if not turn.give(Use(turn.seat.player, units, name, target, None if at is None else place(at))):
        turn.postpone(name, 8)
        return
    turn.credits -= ability.cost * len(rows)
    if ability.aimed or ability.windup:
        turn.orders[rows] = Order.USE.value


def _use_on_others(turn: Turn, name: str, appraisal: Appraisal, users: Ints) -> None:
    """The one user and the one aim that gain the most."""
    ability, seen, prices = appraisal.ability, turn.seen, turn.roles.price
    hostile = turn.hostile[seen.player]
    sides = {"enemies": hostile, "friends": ~hostile}.get(ability.affected, True)
    rows: Ints = np.flatnonzero(appraisal.reaches[turn.kind] & sides & (seen.player > 0) & ~seen.blueprint)
    rows = turn.close_to(rows, users, ability.range + ability.radius + 3)
    if not len(rows):
        return
    rows = rows[:: 1 + len(rows) // (4 * MAX_AIMS)]
    fighting = gaps(turn.at[rows], turn.at[turn.armed_enemies]) < 14
    gains = appraisal.target.gains(seen, rows, prices[turn.kind[rows]], fighting) * (1 - 2 * hostile[rows])
    gains += 2 * appraisal.target.captured * hostile[rows] * prices[turn.kind[rows]]
    # What is quick has moved on by the time that a slow blow lands.
    gains /= 1 + (gains > 0) * ability.windup * turn.stats.speed[turn.kind[rows]] / 30
    aims = rows[np.argsort(-gains, kind="stable")[:MAX_AIMS]] if ability.aimed else users
    touched = lengths(turn.at[aims, None] - turn.at[rows]) <= ability.radius + 0.3
    worth = dots(touched, gains) + appraisal.credits + appraisal.summons
    distances = lengths(turn.at[aims, None] - turn.at[users])
    worth[distances.min(axis=1) > ability.range + 3] = 0
    best = int(worth.argmax())
    user = users[distances[best].argmin(keepdims=True)]
    worth[best] += appraisal.user.gains(seen, user, prices[turn.kind[user]], True)[0]
    # One that takes long to come back is kept for a good chance.
    if worth[best] > 1.3 * ability.cost + turn.roles.unit_price * min(ability.cooldown, 120) / 100:
        target = int(seen.id[aims[best]]) if ability.use == "unit" else 0
        _use(turn, name, user, target, turn.at[aims[best]] if ability.use == "point" else None)


def _use_on_itself(turn: Turn, name: str, appraisal: Appraisal, users: Ints) -> None:
    ability, changes = appraisal.ability, appraisal.user
    if appraisal.needs_stillness:
        users = turn.idle(users[turn.seen.serial[users] > turn.memory.wave_last_id])
    prices, reach = turn.roles.price[turn.kind[users]], turn.stats.range[turn.kind[users]]
    room = gaps(turn.at[users], turn.at[turn.armed_enemies])
    fighting = room < np.maximum(reach, 6) + 2
    if appraisal.needs_stillness:
        # It is taken up beforehand, by those who are waiting for the enemy anyway.
        users, prices, fighting = users[~fighting], prices[~fighting], np.ones((~fighting).sum(), bool)
        room, reach = np.full(len(users), np.inf), 0 * prices
    worth = changes.gains(turn.seen, users, prices, fighting & (changes.offence > 0 or room < np.inf))
    hurrying = (room < FIGHTING_RANGE) & ((room > reach + 2) | (turn.orders[users] == Order.MOVE.value))
    worth += appraisal.summons * fighting + max(changes.pace, 0) * prices * hurrying
    chosen = users[worth > ability.cost + LEAST_SHARE * prices]
    chosen = chosen[: int(turn.credits // ability.cost)] if ability.cost else chosen
    if ability.aimed and len(chosen):
        _use(
            turn, name, chosen[:1], int(turn.seen.id[chosen[0]]) * (ability.use == "unit"), turn.at[chosen[0]]
        )
    else:
        _use(turn, name, chosen)


def _leap(turn: Turn, name: str, appraisal: Appraisal, users: Ints) -> None:
    """Out of a fight when wounded, and else onto the dearest enemy that is out of its weapon's range."""
    reach = appraisal.ability.range
    for user in turn.close_to(users, turn.armed_enemies, reach + 2)[:3, None]:
        here, kind = turn.at[user[0]], turn.kind[user[0]]
        prey = turn.near(turn.of(turn.roles.hits[kind] & turn.stats.mobile, turn.enemies), here, reach)
        if turn.health_left(user)[0] < WOUNDED / 2:
            _use(turn, name, user, at=towards(here, turn.home, 0.9 * min(reach, 30)))
        elif len(prey) and away(turn.at[prey], here).min() > turn.stats.range[kind] + 2:
            _use(turn, name, user, at=turn.at[prey[turn.roles.price[turn.kind[prey]].argmax()]])


def _use_at_leisure(turn: Turn, name: str, appraisal: Appraisal, users: Ints) -> None:
    """Credits at once, a look at the enemy's base, or a trap just ahead of where the user waits."""
    ability = appraisal.ability
    if not len(users) or (appraisal.plants is not None and turn.counts[appraisal.plants] >= MAX_PLANTED):
        return
    here, enemy = turn.at[users[0]], enemy_direction(turn)
    if appraisal.reveals:
        enemy = enemy + turn.scatter(8)
    at = towards(here, enemy, min(ability.range, float(lengths(enemy - here)))) if ability.aimed else None
    if appraisal.credits > ability.cost or ability.cost < turn.credits / 4:
        _use(turn, name, users[:1], at=at)
