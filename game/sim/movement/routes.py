"""Keeps each unit's route true as it drives: takes shortcuts, notices when it is lost, and ends the drive."""

import numpy as np

from game.compiled import entry_kernel, inline_kernel, kernel
from game.geometry.arrays import Ints, Record
from game.geometry.exact import length
from game.sim.navigation.clearance import can_drive
from game.sim.navigation.lattice import route_radius
from game.sim.shapes import distance
from game.sim.state.effective_stats import stats_of
from game.sim.state.motion import Plan, Tactic
from game.sim.tables import Tables, layer_of

ARRIVED, PASSED = 0.04, 0.25
"""Metres from a waypoint at which it is done with: one to stop at, and one to drive on from."""
PATIENCE, PATIENCE_PER_METRE, MAX_PATIENCE = 0.8, 0.7, 20.0
"""The seconds for which a stalled unit keeps trying grow with the distance that it has left."""
TICKS_BETWEEN_LOOKS, TICKS_BETWEEN_EXTENSIONS = 4, 20
LOOK_AHEAD = 10.0
LONGEST_DETOUR = 6.0
"""The seconds for which a unit that is getting round others may lose sight of its waypoint."""
CHASE_SLACK = 0.15
"""How far a quarry may move before the route is made again, as a share of its distance."""


@entry_kernel
def review_routes(tables: Tables) -> int:
    """Lists the rows that need a route planned."""
    count = 0
    for row in tables.units:
        unit = tables.entities[row]
        if unit.tactic == Tactic.CHASE or (unit.driving and unit.tactic != Tactic.STAND):
            own, layout = stats_of(tables.stats, unit), tables.layouts[tables.layers[unit.player, 0]]
            # One that a status holds still keeps its drive for later.
            if own.speed > 0 or not own.drives:
                tables.listed[count] = row
                count += _review(unit, own, tables.clearances[layer_of(tables, unit)], layout, tables.tick)
    return count


@inline_kernel
def _review(unit: Record, own: Record, clearance: Ints, layout: Ints, tick: int) -> bool:
    """Returns whether the unit needs a route planned."""
    chasing, x, y = unit.tactic == Tactic.CHASE, unit.position.x, unit.position.y
    goal = unit.chase_point if chasing else unit.goal
    metres, reach = distance(unit.position, goal), 0.0 if chasing else np.float64(unit.reach)
    radius = route_radius(own.radius)
    if not chasing and (metres <= max(reach, ARRIVED) or own.speed == 0):
        unit.driving = False
        return False
    if abs(goal.x - unit.routed_to.x) + abs(goal.y - unit.routed_to.y) > (
        CHASE_SLACK * metres if chasing else 0.0
    ):
        unit.routed_to, unit.plan = goal, Plan.NONE
    # Units look in turn, since following a long route to see if it is blocked takes a while.
    looks = unit.plan == Plan.NONE or (tick + unit.id) % TICKS_BETWEEN_LOOKS == 0
    if looks and (unit.routed_on[0] != layout[0] or unit.routed_on[1] != layout[1]):
        # With no more footprints than before, one must have gone, which may open a better way.
        if unit.plan != Plan.NONE and (
            layout[0] <= unit.routed_on[0] or _is_blocked(unit, clearance, radius)
        ):
            unit.plan = Plan.STALE
        unit.routed_on[0], unit.routed_on[1] = layout[0], layout[1]

    gives_up = unit.plan != Plan.NONE and unit.waypoints > 0 and not _follow(unit, clearance, radius, tick)
    if not chasing and (gives_up or (unit.plan == Plan.WHOLE and unit.waypoints == 0)):
        unit.driving = False
        return False
    if unit.plan == Plan.PARTIAL and unit.waypoints < 3:
        # Those that ask for more on the same tick can share a field.
        left = length(unit.route[0, 0] - x, unit.route[0, 1] - y) * unit.waypoints
        if (unit.waypoints < 2 and left < LOOK_AHEAD) or tick % TICKS_BETWEEN_EXTENSIONS == 1:
            unit.plan = Plan.STALE
    if Plan.PARTIAL <= unit.plan <= Plan.WHOLE:
        return False
    share = max(metres - max(reach - 0.1, 0.0), 0.0) / max(metres, 1e-9)
    stop_x, stop_y = x + (goal.x - x) * share, y + (goal.y - y) * share
    if not can_drive(clearance, x, y, stop_x, stop_y, radius):
        return True
    unit.route[0, 0], unit.route[0, 1] = stop_x, stop_y
    unit.waypoints, unit.plan, unit.closest = 1, Plan.WHOLE, -1
    return False


@inline_kernel
def _follow(unit: Record, clearance: Ints, radius: float, tick: int) -> bool:
    """Drop a waypoint that is done with, and notice when the next is lost. Returns False on giving up."""
    x, y, route, left = unit.position.x, unit.position.y, unit.route, int(unit.waypoints)
    next_x, next_y = np.float64(route[left - 1, 0]), np.float64(route[left - 1, 1])
    ahead = length(next_x - x, next_y - y)
    looks = ahead < 1.5 or (tick + unit.id) % TICKS_BETWEEN_LOOKS == 0
    done = ahead < (PASSED if left > 1 or unit.has_queue else ARRIVED)
    if looks and left > 1 and not done:
        done = can_drive(
            clearance, x, y, np.float64(route[left - 2, 0]), np.float64(route[left - 2, 1]), radius
        )
    if unit.stalled > (
        MAX_PATIENCE if left > 1 else min(PATIENCE + PATIENCE_PER_METRE * ahead, MAX_PATIENCE)
    ):
        unit.stalled = 0
        return False
    if done:
        unit.waypoints, unit.closest, unit.stalled = left - 1, -1, 0
    elif looks and (unit.detour == 0 or unit.stalled > LONGEST_DETOUR):
        # Brushing a corner is no reason to plan again, unless that is what has stopped it.
        share, girth = min(LOOK_AHEAD / ahead, 1.0), radius if unit.stalled > 0.5 else 0.05
        if not can_drive(clearance, x, y, x + (next_x - x) * share, y + (next_y - y) * share, girth):
            unit.plan = Plan.STALE if unit.plan == Plan.STALE else Plan.LOST
    return True


@kernel
def _is_blocked(unit: Record, clearance: Ints, radius: float) -> bool:
    x, y = unit.position.x, unit.position.y
    for leg in range(int(unit.waypoints), 0, -1):
        next_x, next_y = np.float64(unit.route[leg - 1, 0]), np.float64(unit.route[leg - 1, 1])
        if not can_drive(clearance, x, y, next_x, next_y, radius):
            return True
        x, y = next_x, next_y
    return False
