"""Meets attacks on its own and its allies' buildings, and otherwise musters the reserve."""

import numpy as np

from game.ai.army import recall_wave, split_army
from game.ai.muster import muster
from game.ai.turn import DANGER_RANGE, Turn, away, place, towards
from game.geometry.arrays import Floats, Ints
from game.geometry.exact import lengths
from game.sim.commands import AttackMove, Move
from game.sim.state.entities import Order

OVERWHELMING = 3
"""It sends no more than this many times the attackers' worth, so that a raid can't draw the army away."""
GIVE_GROUND, LAST_STAND = 0.7, 24
"""The odds at which it falls back, and the metres from home within which it fights at any."""


def defend(turn: Turn) -> None:
    wave, reserve = split_army(turn)
    threats = turn.threats if len(turn.threats) else _threats_to_allies(turn)
    if not len(threats):
        muster(turn, reserve)
        return
    if len(turn.threats) and _needs_the_wave(turn, wave, reserve):
        recall_wave(turn)
        reserve = np.concatenate([wave, reserve])
    for _ in range(2):
        if len(threats) and len(reserve):
            danger = turn.at[turn.nearest_to_base(threats)]
            there = away(turn.at[threats], danger) < 25
            if turn.plan.micro and _give_ground(turn, reserve, threats[there], danger):
                return
            reserve, threats = _meet(turn, reserve, threats[there], danger), threats[~there]


def _needs_the_wave(turn: Turn, wave: Ints, reserve: Ints) -> bool:
    if not len(wave) or turn.memory.wave_goal is None:
        return False
    outmatched = turn.strength(turn.threats) > max(turn.strength(reserve), turn.strength(wave) / 3)
    # A wave that is already at the enemy's gate does more good there.
    return bool(outmatched and lengths(turn.middle(wave) - turn.memory.wave_goal) > DANGER_RANGE + 10)


def _give_ground(turn: Turn, reserve: Ints, attackers: Ints, danger: Floats) -> bool:
    """Whether it waits at home for more, rather than feed its army to a stronger one a few at a time."""
    turrets = turn.near(turn.of(turn.roles.turret, turn.finished), danger, DANGER_RANGE)
    if (
        away(danger, turn.home) < LAST_STAND
        or turn.odds(np.append(reserve, turrets), attackers) > GIVE_GROUND
    ):
        return False
    refuge = towards(turn.home, danger, 6)
    bound_there = away(turn.seen.order_goal[reserve], refuge) < 12
    turn.order(Move, reserve[(away(turn.at[reserve], refuge) > 12) & ~bound_there], place(refuge))
    return True


def _meet(turn: Turn, reserve: Ints, attackers: Ints, danger: Floats) -> Ints:
    """Sends the nearest that can harm them, and returns the rest."""
    able = turn.roles.hits[:, turn.kind[attackers]].any(axis=1) | ~turn.roles.fighter
    distances = np.where(able[turn.kind[reserve]], away(turn.at[reserve], danger), np.inf)
    order = np.argsort(distances, kind="stable")
    worth = turn.roles.worth[turn.kind[reserve[order]]]
    going = (worth.cumsum() - worth < OVERWHELMING * turn.strength(attackers)) & (distances[order] < np.inf)
    rows = reserve[order[going]]
    astray = away(turn.seen.order_goal[rows], danger) > 10
    free = (turn.orders[rows] == Order.NONE.value) | ((turn.orders[rows] == Order.ATTACK_MOVE.value) & astray)
    turn.order(AttackMove, rows[free & (distances[order[going]] > 4)], place(danger))
    return np.asarray(reserve[order[~going]])


def _threats_to_allies(turn: Turn) -> Ints:
    if turn.allied.sum() == 1:
        return turn.threats
    buildings = np.flatnonzero(turn.allied[turn.seen.player] & turn.stats.building[turn.kind])
    return turn.close_to(turn.of(turn.roles.fighter, turn.armed_enemies), buildings, DANGER_RANGE)
