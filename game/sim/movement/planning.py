"""Finds routes for the units that can't drive straight to their goals.

Units bound for places near one another share the field of one of them, their hub. A tick plans only so much
for each side, and the rest wait. No field outlives its use, so no cache can change who waits.
"""

from typing import Annotated

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats, Ints, Mask, Record, Records, Rows
from game.geometry.exact import length
from game.sim.movement.driving import has_a_long_route
from game.sim.movement.group_routes import middle_member, turns_to_its_group
from game.sim.movement.groups import is_bound_for_its_place
from game.sim.movement.ways import LONGEST_LEG, WAY, Stage, Ways, aim, pull_taut, set_way
from game.sim.navigation.clearance import can_drive
from game.sim.navigation.clusters import SIDE
from game.sim.navigation.fields import (
    Lattices,
    begin_field,
    fine_cost,
    open_way,
    rough_cost,
    widen,
    work_done,
)
from game.sim.navigation.grid import NavGrid, navigation_of
from game.sim.navigation.lattice import centre_of, route_radius
from game.sim.navigation.patches import region_of
from game.sim.navigation.search import ANY_COST, DIAGONAL, STRAIGHT
from game.sim.shapes import distance
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Entities, EntityRecords
from game.sim.state.ids import IdIndex, row_of
from game.sim.state.motion import MAX_GROUP_WAYPOINTS, MAX_WAYPOINTS, Groups, Medium, Plan, Tactic
from game.sim.state.stats import StatsRecords
from game.sim.state.world import World
from game.sim.tables import Tables

WORK_A_TICK = 400_000
"""Shared evenly among the sides. Searching one node is 1, and the rest is reckoned to match."""
WORK_A_WAY = 500
"""About the least that a route takes, which limits how many are looked at."""
CORRIDOR_WORK = 100
"""What searching a corridor will take, for each of its patches before it is widened."""
ROWS_A_TICK = 100_000
"""How many entities a side may look through, for the middle members of its groups."""
LEGS_A_FIELD, MIN_LEGS = 1000, 4
HUB_SPREAD = 0.15
"""How far a unit's goal may be from its hub, as a share of the way that it has to go."""
HORIZON = 384
"""A longer way than so many patches is planned a stretch at a time."""
MANY, FIRST_STRETCH = 16, 6
"""When more than so many wait to set off, one that has no group is first planned so many patches ahead."""
CROWD, FIRST_LEG = 100, 24
"""When more than so many of those share a field, each first gets a few legs of so many nodes."""
NEAR_ENOUGH = 6.0
"""A group whose widest unit can get no nearer than this to the goal has no route in common."""
GroupRecords = Annotated[Records, Groups.record_type]
Layout = Annotated[Ints, np.int32]


