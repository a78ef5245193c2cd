"""Chooses what each weapon is trained on. No side's choice depends on another's, so none is favoured."""

import math

import numpy as np

from game.compiled import entry_kernel, inline_kernel, kernel
from game.geometry.arrays import Floats, Ints, Record
from game.sim.combat.entity_grid import EntityGrid, enemies_of, entities_near, friends_of
from game.sim.combat.shots import can_act, weapon_against
from game.sim.navigation.clearance import clearance_under
from game.sim.shapes import distance, gap_between
from game.sim.state.effective_stats import kind_stats, stats_of
from game.sim.state.entities import FIGHTING_TICKS, Engagement, Stance
from game.sim.state.ids import row_of
from game.sim.state.motion import Tactic
from game.sim.state.payloads import payload_in, range_of
from game.sim.tables import Tables, layer_of

SCAN_TICKS = 4
"""Those with no target look for one this often, all on the same tick, so that none gets the first shot."""
RETHINK_TICKS = 10
"""Those with a target take turns to look for a better one."""
EARSHOT = 6.0
"""How far past its own sight a waiting unit joins a fight that its side can see."""
STRIDE = 0.7
"""The metres between the points at which a straight drive is checked."""
REJOINING_TICKS = 120
"""How long after a fight a unit on the march counts as being back on its way."""
SUPPORT_GAP = 4.0
"""A unit on the march that can't fight waits this near to a friend that does."""
MARGIN = 0.4
"""A unit closes in this much more than it must, so that a nudge doesn't put it out of range."""

# What counts against a target, in metres of distance.
OUT_OF_RANGE, HARMLESS, BUILDING, WALL, DOOMED = 6.0, 10.0, 6.0, 40.0, 20.0
FULL_HEALTH, CHANGE = 2.0, 1.5
LATER_WEAPON = 14.0
"""The first weapon can't hit it. The others find their own targets, so the unit need not go after it."""
# And what counts for it: the weapon's multiplier against its armour.
EACH_MULTIPLE, MAX_MULTIPLE = 3.0, 2.0


@entry_kernel
def choose_targets(tables: Tables, grid: EntityGrid) -> int:
    """Lists those that would fight an enemy if they had a way round to it."""
    entities, players, tick = tables.entities, tables.players, tables.tick
    # The damage that each side has on its way to each entity: in the air, or about to be fired.
    incoming, leaders = np.zeros((len(players), len(entities)), np.float32), np.zeros(len(players), np.int64)
    for player in range(len(players)):
        while players[leaders[player]].side != players[player].side:
            leaders[player] += 1
    for shot in tables.shots[: tables.flying]:
        victim = row_of(tables.id_index, shot.target)
        if victim >= 0:
            incoming[leaders[shot.player], victim] += _harm(
                tables,
                payload_in(kind_stats(tables.stats, shot), shot.slot),
                np.float64(shot.damage),
                entities[victim],
            )

    count = 0
    for row in tables.actors:
        entity = entities[row]
        own, side = stats_of(tables.stats, entity), players[entity.player].side
        if own.supports and tick % SCAN_TICKS == 0:
            entity.supporting = entity.engagement == Engagement.IN_SIGHT and _friends_fight_nearby(
                tables, grid, entity
            )
        if not own.armed or side == 0:
            continue
        if not can_act(entity, own) or entity.engagement == Engagement.GROUND:
            entity.target = 0
            continue
        due, ready = incoming[leaders[entity.player]], tick >= entity.ready_tick
        best = _named_target(tables, entity)
        if best < 0 and entity.stance != Stance.HOLD_FIRE:
            best = row_of(tables.id_index, entity.target)
            lost = entity.target != 0 and (best < 0 or not entities[best].seen_by & side)
            doomed = ready and best >= 0 and due[best] >= entities[best].health + entities[best].shield
            due_to_look = tick % SCAN_TICKS == 0 if best < 0 else (tick + entity.id) % RETHINK_TICKS == 0
            if lost or doomed or due_to_look:
                best, wanted = _best_target(tables, grid, due, entity, best)
                if wanted >= 0 and tick >= entity.detour_tick:
                    entity.blocked_target, tables.listed[count] = entities[wanted].id, row
                    count += 1
        entity.target = entities[best].id if best >= 0 else 0
        if ready and best >= 0:
            target = entities[best]
            payload = weapon_against(tables, own, target)
            weapon = tables.payloads[payload]
            if gap_between(entity, target, stats_of(tables.stats, target)) <= range_of(own, weapon):
                due[best] += _harm(tables, payload, weapon.damage * own.damage_factor, target)
    return count


