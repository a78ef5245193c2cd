"""A way is a route in the making. These are listed for the units that ask, and given back when done."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats, Ints, Mask, Record, Records, Rows
from game.geometry.exact import length
from game.sim.movement.driving import has_a_long_route
from game.sim.movement.group_routes import middle_member
from game.sim.movement.groups import is_bound_for_its_place
from game.sim.navigation.lattice import width_of
from game.sim.shapes import distance
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import EntityRecords
from game.sim.state.ids import IdIndex, row_of
from game.sim.state.motion import MAX_WAYPOINTS, Groups, Plan, Tactic
from game.sim.state.stats import StatsRecords

GROUPS_A_TICK = 32
"""For each side. Finding a group's middle member takes a pass over all entities."""
MANY = 16
"""When more than so many wait to set off, they are `hurried`: each gets only the start of its route."""
NEAR_ENOUGH = 6.0
"""A group whose widest unit can get no nearer than this to the goal has no route in common."""

WAY = np.dtype(
    [(name, np.int64) for name in ("row", "group", "stage", "width", "start", "hub", "joins", "resumes")]
    + [(name, np.float64) for name in ("x", "y", "goal_x", "goal_y", "reach", "radius")]
    + [(name, np.float64) for name in ("last_x", "last_y", "stray_x", "stray_y")]
    + [("strays", np.bool_), ("cut_short", np.bool_), ("hurried", np.bool_)],
    align=True,
)
"""From (x, y) by the nodes `start` and `hub` to the `last` point, which is as near the goal as it can get.

`row` is its unit's, or -1 if it is the group's own. `group` is the row of the group whose route it keeps to,
or -1. It may have a point of another route for its goal: the one at which it `joins` its group's, or the one
from which so many waypoints are left as it `resumes` its unit's own. It is `cut_short` if its field or its
waypoints end before its last point.
"""
Ways = Annotated[Records, WAY]
GroupRecords = Annotated[Records, Groups.record_type]
Layout = Annotated[Ints, np.int32]
"""A line of `Navigation.layouts`."""


class Stage(IntEnum):
    WAITING = 0
    """For a field."""
    SHARING = 1
    """In the one that is open."""
    DIRECT = 2
    """It needs none."""
    DONE = 3


@entry_kernel
def list_ways(
    entities: EntityRecords,
    stats: StatsRecords,
    rows: Rows,
    groups: GroupRecords,
    group_index: IdIndex,
    layout: Layout,
    listed: Annotated[Mask, np.bool_],
    ways: Ways,
) -> int:
    """One for each unit, after one for its group if that has no route for this layout. Returns how many.

    `listed` starts empty, and notes those groups.
    """
    count, groups_left, waiting = 0, GROUPS_A_TICK, 0
    for row in rows:
        unit = entities[row]
        own, chasing = stats_of(stats, unit), unit.tactic == Tactic.CHASE
        found = row_of(group_index, unit.group)
        resumes = (unit.waypoints - 1) * (unit.plan == Plan.LOST and has_a_long_route(unit))
        together = not (chasing or resumes) and (unit.order_target != 0 or is_bound_for_its_place(unit))
        if together and found >= 0 and groups[found].medium == own.medium:
            group = groups[found]
            if unit.order_target and distance(unit.goal, group.goal) > NEAR_ENOUGH and not listed[found]:
                # The group's target has moved.
                group.goal, group.routed_on[0] = unit.goal, -1
            if not (listed[found] or is_routed(group, layout)):
                if groups_left <= 0:
                    continue
                groups_left -= 1
                middle = entities[middle_member(entities, stats, group)]
                _set_way(ways[count], -1, found, middle.position, group.goal, group.width / 2)
                listed[found], count = True, count + 1
        else:
            found = -1
        _set_way(ways[count], row, found, unit.position, unit.routed_to, np.float64(own.radius))
        way, count = ways[count], count + 1
        way.resumes, way.reach = resumes, 0.0 if chasing or resumes else unit.reach
        way.hurried = unit.plan == Plan.NONE or unit.waypoints == 0
        waiting += way.hurried
        if resumes:
            way.goal_x, way.goal_y = unit.route[resumes - 1, 0], unit.route[resumes - 1, 1]
    for index in range(count if waiting <= MANY else 0):
        ways[index].hurried = False
    return count


@kernel
def is_routed(group: Record, layout: Layout) -> bool:
    return bool(group.routed_on[0] == layout[0] and group.routed_on[1] == layout[1])


@kernel
def _set_way(way: Record, row: int, group: int, start: Record, goal: Record, radius: float) -> None:
    way.row, way.group, way.radius, way.width = row, group, radius, width_of(radius)
    way.x, way.y, way.goal_x, way.goal_y = start.x, start.y, goal.x, goal.y


@kernel
def finish_way(
    entities: EntityRecords, groups: GroupRecords, way: Record, layout: Layout, waypoints: Floats, legs: int
) -> None:
    """Give the first `legs` of the waypoints to the unit or the group whose way it is."""
    way.stage = Stage.DONE
    if way.row < 0:
        group = groups[way.group]
        common = legs > 0 and length(way.last_x - way.goal_x, way.last_y - way.goal_y) <= NEAR_ENOUGH
        group.routed_on[0], group.routed_on[1], group.points = layout[0], layout[1], common * (legs + 1)
        group.route[0, 0], group.route[0, 1] = way.x, way.y
        for leg in range(legs):
            group.route[leg + 1, 0], group.route[leg + 1, 1] = waypoints[leg, 0], waypoints[leg, 1]
        return
    if way.joins and not way.cut_short:
        group = groups[way.group]
        for point in range(way.joins + 1, min(group.points, way.joins + 1 + MAX_WAYPOINTS - legs)):
            waypoints[legs, 0], waypoints[legs, 1] = group.route[point, 0], group.route[point, 1]
            legs += 1
    unit = entities[way.row]
    for point in range(way.resumes - 2, -1, -1):
        if 0 < legs < MAX_WAYPOINTS and not way.cut_short:
            waypoints[legs, 0], waypoints[legs, 1] = unit.route[point, 0], unit.route[point, 1]
            legs += 1
    for leg in range(legs):
        unit.route[legs - 1 - leg, 0], unit.route[legs - 1 - leg, 1] = waypoints[leg, 0], waypoints[leg, 1]
    unit.waypoints, unit.closest = legs, -1
    unit.plan = Plan.PARTIAL if way.cut_short or way.joins or way.resumes else Plan.WHOLE
