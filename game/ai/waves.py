"""Sends the army out in growing waves, keeps each together, and hunts down what is left of a beaten enemy."""

import numpy as np

from game.ai.allies import allied_target
from game.ai.army import recall_wave, size_of, split_army, wave_size
from game.ai.flanking import lead_flank
from game.ai.muster import muster_point
from game.ai.scouting import next_lookout
from game.ai.turn import DANGER_RANGE, Turn, away, place
from game.geometry.arrays import Floats, Ints
from game.sim.commands import AttackMove, Guard, Move, Stop
from game.sim.state.entities import Order

PATIENCE = 100
"""Seconds after which a wave that is overdue leaves with whatever there is."""
RETREAT_BELOW = 0.75
NUISANCE = 0.1
"""Attackers worth less than this share of the reserve don't keep it at home."""
LEAD_METRES = 7
STALL_TURNS = 6
SEARCH_PARTY = 6


def launch_wave(turn: Turn) -> None:
    plan, memory = turn.plan, turn.memory
    wave, reserve = split_army(turn)
    if not len(turn.of(~turn.roles.escort, wave)):
        wave, reserve = wave[:0], np.concatenate([wave, reserve])
        recall_wave(turn)
    if not len(turn.of(~turn.roles.escort, reserve)):
        return
    if len(turn.threats) and turn.strength(turn.threats) > NUISANCE * turn.strength(reserve):
        return
    # Behind a wave that is still standing, a small group is worth sending.
    reinforcing = plan.tactical and len(wave) > 0
    enough = min(plan.first_wave / 2, 15) if reinforcing else wave_size(turn)
    if len(turn.buildings) and not _is_time(turn, reserve, enough, reinforcing):
        return
    going = reserve[turn.roles.size[turn.kind[reserve]].cumsum() <= enough]
    if plan.tactical or not len(going) or not len(turn.buildings):
        going = reserve
    memory.wave_last_id = int(turn.seen.serial[going].max())
    memory.waves = min(memory.waves + (not reinforcing), 1000)
    memory.wave_left_at = turn.now


def _is_time(turn: Turn, reserve: Ints, enough: float, reinforcing: bool) -> bool:
    plan, memory, size = turn.plan, turn.memory, size_of(turn, reserve)
    due = memory.wave_left_at + plan.wave_gap if memory.waves else plan.first_wave_at
    can_help = not reinforcing and not turn.waiting("beaten") and size >= plan.first_wave / 4
    if can_help and allied_target(turn) is not None:
        return True
    if turn.now < due:
        return False
    strength = turn.strength(reserve)
    outnumbered = plan.tactical and not reinforcing and strength < memory.enemy_strength
    # What it has just beaten has no time to recover.
    winning = plan.tactical and size > plan.first_wave and 0 < 2 * memory.enemy_strength < strength
    full = turn.supply_used > plan.supply - 8
    return full or (not outnumbered and (size >= enough or winning or turn.now >= due + PATIENCE))


def lead_wave(turn: Turn) -> None:
    wave = split_army(turn).wave if turn.memory.wave_last_id else turn.own[:0]
    if not len(body := turn.of(~turn.roles.escort, wave)):
        return
    core, met = turn.middle(body), turn.close_to(turn.armed_enemies, body, DANGER_RANGE)
    if turn.plan.tactical and len(met) and _losing(turn, wave, met):
        turn.order(Move, wave, place(muster_point(turn)[0]))
        turn.memory.wave_left_at = turn.now
        turn.postpone("beaten", turn.plan.wave_gap)
        recall_wave(turn)
        return
    if (target := _choose_target(turn, body, core)) is None:
        _search(turn, body, core)
    elif not (turn.plan.flanks and lead_flank(turn, body, turn.at[target], met)):
        _advance(turn, body, target, together=turn.plan.tactical and not len(met))
    _escort(turn, turn.of(turn.roles.escort, wave), body, core)


def _losing(turn: Turn, wave: Ints, met: Ints) -> bool:
    if not (len(turn.worked) and turn.counts[turn.roles.factory].any()):
        return False
    engaged = turn.close_to(wave, met, 2 * DANGER_RANGE)
    friends = turn.close_to(np.flatnonzero(~turn.hostile[turn.seen.player] & (turn.seen.player > 0)), met, 14)
    # With nothing more to spend its credits on, it can afford a worse trade.
    limit = RETREAT_BELOW / (1 + (turn.riches > 4))
    return turn.odds(np.union1d(engaged, friends), met) < limit