@kernel
def _friends_fight_nearby(tables: Tables, grid: EntityGrid, unit: Record) -> bool:
    friends = friends_of(tables.players[unit.player].side)
    for row in grid.found[: entities_near(grid, friends, unit.position.x, unit.position.y, SUPPORT_GAP)]:
        if tables.entities[row].target and not stats_of(tables.stats, tables.entities[row]).supports:
            return True
    return False


@inline_kernel
def _harm(tables: Tables, payload: int, damage: float, victim: Record) -> float:
    return float(damage * tables.multiples[payload, victim.kind] / stats_of(tables.stats, victim).toughness)


@inline_kernel
def ranges_against(tables: Tables, entity: Record, other: Record) -> tuple[float, float]:
    """The least and the greatest range of the weapon that an entity closes in with."""
    own = stats_of(tables.stats, entity)
    weapon = tables.payloads[weapon_against(tables, own, other)]
    return weapon.min_range, range_of(own, weapon)


@kernel
def _named_target(tables: Tables, entity: Record) -> int:
    """The row of the target that its order names, if it is time to aim at that; or else -1."""
    row = row_of(tables.id_index, entity.order_target) if entity.engagement == Engagement.ORDER_TARGET else -1
    if row < 0 or not tables.entities[row].seen_by & tables.players[entity.player].side:
        return -1
    gap = gap_between(entity, tables.entities[row], stats_of(tables.stats, tables.entities[row]))
    return row if gap <= stats_of(tables.stats, entity).range + 2 or entity.stance == Stance.HOLD_FIRE else -1


