"""Sends the army out in growing waves, keeps each together, and hunts down what is left of a beaten enemy."""

import numpy as np

from game.ai.scouting import next_lookout
from game.ai.turn import DANGER_RANGE, Turn, away, gaps, place
from game.geometry.arrays import Floats, Ints
from game.sim.commands import AttackMove, Move, Stop
from game.sim.state.entities import Order

PATIENCE = 100
"""Seconds after which a wave that is overdue leaves with whatever there is."""
RETREAT_BELOW = 0.55
LEAD_METRES = 7
STALL_TURNS = 12
SEARCH_PARTY = 6


def wave_size(turn: Turn) -> int:
    return turn.level.first_wave + turn.level.wave_growth * turn.memory.waves


def split_army(turn: Turn) -> tuple[Ints, Ints]:
    """The wave and the reserve. The scout is in neither."""
    fighters = turn.fighters[turn.seen.id[turn.fighters] != turn.memory.scout]
    out = turn.seen.serial[fighters] <= turn.memory.wave_last_id
    return fighters[out], fighters[~out]


def recall_wave(turn: Turn) -> None:
    turn.memory.wave_last_id, turn.memory.wave_goal = 0, None


def launch_wave(turn: Turn) -> None:
    level, memory, size = turn.level, turn.memory, turn.roles.size
    wave, reserve = split_army(turn)
    if not len(wave):
        recall_wave(turn)
    if not len(reserve) or len(turn.threats):
        return
    sizes = size[turn.kind[reserve]].cumsum()
    due = memory.wave_left_at + level.wave_gap if memory.waves else level.first_wave_at
    # Behind a wave that is still standing, a small group is worth sending.
    reinforcing = level.tactical and len(wave) > 0
    enough = level.first_wave / 2 if reinforcing else wave_size(turn)
    ready = sizes[-1] >= enough or turn.supply_used > level.supply - 6
    if not len(turn.buildings) or turn.now >= due + (0 if ready else PATIENCE):
        going = reserve[sizes <= enough]
        if level.tactical or not len(going) or not len(turn.buildings):
            going = reserve
        memory.wave_last_id = int(turn.seen.serial[going[-1]])
        memory.waves = min(memory.waves + (not reinforcing), 1000)
        memory.wave_left_at = turn.now


def lead_wave(turn: Turn) -> None:
    wave, _ = split_army(turn)
    if not len(wave):
        return
    core = turn.at[wave[away(turn.at[wave], np.median(turn.at[wave], axis=0)).argmin()]]
    met = turn.foes[gaps(turn.at[turn.foes], turn.at[wave]) < DANGER_RANGE]
    if turn.level.tactical and _losing(turn, wave, met):
        turn.order(Move, wave, place(turn.home))
        recall_wave(turn)
    elif (target := _choose_target(turn, core)) is None:
        _search(turn, wave, core)
    else:
        _advance(turn, wave, target, together=turn.level.tactical and not len(met))


def _losing(turn: Turn, wave: Ints, met: Ints) -> bool:
    can_rebuild = len(turn.worked) and turn.counts[turn.roles.factory].any()
    return bool(can_rebuild) and turn.strength(wave) < RETREAT_BELOW * turn.strength(met)


def _choose_target(turn: Turn, core: Floats) -> int | None:
    """The nearest enemy that it can reach, with vital buildings counted nearer and units farther."""
    enemies = turn.of(~turn.roles.wall, turn.enemies)
    kinds, drive = turn.kind[enemies], turn.land.drive(turn.at[enemies])
    effort = _remaining(turn, turn.at[enemies], core) + np.where(turn.stats.building[kinds], 0, 60)
    effort -= 15 * turn.stats.vital[kinds]
    if turn.memory.wave_goal is not None:
        effort -= 10 * (away(turn.at[enemies], turn.memory.wave_goal) < 6)
    for index in np.argsort(effort, kind="stable")[:16].tolist():
        if drive[index] < np.inf and not turn.waiting(f"attack {turn.seen.id[enemies[index]]}"):
            return int(enemies[index])
    return None


def _remaining(turn: Turn, points: Floats, goal: Floats) -> Floats:
    """No more than the metres of driving from each point to the goal."""
    drives = np.minimum(turn.land.drive(np.vstack([points, goal])), 1e6)
    return np.asarray(np.maximum(away(points, goal), np.abs(drives[:-1] - drives[-1])))


def _advance(turn: Turn, wave: Ints, target: int, together: bool) -> None:
    memory, seen, goal = turn.memory, turn.seen, turn.at[target]
    memory.wave_goal = place(goal)
    idle = seen.order[wave] == int(Order.NONE)
    memory.wave_stalled = memory.wave_stalled + 1 if idle.all() else 0
    if memory.wave_stalled >= STALL_TURNS:
        memory.wave_stalled = 0
        turn.postpone(f"attack {seen.id[target]}", 120)
    astray = away(seen.order_goal[wave], goal) > 10
    left = _remaining(turn, turn.at[wave], goal)
    leading = together & (left < np.sort(left)[len(left) * 2 // 3] - LEAD_METRES - np.sqrt(len(wave)))
    leading &= left > DANGER_RANGE
    turn.order(Stop, wave[leading & ~idle])
    turn.order(AttackMove, wave[(idle | astray) & ~leading], place(goal))


def _search(turn: Turn, wave: Ints, core: Floats) -> None:
    """As one body while the likeliest places are unseen, and then in parties."""
    turn.memory.wave_goal = None
    idle = turn.idle(wave)
    if turn.view.sight is None or not len(idle):
        return
    scattered = np.mean(np.array(turn.memory.visited) >= 0) > 0.5
    if scattered:
        by_distance = idle[np.argsort(away(turn.at[idle], turn.at[idle[0]]), kind="stable")]
        party = by_distance[: max(SEARCH_PARTY, len(wave) // 6)]
        turn.order(AttackMove, party, next_lookout(turn, turn.at[idle[0]]))
    elif 2 * len(idle) > len(wave):
        turn.order(AttackMove, wave, next_lookout(turn, core))
