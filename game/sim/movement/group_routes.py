"""Keeps a group to one route. A member that would go another way than its middle unit joins that one's.

Members still pass a small obstacle on both sides: only a way that strays far from the group's counts as
another.
"""

import math

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Place, Record, Records
from game.geometry.exact import length
from game.sim.navigation.clearance import can_drive
from game.sim.navigation.fields import downhill
from game.sim.navigation.lattice import STEP_X, STEP_Y, centre_of
from game.sim.shapes import distance
from game.sim.state.effective_stats import stats_of

STRAYING = 3.0
"""How much farther from the group's route a member's may go than it is at its ends, in metres."""
STEPS_BETWEEN_LOOKS = 3
MAX_DETOUR, DETOUR_ALLOWANCE = 1.5, 10.0
"""A member goes its own way after all if the group's is this many times as long, and so many metres more."""


@kernel
def middle_member(entities: Records, stats: Records, group: Record) -> int:
    """The row of the member that is nearest to the middle of them all."""
    x = y = count = 0.0
    for unit in entities:
        if _takes_its_route(stats, unit, group):
            x, y, count = x + unit.position.x, y + unit.position.y, count + 1
    best, least = -1, math.inf
    for row, unit in enumerate(entities):
        away = length(unit.position.x - x / count, unit.position.y - y / count)
        if away < least and _takes_its_route(stats, unit, group):
            best, least = row, away
    return best


@kernel
def _takes_its_route(stats: Records, unit: Record, group: Record) -> bool:
    return bool(unit.group == group.id and stats_of(stats, unit).medium == group.medium)


@kernel
def farthest_stray(
    clearance: Ints, nodes: Ints, links: Ints, way: tuple[int, int, int], unit: Record, group: Record
) -> tuple[bool, float, float]:
    """Whether a unit's way down a field leaves its group's route, and where it is first farthest from it."""
    (node, hub, width), columns = way, clearance.shape[1]
    hub_x, hub_y = centre_of(hub, columns, width)
    off_route = _nearest_on_route(group, unit.position.x, unit.position.y)[0]
    allowed = most = max(off_route, distance(unit.goal, group.goal)) + STRAYING
    stray_x, stray_y, steps = 0.0, 0.0, 0
    while node != hub:
        x, y = centre_of(node, columns, width)
        steps += 1
        if steps % STEPS_BETWEEN_LOOKS == 0:
            gap, near_x, near_y, at_end = _nearest_on_route(group, x, y)
            if at_end or (gap < allowed < most):
                break
            if gap > most and (most > allowed or not can_drive(clearance, x, y, near_x, near_y, 0.05)):
                most, stray_x, stray_y = gap, x, y
        step = downhill(nodes, links, columns, node, int(hub_x - x), int(hub_y - y))
        node += STEP_Y[step] * columns + STEP_X[step]
    return most > allowed, stray_x, stray_y


@kernel
def joining_point(group: Record, stray: Place, unit: Record, own_metres: float) -> int:
    """The point of the group's route to make for, or -1 if that would be too far round.

    It is the bend that is nearest to where the unit would stray, such as the corner of a ford.
    """
    route, best, least = group.route, group.points - 1, math.inf
    for point in range(1, group.points - 1):
        if length(route[point, 0] - stray[0], route[point, 1] - stray[1]) < least:
            best, least = point, length(route[point, 0] - stray[0], route[point, 1] - stray[1])
    if least == math.inf:
        best = 0
    metres = length(route[best, 0] - unit.position.x, route[best, 1] - unit.position.y)
    for point in range(best + 1, group.points):
        metres += length(route[point, 0] - route[point - 1, 0], route[point, 1] - route[point - 1, 1])
    return int(best) if metres <= MAX_DETOUR * own_metres + DETOUR_ALLOWANCE else -1


@kernel
def _nearest_on_route(group: Record, x: float, y: float) -> tuple[float, float, float, bool]:
    """The metres to the group's route, its nearest point, and whether that is its end."""
    least, near_x, near_y, at_end = math.inf, x, y, False
    route: Floats = group.route
    for point in range(1, group.points):
        from_x, from_y = route[point - 1, 0], route[point - 1, 1]
        east, north = route[point, 0] - from_x, route[point, 1] - from_y
        share = ((x - from_x) * east + (y - from_y) * north) / (east * east + north * north + 1e-9)
        on_x, on_y = from_x + east * min(max(share, 0.0), 1.0), from_y + north * min(max(share, 0.0), 1.0)
        if (on_x - x) ** 2 + (on_y - y) ** 2 < least:
            least, near_x, near_y = (on_x - x) ** 2 + (on_y - y) ** 2, on_x, on_y
            at_end = share >= 1 and point == group.points - 1
    return math.sqrt(least), near_x, near_y, at_end
