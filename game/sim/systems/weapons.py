"""Turns turrets and fires them, then lands the shots. A shot lands even if its shooter has died."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.geometry.exact import bearing, wrapped
from game.geometry.heightfield import ground_at
from game.sim.shapes import apart, gap_between, gap_to
from game.sim.state.motion import Tactic
from game.sim.state.rows import row_of
from game.sim.state.world import TICK_SECONDS, TICKS_PER_SECOND
from game.sim.systems.foes import Grid, foes_near
from game.sim.systems.sight import sides_seeing

ON_TARGET = math.radians(4)
FULL_ADVANTAGE = 2.0
"""The metres of height at which high ground counts in full."""
RIM_SHARE = 0.4
"""The share of a blast's damage that is left at its rim."""
DIRECT_HIT = 0.3
"""How far a shot with no blast may land from a target's edge, and still hit."""


@kernel
def aim_and_fire(
    tick: int, records: Array, actors: Ints, aimed: Ints,
    kind: Ints, position: Floats, heading: Floats, driving: Mask, tactic: Ints, turret: Floats,
    ready_tick: Ints,
) -> Ints:  # fmt: skip
    """Returns the rows that fire."""
    rows, count = np.empty(len(kind), np.int64), 0
    for row in actors:
        foe, own = aimed[row], records[kind[row]]
        if foe < 0 and (turret[row] == 0 or not own.mobile):
            continue
        wanted = 0.0
        if foe >= 0:
            east, north = position[foe, 0] - position[row, 0], position[foe, 1] - position[row, 1]
            wanted = bearing(east, north) - heading[row]
        error, most = wrapped(wanted - turret[row]), own.turret_rate * TICK_SECONDS
        turret[row] = wrapped(wanted if abs(error) <= most else turret[row] + math.copysign(most, error))
        if foe < 0 or tick < ready_tick[row] or abs(error) > most + ON_TARGET:
            continue
        moving = tactic[row] == Tactic.CHASE or (tactic[row] == Tactic.NONE and driving[row])
        gap = gap_between(position, row, foe, records[kind[foe]])
        if not own.min_range <= gap <= own.range or (moving and not own.fires_moving):
            continue
        ready_tick[row] = tick + max(1, int(own.reload * TICKS_PER_SECOND + 0.5))
        rows[count] = row
        count += 1
    return rows[:count]


@kernel
def launch_shots(
    tick: int, records: Array, boost: Floats, rows: Ints, aimed: Ints,
    ids: Ints, kind: Ints, player: Ints, position: Floats, velocity: Floats, seen_by: Ints,
    shot_kind: Ints, shot_player: Ints, origin: Floats, aim: Floats, shot_target: Ints, fired_tick: Ints,
    arrival_tick: Ints, damage: Floats, shooter: Ints, shot_seen_by: Ints,
) -> None:  # fmt: skip
    """Fill in the last of the shots, one for each of `rows`."""
    for shot, row in enumerate(rows, len(shot_kind) - len(rows)):
        foe, own = aimed[row], records[kind[row]]
        flight = max(1, int(apart(position, row, position, foe) / own.shot_speed * TICKS_PER_SECOND + 0.5))
        lead = 0.0 if own.homing else flight * TICK_SECONDS
        for axis in range(2):
            origin[shot, axis] = position[row, axis]
            aim[shot, axis] = position[foe, axis] + velocity[foe, axis] * lead
        shot_kind[shot], shot_player[shot] = kind[row], player[row]
        shooter[shot], shot_target[shot] = ids[row], ids[foe]
        fired_tick[shot], arrival_tick[shot] = tick, tick + flight
        damage[shot] = own.damage * boost[player[row], kind[row]]
        # A shot shows where both of its ends are.
        shot_seen_by[shot] = seen_by[row] & seen_by[foe]


@kernel
def land_shots(
    tick: int, records: Array, versus: Floats, toughness: Floats, sides: Ints, heights: Floats,
    fog: Ints, grid: Grid, starts: Ints, members: Floats,
    shot_kind: Ints, shot_player: Ints, origin: Floats, aim: Floats, shot_target: Ints, arrival_tick: Ints,
    damage: Floats, shooter: Ints, shot_seen_by: Ints,
    ids: Ints, kind: Ints, player: Ints, position: Floats, health: Floats, seen_by: Ints, attacker: Ints,
    exposed_to: Ints,
) -> tuple[Mask, Ints, bool]:  # fmt: skip
    """Which shots landed, the rows that they damaged, and whether anything has no health left."""
    landed, found = np.zeros(len(shot_kind), np.bool_), np.empty(len(ids) + 1, np.int64)
    gaps = np.empty(len(ids) + 1, np.float32)
    # Summed apart from the health, and more finely, so that the order of the hits makes no difference.
    harm = np.zeros(len(ids))
    for shot in range(len(shot_kind)):
        weapon, side = records[shot_kind[shot]], sides[shot_player[shot]]
        landed[shot] = arrival_tick[shot] <= tick
        if not (landed[shot] or weapon.homing):
            continue
        foe = row_of(ids, shot_target[shot])
        if foe >= 0 and weapon.homing and seen_by[foe] & side:
            aim[shot, 0], aim[shot, 1] = position[foe, 0], position[foe, 1]
        if not landed[shot]:
            continue
        x, y, count = np.float64(aim[shot, 0]), np.float64(aim[shot, 1]), 0
        shot_seen_by[shot] = sides_seeing(fog, x, y, 0)
        if weapon.splash > 0:
            count = foes_near(grid, starts, members, sides, side, x, y, weapon.splash, found, gaps)
        if foe >= 0 and (weapon.splash == 0 or player[foe] == 0):
            found[count] = foe
            count += 1
        level = ground_at(heights, np.float64(origin[shot, 0]), np.float64(origin[shot, 1]))[0]
        source = row_of(ids, shooter[shot])
        for each in range(count):
            row = found[each]
            theirs = records[kind[row]]
            gap = gap_to(position[row, 0] - x, position[row, 1] - y, theirs)
            if row == foe and weapon.homing:
                gap = 0.0
            radius = max(weapon.splash, DIRECT_HIT)
            if gap > radius or not (theirs.mobile or theirs.building):
                continue
            drop = (level - ground_at(heights, position[row, 0], position[row, 1])[0]) / FULL_ADVANTAGE
            share = (1 - (1 - RIM_SHARE) * gap / radius) * (
                1 + weapon.high_ground * min(max(drop, -1.0), 1.0)
            )
            share *= versus[shot_kind[shot], kind[row]] / toughness[player[row], kind[row]]
            harm[row] += damage[shot] * share
            attacker[row] = shooter[shot]
            if source >= 0:
                exposed_to[source] |= sides[player[row]]

    damaged, count, deaths = np.empty(len(ids), np.int64), 0, False
    for row in range(len(ids)):
        if harm[row] > 0:
            health[row] = max(health[row] - harm[row], 0.0)
            damaged[count] = row
            count += 1
        deaths |= health[row] <= 0
    return landed, damaged[:count], deaths
