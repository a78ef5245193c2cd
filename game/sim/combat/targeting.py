"""Chooses what each weapon is trained on. Every choice reads the same state, so row order favours nobody."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Record, Records
from game.sim.combat.enemy_grid import EnemyGrid, enemies_near
from game.sim.navigation.clearance import clearance_under
from game.sim.shapes import distance, gap_between
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import FIGHTING_TICKS, Engagement, Stance
from game.sim.state.ids import row_of
from game.sim.state.motion import Tactic
from game.sim.tables import Tables

SCAN_TICKS = 4
CROWD = 400
"""With more entities than this, they take turns to look around. With fewer, all look on the same tick."""
CROWD_RETHINK_TICKS = 12
"""In a crowd, one that has a target looks for a better one only this often."""
EARSHOT = 6.0
"""How far past its own sight a waiting unit joins a fight that its side can see."""
STRIDE = 0.7
"""The metres between the points at which a straight drive is checked."""
MARGIN = 0.4
"""A unit closes in this much more than it must, so that a nudge doesn't put it out of range."""

# What counts against a target, in metres of distance.
OUT_OF_RANGE, HARMLESS, BUILDING, WALL, DOOMED = 6.0, 10.0, 6.0, 40.0, 8.0
FULL_HEALTH, CHANGE = 2.0, 1.5
# And what counts for it: the weapon's multiplier against its armour.
EACH_MULTIPLE, MAX_MULTIPLE = 3.0, 2.0


@kernel
def choose_targets(tables: Tables, shots: Records, grid: EnemyGrid) -> None:
    entities, index, tick = tables.entities, tables.id_index, tables.tick
    incoming = np.zeros(len(entities), np.float32)
    for shot in shots:
        victim = row_of(index, shot.target)
        if victim >= 0:
            incoming[victim] += shot.damage * tables.versus[shot.kind, entities[victim].kind]

    for row in tables.actors:
        entity = entities[row]
        own, side = stats_of(tables.stats, entity), tables.players[entity.player].side
        if not own.armed or side == 0 or entity.progress < 1:
            continue
        if entity.engagement == Engagement.ORDER_TARGET:
            named = row_of(index, entity.order_target)
            if named >= 0 and entities[named].seen_by & side:
                gap = gap_between(entity, entities[named], stats_of(tables.stats, entities[named]))
                if gap <= own.range + 2 or entity.stance == Stance.HOLD_FIRE:
                    entity.target = entity.order_target
                    continue
        if entity.stance == Stance.HOLD_FIRE:
            entity.target = 0
            continue

        current = row_of(index, entity.target)
        lost = entity.target != 0 and (current < 0 or not entities[current].seen_by & side)
        turn = tick
        if len(entities) > CROWD:
            turn = tick + entity.id if current < 0 or (tick + entity.id) % CROWD_RETHINK_TICKS == 0 else 1
        if lost or turn % SCAN_TICKS == 0:
            best = _best_target(tables, grid, incoming, entity, current)
            entity.target = entities[best].id if best >= 0 else 0


@kernel
def _best_target(tables: Tables, grid: EnemyGrid, incoming: Floats, entity: Record, current: int) -> int:
    """The row of the enemy with the lowest score, or -1."""
    own, side = stats_of(tables.stats, entity), tables.players[entity.player].side
    advancing = entity.engagement == Engagement.IN_SIGHT
    roams = own.mobile and (advancing or entity.engagement == Engagement.NEARBY)
    eager = advancing or entity.stance == Stance.ATTACK
    x, y = entity.position.x, entity.position.y
    reach = max(own.sight + EARSHOT * (not advancing), own.range) if roams else own.range
    best, least, best_gap = -1, math.inf, 0.0
    best_in_range, least_in_range = -1, math.inf
    # No score is less than the gap less this, so the farther candidates can soon be skipped.
    bonus, worthwhile = EACH_MULTIPLE * min(own.best_multiple, MAX_MULTIPLE), reach
    for each in range(enemies_near(grid, tables.players, side, x, y, reach)):
        if grid.gaps[each] > worthwhile:
            continue
        row = grid.found[each]
        other = tables.entities[row]
        theirs, multiple = stats_of(tables.stats, other), tables.versus[entity.kind, other.kind]
        gap = gap_between(entity, other, theirs)
        if gap > reach or gap < own.min_range or not other.seen_by & side:
            continue
        if multiple <= 0 or not (theirs.mobile or theirs.building):
            continue
        if theirs.in_lines and advancing and other.id != entity.obstacle:
            continue
        leashed = roams and not eager and gap > own.range - MARGIN
        if leashed and distance(entity.post, other.position) > entity.leash + own.range:
            continue
        score = gap - EACH_MULTIPLE * min(multiple, MAX_MULTIPLE) + CHANGE * (row != current)
        score += FULL_HEALTH * other.health / theirs.health + DOOMED * (incoming[row] >= other.health)
        if not theirs.armed or other.progress < 1:
            score += HARMLESS + BUILDING * theirs.building + WALL * theirs.in_lines
        if gap > own.range:
            noticed = eager and gap <= own.sight
            if not (noticed or row == current or other.ready_tick + FIGHTING_TICKS > tables.tick):
                continue
            score += OUT_OF_RANGE
        elif score < least_in_range or (score == least_in_range and row < best_in_range):
            best_in_range, least_in_range = row, score
        if score < least or (score == least and row < best):
            best, least, best_gap = row, score, gap
        worthwhile = max(min(own.range, least_in_range + bonus), least + bonus - OUT_OF_RANGE)
    if best_gap <= own.range:
        return best
    clear = can_charge(tables.clearance, entity, tables.entities[best], best_gap - own.range, own.radius)
    return best if clear else best_in_range


@kernel
def can_charge(clearance: Ints, unit: Record, other: Record, metres: float, radius: float) -> bool:
    """Whether a unit can drive so far straight at another entity, or away from it if `metres` is negative."""
    span = max(distance(unit.position, other.position), 1e-6) * (1.0 if metres > 0 else -1.0)
    east, north = (other.position.x - unit.position.x) / span, (other.position.y - unit.position.y) / span
    lanes = int(radius + 0.99)
    for step in range(1, max(int((abs(metres) + radius) / STRIDE), 1) + 1):
        for lane in range(-lanes, lanes + 1):
            aside = 0.9 * radius * lane / lanes
            x = unit.position.x + east * step * STRIDE - north * aside
            y = unit.position.y + north * step * STRIDE + east * aside
            if clearance_under(clearance, x, y) == 0:
                return False
    return True


@kernel
def engage(tables: Tables, unit: Record) -> None:
    """Have a unit stand if its target is in range, and chase it if not. With none, its drive goes on."""
    slack = MARGIN if unit.tactic == Tactic.CHASE else 0.0
    unit.tactic, row = Tactic.NONE, row_of(tables.id_index, unit.target)
    if row >= 0:
        target = tables.entities[row]
        gap = gap_between(unit, target, stats_of(tables.stats, target))
        if gap <= stats_of(tables.stats, unit).range - slack:
            unit.tactic = Tactic.STAND
        else:
            unit.tactic, unit.chase_point = Tactic.CHASE, target.position
