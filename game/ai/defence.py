"""Meets attacks on its own and its allies' buildings, and otherwise musters the reserve before its base."""

import numpy as np

from game.ai.scouting import enemy_direction
from game.ai.turn import DANGER_RANGE, Turn, away, gaps, place
from game.ai.waves import recall_wave, split_army
from game.geometry.arrays import Floats, Ints
from game.geometry.exact import lengths
from game.sim.commands import AttackMove
from game.sim.state.entities import Order

MUSTER_METRES = 20


def defend(turn: Turn) -> None:
    wave, reserve = split_army(turn)
    threats = turn.threats if len(turn.threats) else _threats_to_allies(turn)
    if not len(threats):
        _muster(turn, reserve)
        return
    danger = turn.at[turn.nearest_to_base(threats)]
    outmatched = turn.strength(turn.threats) > max(turn.strength(reserve), turn.strength(wave) / 3)
    if outmatched and len(wave) and turn.memory.wave_goal is not None:
        middle = np.median(turn.at[wave], axis=0)
        # A wave that is already at the enemy's gate does more good there.
        if lengths(middle - turn.memory.wave_goal) > DANGER_RANGE + 10:
            recall_wave(turn)
            reserve = np.concatenate([wave, reserve])
    elsewhere = turn.seen.order[reserve] != int(Order.ATTACK_MOVE)
    elsewhere |= away(turn.seen.order_goal[reserve], danger) > 10
    turn.order(AttackMove, reserve[elsewhere & (away(turn.at[reserve], danger) > 6)], place(danger))


def _threats_to_allies(turn: Turn) -> Ints:
    teams = turn.view.players.team
    allied = teams == teams[turn.seat.player]
    if allied.sum() == 1:
        return turn.threats
    buildings = np.flatnonzero(allied[turn.seen.player] & turn.stats.building[turn.kind])
    foes = turn.of(turn.roles.fighter, turn.foes)
    return foes[gaps(turn.at[foes], turn.at[buildings]) < DANGER_RANGE]


def _muster(turn: Turn, reserve: Ints) -> None:
    idle = turn.idle(reserve)
    if len(idle) and len(turn.buildings) and not turn.waiting("muster"):
        turn.postpone("muster", 5)
        point = _muster_point(turn)
        room = 6 + 1.5 * np.sqrt(len(reserve))
        turn.order(AttackMove, idle[away(turn.at[idle], point) > room], place(point))


def _muster_point(turn: Turn) -> Floats:
    """On the road to the enemy, and as far out as the middle of its outposts."""
    land = turn.land
    outposts = land.drive(turn.at[turn.buildings])
    reach = float(outposts[outposts < np.inf].max(initial=0))
    enemy = enemy_direction(turn)
    metres = min(max(MUSTER_METRES, 0.7 * reach), float(land.drive(enemy)) / 3)
    return land.way_out(land.start, enemy, metres) if land.drive(enemy) < np.inf else turn.home