def plan_routes(world: World, tables: Tables, asking: Ints) -> None:
    """`asking` holds the rows that want a route."""
    navigation, entities, groups = navigation_of(world), world.entities, world.groups
    allowance = WORK_A_TICK // max(len({*world.players.side[1:].tolist()}), 2)
    for grid, rows in navigation.split(world, asking):
        if len(rows) > 1:
            # It isn't always the same ones that wait, and those that have no route at all come first.
            rows = np.roll(rows, world.tick * -7919)
            has_route = (entities.plan[rows] != Plan.NONE.value) & (entities.waypoints[rows] > 0)
            rows = rows[has_route.argsort(kind="stable")[: allowance // WORK_A_WAY]]
        layout = navigation.layouts[navigation.layers[entities.player[rows[0]], Medium.GROUND]]
        ways, listed = np.zeros(2 * len(rows), WAY), np.zeros(len(groups), bool)
        count = _list_ways(
            entities.records, tables.stats, rows, groups.records, groups.index, layout, listed, ways
        )
        lattices = grid.lattices(*ways["width"][:count].tolist())
        _route_all(lattices, entities.records, groups.records, ways[:count], layout, allowance)


def route_between(grid: NavGrid, width: int, start: Floats, goal: Floats) -> Floats:
    """The points of a route, as many as a group's can hold. It is only `start` if there is no way there."""
    ways, group = np.zeros(1, WAY), Groups(1)
    ways[["row", "width", "radius", "x", "y", "goal_x", "goal_y"]] = -1, width, width / 2, *start, *goal
    _route_all(grid.lattices(width), Entities().records, group.records, ways, np.zeros(2, np.int32), 0)
    return np.array(group.route[0, : group.points[0]] if group.points[0] else [start], float)


@entry_kernel
def _list_ways(
    entities: EntityRecords,
    stats: StatsRecords,
    rows: Rows,
    groups: GroupRecords,
    group_index: IdIndex,
    layout: Layout,
    listed: Annotated[Mask, np.bool_],
    ways: Ways,
) -> int:
    """One for each unit, after one for its group if that has no route for this layout. Returns how many."""
    count, rows_left, waiting = 0, ROWS_A_TICK, 0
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
            if not (listed[found] or _is_routed(group, layout)):
                if rows_left <= 0:
                    continue
                rows_left -= len(entities)
                middle = entities[middle_member(entities, stats, group)]
                set_way(ways[count], -1, found, middle.position, group.goal, group.width / 2)
                listed[found], count = True, count + 1
        else:
            found = -1
        set_way(ways[count], row, found, unit.position, unit.routed_to, np.float64(own.radius))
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
def _is_routed(group: Record, layout: Layout) -> bool:
    return bool(group.routed_on[0] == layout[0] and group.routed_on[1] == layout[1])


@entry_kernel
def _route_all(
    lattices: Lattices,
    entities: EntityRecords,
    groups: GroupRecords,
    ways: Ways,
    layout: Layout,
    allowance: int,
) -> None:
    """Until the allowance is used up, though the first unit gets its route whatever that takes."""
    field, count = lattices.field, 0
    trail, waypoints = np.empty((LONGEST_LEG + 1, 2)), np.empty((MAX_GROUP_WAYPOINTS, 2))
    limit, first_unit = work_done(field) + allowance, ways[min(int(ways[0].row < 0), len(ways) - 1)]
    while count < len(ways) and (count < 2 or work_done(field) < limit - allowance // 2):
        aim(lattices, ways[count])
        count += 1
    for leader in range(count):
        way = ways[leader]
        while way.stage == Stage.WAITING and (work_done(field) < limit or first_unit.stage != Stage.DONE):
            # A field that took long to make is still worth reading from for a while.
            sharing = _make_field(lattices, groups, ways[leader:count], layout, allowance)
            last_read = max(limit, work_done(field) + allowance // 2)
            for index in range(leader, count):
                other = ways[index]
                if other.stage != Stage.SHARING:
                    continue
                other.stage = Stage.WAITING
                if index > leader and work_done(field) > last_read:
                    continue
                metres = fine_cost(lattices, other.start, ANY_COST) / STRAIGHT
                if other.row >= 0 <= other.group and turns_to_its_group(
                    lattices, groups[other.group], ways, index, metres
                ):
                    aim(lattices, other)
                else:
                    most = min(max(LEGS_A_FIELD // sharing, MIN_LEGS), MAX_WAYPOINTS)
                    longest = FIRST_LEG if other.hurried and sharing > CROWD else LONGEST_LEG
                    legs = pull_taut(
                        lattices,
                        other,
                        most if other.row >= 0 else MAX_GROUP_WAYPOINTS,
                        longest,
                        trail,
                        waypoints,
                    )
                    _finish(entities, groups, other, layout, waypoints, legs)
        if way.stage == Stage.DIRECT:
            waypoints[0, 0], waypoints[0, 1] = way.last_x, way.last_y
            _finish(entities, groups, way, layout, waypoints, int(way.start > 0))


@kernel
def _make_field(lattices: Lattices, groups: GroupRecords, ways: Ways, layout: Layout, allowance: int) -> int:
    """For the first of the ways, and for those others that can share it. Returns how many share."""
    clearance, field, leader = lattices.clearance, lattices.field, ways[0]
    patches, hub, sharing = lattices.patches[leader.width], leader.hub, 0
    hub_x, hub_y = centre_of(hub, clearance.shape[1], leader.width)
    alone = leader.hurried and leader.group < 0
    horizon = FIRST_STRETCH if alone else HORIZON
    while True:
        begin_field(lattices, leader.width, hub, leader.start, False)
        if rough_cost(lattices, leader.start, ANY_COST) <= horizon * SIDE * DIAGONAL:
            break
        hub = open_way(lattices, leader.start, horizon)
    region, limit = region_of(patches, lattices.across, hub), ANY_COST
    for way in ways[: 1 if alone else len(ways)]:
        # A unit that may have to join its group's route waits until there is one.
        ready = way.row < 0 or way.group < 0 or _is_routed(groups[way.group], layout)
        ready |= leader.row < 0 and way.group == leader.group
        if way.stage != Stage.WAITING or way.width != leader.width or not ready:
            continue
        spread = HUB_SPREAD * length(way.last_x - way.x, way.last_y - way.y) + 1
        if length(way.last_x - hub_x, way.last_y - hub_y) > spread and way.hub != leader.hub:
            continue
        if work_done(field) + CORRIDOR_WORK * field.count > limit:
            break
        radius = route_radius(way.radius)
        if (
            region_of(patches, lattices.across, way.start) == region
            and (way.hub == leader.hub or can_drive(clearance, hub_x, hub_y, way.last_x, way.last_y, radius))
            and (
                hub == leader.hub
                or not sharing
                or can_drive(clearance, way.x, way.y, leader.x, leader.y, 0.05)
            )
            and rough_cost(lattices, way.start, ANY_COST) <= 2 * HORIZON * SIDE * DIAGONAL
        ):
            open_way(lattices, way.start, ANY_COST)
            limit = min(limit, work_done(field) + CORRIDOR_WORK * field.count + allowance // 2)
            way.stage, way.cut_short, sharing = Stage.SHARING, hub != leader.hub, sharing + 1
    widen(lattices, int(alone))
    fine_cost(lattices, leader.start, ANY_COST)
    return sharing


@kernel
def _finish(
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
