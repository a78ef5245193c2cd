"""Finds routes for the units that can't drive straight to their goals.

Units bound for places near one another share the field of one of them, their hub. A tick plans only so much
for each side, and the rest wait. No field outlives its use, so no cache can change who waits.
"""

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats, Ints, Record
from game.geometry.exact import length
from game.sim.movement.group_routes import turns_to_its_group
from game.sim.movement.tracing import aim, pull_taut
from game.sim.movement.ways import WAY, GroupRecords, Layout, Stage, Ways, finish_way, is_routed, list_ways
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
from game.sim.state.entities import Entities, EntityRecords
from game.sim.state.motion import MAX_GROUP_WAYPOINTS, MAX_WAYPOINTS, Groups, Medium, Plan
from game.sim.state.world import World
from game.sim.tables import Tables

WORK_A_TICK = 400_000
"""Shared evenly among the sides. Searching one node is 1, and the rest is reckoned to match."""
WORK_A_WAY = 500
"""About the least that a route takes, which limits how many are looked at."""
CORRIDOR_WORK = 100
"""What searching a corridor will take, for each of its patches before it is widened."""
LEGS_A_FIELD, MIN_LEGS, LONGEST_LEG = 1000, 4, 256
HUB_SPREAD = 0.15
"""How far a unit's goal may be from its hub, as a share of the way that it has to go."""
HORIZON, FIRST_STRETCH = 384, 6
"""How many patches ahead a way is planned at a time; and a hurried one, with no group or no work left."""
CROWD, FIRST_LEG = 100, 24
"""When more than so many share a field, the legs of those that are hurried span only so many nodes."""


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
        count = list_ways(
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
            brief = way.hurried and (way.group < 0 or work_done(field) >= limit)
            sharing = _make_field(lattices, groups, ways[leader:count], layout, allowance // 2, brief)
            share = min(max(LEGS_A_FIELD // sharing, MIN_LEGS), MAX_WAYPOINTS)
            # A field that took long to make is still worth reading from for a while.
            last_read = max(limit, work_done(field) + allowance // 2)
            for index in range(leader, count):
                other = ways[index]
                if other.stage != Stage.SHARING:
                    continue
                other.stage = Stage.WAITING
                if index > leader and work_done(field) > last_read:
                    continue
                metres = fine_cost(lattices, other.start, ANY_COST) / STRAIGHT
                is_member = other.row >= 0 and other.group >= 0
                if is_member and turns_to_its_group(lattices, groups[other.group], ways, index, metres):
                    aim(lattices, other)
                    continue
                most = share if other.row >= 0 else MAX_GROUP_WAYPOINTS
                longest = FIRST_LEG if other.hurried and sharing > CROWD else LONGEST_LEG
                legs = pull_taut(lattices, other, most, longest, trail, waypoints)
                finish_way(entities, groups, other, layout, waypoints, legs)
        if way.stage == Stage.DIRECT:
            waypoints[0, 0], waypoints[0, 1] = way.last_x, way.last_y
            finish_way(entities, groups, way, layout, waypoints, int(way.start > 0))


@kernel
def _make_field(
    lattices: Lattices, groups: GroupRecords, ways: Ways, layout: Layout, spare: int, brief: bool
) -> int:
    """For the first of the ways, and others that can share it for `spare` work. Returns how many share.

    A `brief` one is for the start of the first way alone.
    """
    field, leader, sharing, limit = lattices.field, ways[0], 0, ANY_COST
    goal, horizon = leader.hub, FIRST_STRETCH if brief else HORIZON
    while True:
        begin_field(lattices, leader.width, goal, leader.start, False)
        if rough_cost(lattices, leader.start, ANY_COST) <= horizon * SIDE * DIAGONAL:
            break
        goal = open_way(lattices, leader.start, horizon)
    for way in ways[: 1 if brief else len(ways)]:
        if work_done(field) + CORRIDOR_WORK * field.count > limit:
            break
        # A unit that may have to join its group's route waits until there is one.
        ready = (
            way.row < 0 or way.group < 0 or way.group == leader.group or is_routed(groups[way.group], layout)
        )
        if sharing == 0 or (way.stage == Stage.WAITING and ready and _can_share(lattices, leader, way)):
            open_way(lattices, way.start, ANY_COST)
            limit = min(limit, work_done(field) + CORRIDOR_WORK * field.count + spare)
            way.stage, way.cut_short, sharing = Stage.SHARING, goal != leader.hub, sharing + 1
    widen(lattices, int(brief))
    fine_cost(lattices, leader.start, ANY_COST)
    return sharing


@kernel
def _can_share(lattices: Lattices, leader: Record, way: Record) -> bool:
    """Whether the leader's field will do for another way."""
    clearance, patches, goal = lattices.clearance, lattices.patches[leader.width], lattices.field.goal
    x, y = centre_of(leader.hub, clearance.shape[1], leader.width)
    spread = HUB_SPREAD * length(way.last_x - way.x, way.last_y - way.y) + 1
    same_hub = way.hub == leader.hub
    return bool(
        way.width == leader.width
        and (same_hub or length(way.last_x - x, way.last_y - y) <= spread)
        and region_of(patches, lattices.across, way.start) == region_of(patches, lattices.across, goal)
        and (same_hub or can_drive(clearance, x, y, way.last_x, way.last_y, route_radius(way.radius)))
        # A field that ends on the leader's way is only for those that are with the leader.
        and (goal == leader.hub or can_drive(clearance, way.x, way.y, leader.x, leader.y, 0.05))
        and rough_cost(lattices, way.start, ANY_COST) <= 2 * HORIZON * SIDE * DIAGONAL
    )
