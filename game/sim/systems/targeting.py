"""Chooses what each weapon is trained on. Every choice reads the same state, so row order favours nobody."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.sim.shapes import apart, gap_between, gap_to
from game.sim.state.entities import Order, Stage, Stance
from game.sim.state.rows import row_of
from game.sim.systems.foes import Grid, foes_near

SCAN_TICKS = 4
CROWD = 400
"""With more entities than this, they take turns to look around. With fewer, all look on the same tick."""
CROWD_RETHINK_TICKS = 12
"""In a crowd, one that has a target looks for a better one only this often."""
FIGHTING_TICKS = 40
"""How long after reloading an entity still counts as fighting."""
EARSHOT = 6.0
"""How far past its own sight a waiting unit joins a fight that its side can see."""
STRIDE = 0.7
"""The metres between the points at which a straight drive is checked."""
LEASH = 14.0
"""How far from its post a defender goes to bring an enemy in range."""
MARGIN = 0.4
"""A unit closes in this much more than it must, so that a nudge doesn't put it out of range."""

# What counts against a target, in metres of distance.
OUT_OF_RANGE, HARMLESS, BUILDING, WALL, DOOMED = 6.0, 10.0, 6.0, 40.0, 8.0
FULL_HEALTH, CHANGE = 2.0, 1.5
# And what counts for it: the weapon's multiplier against its armour.
EACH_MULTIPLE, MOST_MULTIPLE = 3.0, 2.0


@kernel
def choose_targets(
    tick: int, records: Array, versus: Floats, sides: Ints, blocked: Mask, actors: Ints,
    grid: Grid, starts: Ints, members: Floats, shot_target: Ints, shot_damage: Floats, shot_kind: Ints,
    ids: Ints, kind: Ints, player: Ints, position: Floats, health: Floats, progress: Floats, seen_by: Ints,
    stance: Ints, order: Ints, order_target: Ints, stage: Ints, post: Floats, ready_tick: Ints,
    obstacle: Ints, target: Ints,
) -> Ints:  # fmt: skip
    """Sets `target`, and returns the row of each actor's, or -1."""
    aimed, incoming = np.empty(len(ids), np.int64), np.zeros(len(ids), np.float32)
    found, gaps = np.empty(len(ids) + 1, np.int64), np.empty(len(ids) + 1, np.float32)
    for shot in range(len(shot_target)):
        victim = row_of(ids, shot_target[shot])
        if victim >= 0:
            incoming[victim] += shot_damage[shot] * versus[shot_kind[shot], kind[victim]]

    for row in actors:
        aimed[row] = -1
        own, side, now = records[kind[row]], sides[player[row]], order[row]
        if not own.armed or side == 0 or progress[row] < 1:
            continue
        if now == Order.ATTACK:
            prey = row_of(ids, order_target[row])
            if prey >= 0 and seen_by[prey] & side:
                near = gap_between(position, row, prey, records[kind[prey]]) <= own.range + 2
                if near or stance[row] == Stance.HOLD_FIRE:
                    aimed[row], target[row] = prey, ids[prey]
                    continue
        if stance[row] == Stance.HOLD_FIRE:
            target[row] = 0
            continue

        current = row_of(ids, target[row]) if target[row] else -1
        lost = target[row] != 0 and (current < 0 or not seen_by[current] & side)
        turn = tick
        if len(ids) > CROWD:
            turn = tick + ids[row] if current < 0 or (tick + ids[row]) % CROWD_RETHINK_TICKS == 0 else 1
        if not lost and turn % SCAN_TICKS:
            aimed[row] = current
            continue

        advancing = now == Order.ATTACK_MOVE or now == Order.PATROL
        roams = own.mobile and (advancing or now == Order.NONE or now == Order.GUARD)
        eager = advancing or stance[row] == Stance.ATTACK
        leashed = roams and not eager and (now == Order.GUARD or stage[row] != Stage.START)
        x, y = position[row, 0], position[row, 1]
        reach = max(own.sight + EARSHOT * (not advancing), own.range) if roams else own.range
        best, least, best_gap = aimed[row], math.inf, 0.0
        best_in_range, least_in_range = -1, math.inf
        # No score is less than the gap less this, so the farther candidates can soon be skipped.
        bonus, worthwhile = EACH_MULTIPLE * min(own.best_multiple, MOST_MULTIPLE), reach
        for each in range(foes_near(grid, starts, members, sides, side, x, y, reach, found, gaps)):
            if gaps[each] > worthwhile:
                continue
            other = found[each]
            theirs, multiple = records[kind[other]], versus[kind[row], kind[other]]
            gap = gap_to(position[other, 0] - x, position[other, 1] - y, theirs)
            if gap > reach or gap < own.min_range or not seen_by[other] & side:
                continue
            if multiple <= 0 or not (theirs.mobile or theirs.building):
                continue
            if theirs.in_lines and advancing and ids[other] != obstacle[row]:
                continue
            if leashed and gap > own.range - MARGIN and apart(post, row, position, other) > LEASH + own.range:
                continue
            score = gap - EACH_MULTIPLE * min(multiple, MOST_MULTIPLE) + CHANGE * (other != current)
            score += FULL_HEALTH * health[other] / theirs.health + DOOMED * (incoming[other] >= health[other])
            if not theirs.armed or progress[other] < 1:
                score += HARMLESS + BUILDING * theirs.building + WALL * theirs.in_lines
            if gap > own.range:
                noticed = eager and gap <= own.sight
                if not (noticed or other == current or ready_tick[other] + FIGHTING_TICKS > tick):
                    continue
                score += OUT_OF_RANGE
            elif score < least_in_range or (score == least_in_range and other < best_in_range):
                best_in_range, least_in_range = other, score
            if score < least or (score == least and other < best):
                best, least, best_gap = other, score, gap
            worthwhile = max(min(own.range, least_in_range + bonus), least + bonus - OUT_OF_RANGE)
        if best_gap > own.range and not can_charge(
            blocked, position, row, best, best_gap - own.range, own.radius
        ):
            best = best_in_range
        aimed[row], target[row] = best, ids[best] if best >= 0 else 0
    return aimed


@kernel
def can_charge(blocked: Mask, position: Floats, row: int, other: int, metres: float, radius: float) -> bool:
    """Whether a unit can drive so far straight at another entity, or away from it if `metres` is negative."""
    length = max(apart(position, row, position, other), 1e-6) * (1.0 if metres > 0 else -1.0)
    east = (position[other, 0] - position[row, 0]) / length
    north = (position[other, 1] - position[row, 1]) / length
    rows, columns = blocked.shape
    lanes = int(radius + 0.99)
    for step in range(1, max(int((abs(metres) + radius) / STRIDE), 1) + 1):
        for lane in range(-lanes, lanes + 1):
            aside = 0.9 * radius * lane / lanes
            x = position[row, 0] + east * step * STRIDE - north * aside
            y = position[row, 1] + north * step * STRIDE + east * aside
            if not (0 <= x < columns and 0 <= y < rows) or blocked[int(y), int(x)]:
                return False
    return True
