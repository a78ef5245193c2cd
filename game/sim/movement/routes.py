"""Keeps each unit's route true as it drives: takes shortcuts, notices when it is lost, and ends the drive."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints
from game.sim.navigation.clearance import can_drive
from game.sim.navigation.grid import layout_of
from game.sim.navigation.lattice import width_of
from game.sim.state.effective_stats import stats_of
from game.sim.state.motion import MAX_WAYPOINTS, Plan, Tactic
from game.sim.tables import Tables

ARRIVED, PASSED = 0.04, 0.25
"""Metres from a waypoint at which it is done with: one to stop at, and one to drive on from."""
PATIENCE, PATIENCE_PER_METRE, MAX_PATIENCE = 0.8, 0.7, 20.0
"""The seconds for which a stalled unit keeps trying grow with the distance that it has left."""
TICKS_BETWEEN_LOOKS = 4
LOOK_AHEAD = 10.0
LONGEST_DETOUR = 6.0
"""The seconds for which a unit that is getting round others may lose sight of its waypoint."""
CHASE_SLACK = 0.15
"""How far a quarry may move before the route is made again, as a share of its distance."""


@kernel
def route_radius(radius: float) -> float:
    """The radius that routes allow for: a little less, so that a unit against a wall can see along it."""
    return max(radius - 0.03, (width_of(radius) - 1) / 2 + 0.005)


@kernel
def review_routes(tables: Tables, movers: Ints, footprints: Ints, asking: Ints) -> int:
    """Fill `asking` with the rows that need a route planned, those with none first. Returns how many."""
    count, tick, clearance = len(movers), tables.tick, tables.clearance
    waiting = refreshing = 0
    standing, newest = layout_of(footprints)
    # When some must wait to be planned, it isn't always the same ones, or one player's.
    first = tick * 7919 % max(count, 1)
    for turn in range(count):
        row = np.uint32(movers[first + turn if first + turn < count else first + turn - count])
        unit = tables.entities[row]
        own, route = stats_of(tables.stats, unit), unit.route
        radius, x, y = own.radius, unit.position.x, unit.position.y
        chasing = unit.tactic == Tactic.CHASE
        if not chasing and (not unit.driving or unit.tactic == Tactic.STAND):
            continue
        goal_x = unit.chase_point.x if chasing else unit.goal.x
        goal_y = unit.chase_point.y if chasing else unit.goal.y
        distance = math.sqrt((goal_x - x) ** 2 + (goal_y - y) ** 2)
        reach, needed = 0.0 if chasing else np.float64(unit.reach), route_radius(radius)
        if not chasing and (distance <= max(reach, ARRIVED) or own.speed == 0):
            unit.driving = False
            continue

        moved = abs(goal_x - unit.routed_to.x) + abs(goal_y - unit.routed_to.y)
        if moved > (CHASE_SLACK * distance if chasing else 0.0):
            unit.routed_to.x, unit.routed_to.y = goal_x, goal_y
            unit.plan = Plan.NONE
        legs = min(int(unit.waypoints), MAX_WAYPOINTS)
        stood, was_newest = unit.routed_on[0], unit.routed_on[1]
        if stood != standing or was_newest != newest:
            unit.routed_on[0], unit.routed_on[1] = standing, newest
            if unit.plan != Plan.NONE and _outdated(footprints, stood, was_newest, route, legs, x, y, radius):
                unit.plan = Plan.STALE

        if unit.plan != Plan.NONE and legs > 0:
            next_x, next_y = np.float64(route[legs - 1, 0]), np.float64(route[legs - 1, 1])
            ahead = math.sqrt((next_x - x) ** 2 + (next_y - y) ** 2)
            looks = ahead < 1.5 or (tick + unit.id) % TICKS_BETWEEN_LOOKS == 0
            done = ahead < (PASSED if legs > 1 or unit.has_queue else ARRIVED)
            if looks and legs > 1 and not done:
                done = can_drive(
                    clearance,
                    x,
                    y,
                    np.float64(route[legs - 2, 0]),
                    np.float64(route[legs - 2, 1]),
                    needed,
                )
            patience = MAX_PATIENCE if legs > 1 else min(PATIENCE + PATIENCE_PER_METRE * ahead, MAX_PATIENCE)
            if unit.stalled > patience:
                unit.stalled = 0
                if not chasing:
                    unit.driving = False
                    continue
            if done:
                legs -= 1
                unit.closest, unit.stalled = -1, 0
            elif looks and (unit.detour == 0 or unit.stalled > LONGEST_DETOUR):
                # Brushing a corner is no reason to plan again, unless that is what has stopped it.
                share, girth = min(LOOK_AHEAD / ahead, 1.0), needed if unit.stalled > 0.5 else 0.05
                if not can_drive(clearance, x, y, x + (next_x - x) * share, y + (next_y - y) * share, girth):
                    unit.plan = Plan.STALE
            unit.waypoints = legs
        if unit.plan == Plan.PARTIAL and legs < 2:
            unit.plan = Plan.STALE
        if unit.plan == Plan.WHOLE and legs == 0 and not chasing:
            unit.driving = False

        if unit.plan == Plan.NONE or unit.plan == Plan.STALE:
            share = max(distance - max(reach - 0.1, 0.0), 0.0) / max(distance, 1e-9)
            stop_x, stop_y = x + (goal_x - x) * share, y + (goal_y - y) * share
            if can_drive(clearance, x, y, stop_x, stop_y, needed):
                route[0, 0], route[0, 1] = stop_x, stop_y
                unit.waypoints, unit.plan, unit.closest = 1, Plan.WHOLE, -1
            elif unit.plan == Plan.NONE or legs == 0:
                asking[waiting] = row
                waiting += 1
            else:
                refreshing += 1
                asking[count - refreshing] = row
    for index in range(refreshing):
        asking[waiting + index] = asking[count - refreshing + index]
    return waiting + refreshing


@kernel
def _outdated(
    footprints: Ints, stood: int, was_newest: int, route: Floats, legs: int, x: float, y: float, radius: float
) -> bool:
    """Whether a footprint has gone since a route was made, or a new one has come near it."""
    older = len(footprints)
    while older > 0 and footprints[older - 1, 0] > was_newest:
        older -= 1
    if older < stood:
        return True
    for leg in range(legs - 1, -1, -1):
        east, north = route[leg, 0] - x, route[leg, 1] - y
        for new in range(older, len(footprints)):
            to_x = (footprints[new, 1] + footprints[new, 3]) / 2 - x
            to_y = (footprints[new, 2] + footprints[new, 4]) / 2 - y
            share = min(max((to_x * east + to_y * north) / (east * east + north * north + 1e-9), 0.0), 1.0)
            reach = footprints[new, 3] - footprints[new, 1] + 2 * radius + 1
            if (to_x - east * share) ** 2 + (to_y - north * share) ** 2 < reach * reach:
                return True
        x, y = x + east, y + north
    return False