@inline_kernel
def _best_target(
    tables: Tables, grid: EntityGrid, incoming: Floats, entity: Record, current: int
) -> tuple[int, int]:
    """The row of the enemy with the lowest score, and that of one that needs a way round; each may be -1."""
    own, side = stats_of(tables.stats, entity), tables.players[entity.player].side
    advancing = entity.engagement == Engagement.IN_SIGHT
    roams = own.speed > 0 and own.mobile and (advancing or entity.engagement == Engagement.NEARBY)
    eager = advancing or entity.stance == Stance.ATTACK
    reach = max(own.sight + EARSHOT * (not advancing), own.range) if roams else own.range
    count = entities_near(grid, enemies_of(side), entity.position.x, entity.position.y, reach)
    # Whoever has hit it is answered from any distance that the leash allows.
    attacker = row_of(tables.id_index, entity.attacker) if roams else -1
    if attacker >= 0 and (attacker == current or tables.tick - entity.hit_tick <= FIGHTING_TICKS):
        grid.found[count], grid.gaps[count] = attacker, 0
        count += 1
    else:
        attacker = -1

    best, least, shortfall = -1, math.inf, 0.0
    best_in_range, least_in_range, too_near = -1, math.inf, -1
    # No score is less than the gap less this, so the farther candidates can soon be skipped.
    bonus, worthwhile = EACH_MULTIPLE * min(own.best_multiple, MAX_MULTIPLE), reach
    for each in range(count):
        if grid.gaps[each] > worthwhile:
            continue
        row = grid.found[each]
        other = tables.entities[row]
        theirs, payload = stats_of(tables.stats, other), weapon_against(tables, own, other)
        multiple, weapon = tables.multiples[payload, other.kind], tables.payloads[payload]
        in_range = range_of(own, weapon)
        gap = gap_between(entity, other, theirs)
        if (gap > reach and row != attacker) or not other.seen_by & side:
            continue
        if multiple <= 0 or theirs.invulnerable or (gap > in_range and not roams):
            continue
        if theirs.in_lines and advancing and other.id != entity.obstacle:
            continue
        beyond_leash = max(in_range, theirs.range) if row == attacker else in_range
        if (
            roams
            and gap > in_range - MARGIN
            and distance(entity.post, other.position) > entity.leash + beyond_leash
        ):
            continue
        score = gap - EACH_MULTIPLE * min(multiple, MAX_MULTIPLE) + CHANGE * (row != current)
        score += LATER_WEAPON * (payload != own.first_payload)
        score += FULL_HEALTH * other.health / other.max_health + DOOMED * (
            incoming[row] >= other.health + other.shield
        )
        if not theirs.armed or other.progress < 1:
            score += HARMLESS + BUILDING * theirs.building + WALL * theirs.in_lines
        if gap < weapon.min_range:
            if roams and (row == current or other.ready_tick + FIGHTING_TICKS > tables.tick):
                too_near = row if too_near < 0 else min(row, too_near)
            continue
        if gap > in_range:
            noticed = (eager and gap <= own.sight) or row in (current, attacker)
            if not (noticed or other.ready_tick + FIGHTING_TICKS > tables.tick):
                continue
            score += OUT_OF_RANGE
        elif score < least_in_range or (score == least_in_range and row < best_in_range):
            best_in_range, least_in_range = row, score
        if score < least or (score == least and row < best):
            best, least, shortfall = row, score, gap - in_range
        worthwhile = min(max(min(own.range, least_in_range + bonus), least + bonus - OUT_OF_RANGE), reach)

    clearance = tables.clearances[layer_of(tables, entity)]
    if best < 0 <= too_near and distance(entity.post, entity.position) < entity.leash:
        can_back_off = can_charge(clearance, entity, tables.entities[too_near], -MARGIN, own.radius)
        return too_near if can_back_off else -1, -1
    if shortfall <= 0:
        return best, -1
    target = tables.entities[best]
    if can_charge(clearance, entity, target, shortfall, own.radius):
        entity.detour_target = 0
        return best, -1
    if best_in_range >= 0:
        return best_in_range, -1
    return best if entity.detour_target == target.id else -1, best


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
def back_off(unit: Record, at: Record, metres: float) -> None:
    """Have a unit drive straight away from a point, to so far from it."""
    scale = metres / max(distance(unit.position, at), 1e-6)
    unit.tactic = Tactic.CHASE
    unit.chase_point.x = at.x + (unit.position.x - at.x) * scale
    unit.chase_point.y = at.y + (unit.position.y - at.y) * scale


@inline_kernel
def engage(tables: Tables, unit: Record) -> None:
    """Have a unit stand if its target is in range, and drive to get it so if not."""
    slack = MARGIN if unit.tactic == Tactic.CHASE else 0.0
    unit.tactic, row = Tactic.NONE, row_of(tables.id_index, unit.target)
    if row >= 0:
        target = tables.entities[row]
        gap = gap_between(unit, target, stats_of(tables.stats, target))
        least, most = ranges_against(tables, unit, target)
        if least > 0 and gap < least + slack:
            back_off(unit, target.position, most)
        elif gap <= most - slack:
            unit.tactic = Tactic.STAND
        else:
            unit.tactic = Tactic.CHASE
            unit.chase_point = unit.detour_goal if unit.detour_target == target.id else target.position
    elif unit.supporting and unit.engagement == Engagement.IN_SIGHT:
        unit.tactic = Tactic.STAND


@kernel
def advance_post(tables: Tables, unit: Record) -> None:
    """Bring the post of a unit on the march along with it, but never after an enemy that leads it astray."""
    if unit.tactic == Tactic.STAND:
        return
    at_peace = unit.target == 0 and tables.tick - max(unit.ready_tick, unit.chase_tick) > REJOINING_TICKS
    if unit.tactic == Tactic.CHASE:
        unit.chase_tick = tables.tick
    if at_peace or distance(unit.position, unit.goal) < distance(unit.post, unit.goal):
        unit.post = unit.position