def _choose_target(turn: Turn, wave: Ints, core: Floats) -> int | None:
    """The nearest enemy that it can reach, with vital buildings counted nearer and units farther."""
    roles, stats, present = turn.roles, turn.stats, np.unique(turn.kind[wave])
    enemies = turn.of(~roles.wall & roles.hits[present].any(axis=0), turn.enemies)
    kinds, points = turn.kind[enemies], turn.at[enemies]
    effort = _remaining(turn, points, core) + np.where(stats.building[kinds], 0, 60) - 15 * stats.vital[kinds]
    if turn.memory.wave_goal is not None:
        effort -= 10 * (away(points, turn.memory.wave_goal) < 6)
    if (shared := allied_target(turn)) is not None:
        effort -= 200 * (away(points, shared) < DANGER_RANGE)
    if not stats.flies[present].any():
        effort[turn.land.drive(points) == np.inf] = np.inf
    for index in np.argsort(effort, kind="stable")[:16].tolist():
        if effort[index] < np.inf and not turn.waiting(f"attack {turn.seen.id[enemies[index]]}"):
            return int(enemies[index])
    return None


def _remaining(turn: Turn, points: Floats, goal: Floats) -> Floats:
    """No more than the metres of driving from each point to the goal."""
    differences = np.abs(np.minimum(turn.land.drive(points), 1e6) - min(float(turn.land.drive(goal)), 1e6))
    # Aircraft and hovercraft are often where nothing drives.
    return np.asarray(np.maximum(away(points, goal), np.where(differences > 1e5, 0, differences)))


def _advance(turn: Turn, wave: Ints, target: int, together: bool) -> None:
    memory, seen, goal = turn.memory, turn.seen, turn.at[target]
    memory.wave_goal = place(goal)
    idle = turn.orders[wave] == Order.NONE.value
    memory.wave_stalled = memory.wave_stalled + 1 if idle.all() else 0
    if memory.wave_stalled >= STALL_TURNS:
        memory.wave_stalled = 0
        turn.postpone(f"attack {seen.id[target]}", 120)
    marching = turn.orders[wave] == Order.ATTACK_MOVE.value
    astray = marching & (away(seen.order_goal[wave], goal) > 9 + np.sqrt(len(wave)))
    left = _remaining(turn, turn.at[wave], goal)
    leading = together & (left < np.sort(left)[len(left) * 2 // 3] - LEAD_METRES - np.sqrt(len(wave)))
    leading &= (left > DANGER_RANGE) & (turn.land.drive(goal) < np.inf)
    turn.order(Stop, wave[leading & marching])
    turn.order(AttackMove, wave[(idle | astray) & ~leading], place(goal))


def _escort(turn: Turn, escorts: Ints, body: Ints, core: Floats) -> None:
    """Each follows one of the sturdiest in the thick of the wave."""
    free = escorts[turn.orders[escorts] != Order.GUARD.value][:4]
    if len(free):
        kinds = turn.kind[body]
        exposure = away(turn.at[body], core) - turn.stats.range[kinds] / 2 - turn.roles.size[kinds]
        charges = body[np.argsort(exposure + 20 * turn.stats.flies[kinds], kind="stable")]
        for index, row in enumerate(free.tolist()):
            turn.order(Guard, [row], int(turn.seen.id[charges[index % len(charges)]]))


def _search(turn: Turn, wave: Ints, core: Floats) -> None:
    """As one body while the likeliest places are unseen, and then in parties."""
    turn.memory.wave_goal = None
    idle = turn.idle(wave)
    if turn.view.sight is None or not len(idle):
        return
    if np.mean(np.array(turn.memory.visited) >= 0) > 0.5:
        # The lookouts are all on its own side of any sea.
        turn.order(
            AttackMove, turn.of(turn.stats.flies, idle)[:2], place(turn.chance.random(2) * turn.land.size)
        )
        if len(idle := turn.idle(idle)):
            by_distance = idle[np.argsort(away(turn.at[idle], turn.at[idle[0]]), kind="stable")]
            party = by_distance[: max(SEARCH_PARTY, len(wave) // 6)]
            turn.order(AttackMove, party, next_lookout(turn, turn.at[idle[0]]))
    elif 2 * len(idle) > len(wave):
        turn.order(AttackMove, wave, next_lookout(turn, core))
