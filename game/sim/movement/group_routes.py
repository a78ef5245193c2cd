"""Keeps a group to one route. A member that would go another way than its middle unit joins that one's.

Members still pass a small obstacle on both sides: only a way that strays far from the group's counts as
another.
"""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Record, Records
from game.geometry.exact import length
from game.sim.navigation.clearance import can_drive
from game.sim.navigation.fields import Lattices
from game.sim.navigation.lattice import centre_of
from game.sim.navigation.search import downhill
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
def turns_to_its_group(lattices: Lattices, group: Record, ways: Records, index: int, metres: float) -> bool:
    """If a way down the field strays, make its goal a point of the group's route, unless that is far round.

    It is the bend that is nearest to where the unit would stray, such as the corner of a ford.
    """
    way, route = ways[index], group.route
    if way.joins or group.points < 3 or not _strays(lattices, group, ways, index):
        return False
    best, least, round_about = 0, math.inf, 0.0
    for point in range(group.points - 2, 0, -1):
        x, y = np.float64(route[point, 0]), np.float64(route[point, 1])
        round_about += length(route[point + 1, 0] - x, route[point + 1, 1] - y)
        gap = length(x - way.stray_x, y - way.stray_y)
        if gap <= least:
            best, least = point, gap
            if round_about + length(x - way.x, y - way.y) > MAX_DETOUR * metres + DETOUR_ALLOWANCE:
                best = 0
    if best:
        way.joins, way.goal_x, way.goal_y, way.reach = best, route[best, 0], route[best, 1], 0.0
    return best > 0


@kernel
def _strays(lattices: Lattices, group: Record, ways: Records, index: int) -> bool:
    """Whether a way leaves its group's route. Notes where it is first farthest from it."""
    way, clearance, field = ways[index], lattices.clearance, lattices.field
    at_its_end = length(way.goal_x - group.goal.x, way.goal_y - group.goal.y)
    allowed = most = max(_nearest_on_route(group, way.x, way.y)[0], at_its_end) + STRAYING
    node, next_look = way.start, STEPS_BETWEEN_LOOKS
    while node != field.goal:
        # Once it meets the way of another member, it fares as that did. The queue is done with `previous`.
        earlier = -1 - field.fine.entries[node].previous
        if earlier >= 0 and most == allowed and ways[earlier].group == way.group:
            way.strays, way.stray_x, way.stray_y = (
                ways[earlier].strays,
                ways[earlier].stray_x,
                ways[earlier].stray_y,
            )
            return bool(way.strays)
        field.fine.entries[node].previous, next_look = -1 - index, next_look - 1
        if next_look == 0:
            x, y = centre_of(node, clearance.shape[1], way.width)
            gap, near_x, near_y, at_end = _nearest_on_route(group, x, y)
            if at_end or (gap < allowed < most):
                break
            if gap > most and (most > allowed or not can_drive(clearance, x, y, near_x, near_y, 0.05)):
                most, way.stray_x, way.stray_y = gap, x, y
            next_look = max(int((allowed - gap) / 1.5), STEPS_BETWEEN_LOOKS)
            field.work += group.points // 4
        node = downhill(field.fine, lattices.patches[0], node, field.goal)
    way.strays = most > allowed
    return bool(way.strays)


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
