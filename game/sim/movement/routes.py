"""Keeps each unit's route true as it drives: takes shortcuts, notices when it is lost, and ends the drive."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints
from game.sim.movement.clearance import can_drive
from game.sim.movement.crowd import RADIUS, SPEED, Units
from game.sim.movement.ground import layout_of
from game.sim.movement.lattice import width_of
from game.sim.state.motion import MOST_LEGS, Plan, Tactic

ARRIVED, PASSED = 0.04, 0.25
"""Metres from a waypoint at which it is done with: one to stop at, and one to drive on from."""
PATIENCE, PATIENCE_PER_METRE, MOST_PATIENCE = 0.8, 0.7, 20.0
"""The seconds for which a stalled unit keeps trying grow with the distance that it has left."""
TICKS_BETWEEN_LOOKS = 4
LOOK_AHEAD = 10.0
LONGEST_DETOUR = 6.0
"""The seconds for which a unit that is getting round others may lose sight of its waypoint."""
CHASE_SLACK = 0.15
"""How far a quarry may move before the route is made again, as a share of its distance."""


@kernel
def berth_of(radius: float) -> float:
    """The radius that routes allow for: a little less, so that a unit against a wall can see along it."""
    return max(radius - 0.03, (width_of(radius) - 1) / 2 + 0.005)


@kernel
def review_routes(
    units: Units, movers: Ints, builds: Floats, room: Ints, footprints: Ints, tick: int, asking: Ints
) -> int:
    """Fill `asking` with the rows that need a route planned, those with none first. Returns how many."""
    count, route, plan = len(movers), units.route, units.plan
    waiting = refreshing = 0
    standing, newest = layout_of(footprints)
    # When some must wait to be planned, it isn't always the same ones, or one player's.
    first = tick * 7919 % max(count, 1)
    for turn in range(count):
        row = np.uint32(movers[first + turn if first + turn < count else first + turn - count])
        radius, x, y = builds[units.kind[row], RADIUS], units.position[row, 0], units.position[row, 1]
        chasing = units.tactic[row] == Tactic.CHASE
        if not chasing and (not units.driving[row] or units.tactic[row] == Tactic.STAND):
            continue
        goal_x = units.chase_point[row, 0] if chasing else units.goal[row, 0]
        goal_y = units.chase_point[row, 1] if chasing else units.goal[row, 1]
        distance = math.sqrt((goal_x - x) ** 2 + (goal_y - y) ** 2)
        reach, berth = 0.0 if chasing else np.float64(units.reach[row]), berth_of(radius)
        if not chasing and (distance <= max(reach, ARRIVED) or builds[units.kind[row], SPEED] == 0):
            units.driving[row] = False
            continue

        moved = abs(goal_x - units.routed_to[row, 0]) + abs(goal_y - units.routed_to[row, 1])
        if moved > (CHASE_SLACK * distance if chasing else 0.0):
            units.routed_to[row, 0], units.routed_to[row, 1] = goal_x, goal_y
            plan[row] = Plan.NONE
        legs = min(int(units.legs[row]), MOST_LEGS)
        stood, was_newest = units.routed_on[row, 0], units.routed_on[row, 1]
        if stood != standing or was_newest != newest:
            units.routed_on[row, 0], units.routed_on[row, 1] = standing, newest
            if plan[row] != Plan.NONE and _outdated(
                footprints, stood, was_newest, route[row], legs, x, y, radius
            ):
                plan[row] = Plan.STALE

        if plan[row] != Plan.NONE and legs > 0:
            next_x, next_y = np.float64(route[row, legs - 1, 0]), np.float64(route[row, legs - 1, 1])
            ahead = math.sqrt((next_x - x) ** 2 + (next_y - y) ** 2)
            looks = ahead < 1.5 or (tick + units.id[row]) % TICKS_BETWEEN_LOOKS == 0
            done = ahead < (PASSED if legs > 1 or units.has_queue[row] else ARRIVED)
            if looks and legs > 1 and not done:
                done = can_drive(
                    room,
                    x,
                    y,
                    np.float64(route[row, legs - 2, 0]),
                    np.float64(route[row, legs - 2, 1]),
                    berth,
                )
            patience = (
                MOST_PATIENCE if legs > 1 else min(PATIENCE + PATIENCE_PER_METRE * ahead, MOST_PATIENCE)
            )
            if units.stalled[row] > patience:
                units.stalled[row] = 0
                if not chasing:
                    units.driving[row] = False
                    continue
            if done:
                legs -= 1
                units.closest[row], units.stalled[row] = -1, 0
            elif looks and (units.detour[row] == 0 or units.stalled[row] > LONGEST_DETOUR):
                # Brushing a corner is no reason to plan again, unless that is what has stopped it.
                share, girth = min(LOOK_AHEAD / ahead, 1.0), berth if units.stalled[row] > 0.5 else 0.05
                if not can_drive(room, x, y, x + (next_x - x) * share, y + (next_y - y) * share, girth):
                    plan[row] = Plan.STALE
            units.legs[row] = legs
        if plan[row] == Plan.PARTIAL and legs < 2:
            plan[row] = Plan.STALE
        if plan[row] == Plan.WHOLE and legs == 0 and not chasing:
            units.driving[row] = False

        if plan[row] == Plan.NONE or plan[row] == Plan.STALE:
            share = max(distance - max(reach - 0.1, 0.0), 0.0) / max(distance, 1e-9)
            stop_x, stop_y = x + (goal_x - x) * share, y + (goal_y - y) * share
            if can_drive(room, x, y, stop_x, stop_y, berth):
                route[row, 0, 0], route[row, 0, 1] = stop_x, stop_y
                units.legs[row], plan[row], units.closest[row] = 1, Plan.WHOLE, -1
            elif plan[row] == Plan.NONE or legs == 0:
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
