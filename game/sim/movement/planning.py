"""Reads any-angle routes out of flow fields, for the units that can't drive straight to their goals.

Units bound for places near one another share the field of one of them, their hub. A tick plans only so much
for each side, and the rest wait. That is counted as if no field were cached, so caches can't change who
waits.
"""

from typing import NamedTuple

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Place, Record, Records
from game.geometry.exact import length
from game.sim.movement.group_routes import farthest_stray, joining_point, middle_member
from game.sim.movement.groups import is_bound_for_its_place
from game.sim.navigation.clearance import can_drive
from game.sim.navigation.fields import ANY_COST, COST, STRAIGHT, downhill, expand, field_to
from game.sim.navigation.grid import Lattices, navigation_of
from game.sim.navigation.lattice import (
    STEP_X,
    STEP_Y,
    centre_of,
    entry_node,
    nearest_node,
    route_radius,
    width_of,
)
from game.sim.shapes import distance
from game.sim.state.effective_stats import stats_of
from game.sim.state.ids import row_of
from game.sim.state.motion import MAX_GROUP_WAYPOINTS, MAX_WAYPOINTS, Medium, Plan, Tactic
from game.sim.state.world import World
from game.sim.tables import Tables

NODES_A_TICK = 1_500_000
"""A field is charged the square of the distance that it must span, up to the whole map."""
LEGS_A_TICK = 2000
MIN_LEGS = 3
HUB_SPREAD = 0.15
"""How far a unit's goal may be from its hub, as a share of the way that it has to go."""
MAX_INHERITED = 12
LONGEST_LEG = 256
NEAR_ENOUGH = 6.0
"""A group whose widest unit can get no nearer than this to the goal has no route in common."""


class Way(NamedTuple):
    """What is to be read from a field: the way from one point to another, by way of two nodes."""

    start: int
    hub: int
    width: int
    radius: float
    origin: Place
    end: Place


def plan_routes(world: World, tables: Tables, asking: Ints) -> None:
    """`asking` holds the rows that want a route."""
    navigation, entities, groups = navigation_of(world), world.entities, world.groups
    for grid, rows in navigation.split(world, asking):
        # When some must wait, it isn't always the same ones, and those that have no route at all come first.
        first = tables.tick * 7919 % len(rows)
        rows = np.concatenate([rows[first:], rows[:first]])
        has_route = (entities.plan[rows] != Plan.NONE.value) & (entities.waypoints[rows] > 0)
        rows, lattices = rows[has_route.argsort(kind="stable")], grid.lattices(*groups.width.tolist())
        layout = navigation.layouts[navigation.layers[entities.player[rows[0]], Medium.GROUND]]
        _plan(tables, rows, lattices, groups.records, groups.index, layout)


@kernel
def _plan(
    tables: Tables, asking: Ints, lattices: Lattices, groups: Records, group_index: Ints, layout: Ints
) -> None:
    entities, clearance = tables.entities, lattices.clearance
    max_legs = min(max(LEGS_A_TICK // len(asking), MIN_LEGS), MAX_WAYPOINTS)
    # Each is a node, and the width that it has been charged for; 0 for one that is only inherited.
    hubs, first_group = np.zeros((len(asking) + MAX_INHERITED, 2), np.int64), entities[asking[0]].group
    hub_count = inherited = _inherit_hubs(entities, first_group, hubs)
    trail, waypoints = np.empty((LONGEST_LEG + 1, 2)), np.empty((MAX_GROUP_WAYPOINTS, 2))
    nodes_left, searches_left, legs_left = NODES_A_TICK, NODES_A_TICK, LEGS_A_TICK
    for row in asking:
        if legs_left <= 0 or searches_left <= 0:
            break
        legs_left -= 1
        unit = entities[row]
        unit.closest, goal = -1, (unit.routed_to.x, unit.routed_to.y)
        reach = 0.0 if unit.tactic == Tactic.CHASE else np.float64(unit.reach)
        way = _way(lattices, stats_of(tables.stats, unit).radius, unit.position, goal, reach)
        (x, y), (last_x, last_y) = way.origin, way.end
        if way.start < 0:
            unit.waypoints, unit.plan = 0, Plan.WHOLE
            continue
        searches_left -= 4 * int(length(last_x - goal[0], last_y - goal[1]) + 1) ** 2
        if can_drive(clearance, x, y, last_x, last_y, way.radius):
            unit.route[0, 0], unit.route[0, 1] = last_x, last_y
            unit.waypoints, unit.plan = 1, Plan.WHOLE
            continue

        hub = _shared_hub(
            lattices, way, unit.field_goal, hubs[0 if unit.group == first_group else inherited : hub_count]
        )
        known = False
        for index in range(hub_count):
            known = known or (hubs[index, 0] == hub and hubs[index, 1] == way.width)
        if not known:
            if nodes_left <= 0:
                continue
            hubs[hub_count, 0], hubs[hub_count, 1] = hub, way.width
            hub_count += 1
            nodes_left -= min(int(4 * length(last_x - x, last_y - y) ** 2) + 1000, clearance.size)
        unit.field_goal, way = hub, Way(way.start, hub, way.width, way.radius, way.origin, way.end)

        joins, found = -1, row_of(group_index, unit.group) if unit.tactic != Tactic.CHASE else -1
        if found >= 0 and groups[found].medium != stats_of(tables.stats, unit).medium:
            found = -1
        if found >= 0 and unit.order_target and distance(unit.goal, groups[found].goal) > NEAR_ENOUGH:
            # The group's target has moved.
            groups[found].goal, groups[found].routed_on[0] = unit.goal, -1
        if found >= 0 and (unit.order_target or is_bound_for_its_place(unit)):
            _route_group(tables, lattices, groups[found], layout, trail, waypoints)
            joins = _where_to_join(lattices, way, unit, groups[found])
        if joins >= 0:
            legs, whole = _join(lattices, way, groups[found], joins, trail, waypoints)
        else:
            legs, whole = _pull_taut(lattices, way, max_legs, trail, waypoints[:MAX_WAYPOINTS])
        for leg in range(legs):
            unit.route[legs - 1 - leg, 0], unit.route[legs - 1 - leg, 1] = (
                waypoints[leg, 0],
                waypoints[leg, 1],
            )
        unit.waypoints, unit.plan = legs, Plan.WHOLE if whole else Plan.PARTIAL
        legs_left -= legs


@kernel
def _way(lattices: Lattices, radius: float, at: Record, goal: Place, reach: float) -> Way:
    """To the nearest place to `goal` that can be reached. Its `start` is -1 if there is no driving off."""
    clearance, width, origin = lattices.clearance, width_of(radius), (at.x, at.y)
    start, columns, regions = (
        entry_node(clearance, width, at.x, at.y),
        clearance.shape[1],
        lattices.regions[width],
    )
    if start < 0:
        return Way(start, start, width, radius, origin, origin)
    hub = nearest_node(regions, columns, width, regions[start], goal, reach, origin)
    hub_x, hub_y = centre_of(hub, columns, width)
    return Way(
        start,
        hub,
        width,
        route_radius(radius),
        origin,
        _edge_towards(clearance, hub_x, hub_y, goal, reach, radius),
    )


@kernel
def _shared_hub(lattices: Lattices, way: Way, previous: int, hubs: Ints) -> int:
    """A hub that will do for a way. The unit's last comes first, since that field is likely to be there."""
    clearance, regions, (last_x, last_y) = lattices.clearance, lattices.regions[way.width], way.end
    spread = HUB_SPREAD * length(last_x - way.origin[0], last_y - way.origin[1]) + 1
    for index in range(-1, len(hubs)):
        hub = previous if index < 0 else hubs[index, 0]
        if 0 <= hub < clearance.size and regions[hub] == regions[way.start]:
            x, y = centre_of(hub, clearance.shape[1], way.width)
            if length(x - last_x, y - last_y) <= spread and can_drive(
                clearance, x, y, last_x, last_y, way.radius
            ):
                return int(hub)
    return way.hub


@kernel
def _expanded_field(lattices: Lattices, way: Way) -> int:
    fields, columns = lattices.fields, lattices.clearance.shape[1]
    field = field_to(fields, columns, way.hub, way.width, way.start)
    expand(
        fields.nodes[field], fields.searches[field], lattices.links[way.width], columns, way.start, ANY_COST
    )
    return field


@kernel
def _route_group(
    tables: Tables, lattices: Lattices, group: Record, layout: Ints, trail: Floats, waypoints: Floats
) -> None:
    """Work out the group's route, unless it has one for the present layout."""
    if group.routed_on[0] == layout[0] and group.routed_on[1] == layout[1]:
        return
    group.routed_on[0], group.routed_on[1], group.points = layout[0], layout[1], 0
    goal = group.goal.x, group.goal.y
    middle = tables.entities[middle_member(tables.entities, tables.stats, group)]
    way = _way(lattices, group.width / 2, middle.position, goal, 0.0)
    if way.start >= 0 and length(way.end[0] - goal[0], way.end[1] - goal[1]) <= NEAR_ENOUGH:
        legs = _pull_taut(lattices, way, MAX_GROUP_WAYPOINTS, trail, waypoints)[0]
        group.points, group.route[0, 0], group.route[0, 1] = legs + 1, way.origin[0], way.origin[1]
        for leg in range(legs):
            group.route[leg + 1, 0], group.route[leg + 1, 1] = waypoints[leg, 0], waypoints[leg, 1]


@kernel
def _where_to_join(lattices: Lattices, way: Way, unit: Record, group: Record) -> int:
    """The point of its group's route that a unit makes for; -1 if its own way will do."""
    if group.points < 2:
        return -1
    nodes, ends = lattices.fields.nodes[_expanded_field(lattices, way)], (way.start, way.hub, way.width)
    strays, x, y = farthest_stray(lattices.clearance, nodes, lattices.links[way.width], ends, unit, group)
    return joining_point(group, (x, y), unit, nodes[way.start, COST] / STRAIGHT) if strays else -1


@kernel
def _join(
    lattices: Lattices, way: Way, group: Record, point: int, trail: Floats, waypoints: Floats
) -> tuple[int, bool]:
    """As `_pull_taut`, for the way to a point of the group's route and then along that."""
    regions, columns = lattices.regions[way.width], lattices.clearance.shape[1]
    at = np.float64(group.route[point, 0]), np.float64(group.route[point, 1])
    hub = nearest_node(regions, columns, way.width, regions[way.start], at, 0.0, way.origin)
    first_part = Way(way.start, hub, way.width, way.radius, way.origin, centre_of(hub, columns, way.width))
    legs, whole = _pull_taut(lattices, first_part, MAX_WAYPOINTS, trail, waypoints[:MAX_WAYPOINTS])
    for later in range(point + 1, group.points if whole else 0):
        if legs < MAX_WAYPOINTS:
            waypoints[legs, 0], waypoints[legs, 1] = group.route[later, 0], group.route[later, 1]
            legs += 1
    return legs, False


@kernel
def _inherit_hubs(entities: Records, group: int, hubs: Ints) -> int:
    """List the hubs of those in a group who are on their way, for the rest to share. Returns how many."""
    count = 0
    for unit in entities[: len(entities) if group else 0]:
        if unit.group == group and unit.plan >= Plan.PARTIAL and unit.field_goal >= 0:
            index = 0
            while index < count and hubs[index, 0] != unit.field_goal:
                index += 1
            if index == count < MAX_INHERITED:
                hubs[count, 0] = unit.field_goal
                count += 1
    return count


@kernel
def _edge_towards(
    clearance: Ints, x: float, y: float, goal: tuple[float, float], reach: float, radius: float
) -> tuple[float, float]:
    """From the node nearest to a goal, the last step towards it: by each axis, as far as rock allows."""
    if length(goal[0] - x, goal[1] - y) < reach:
        return x, y
    last_x, last_y, radius = x, y, radius - 1e-3
    if can_drive(clearance, x, y, goal[0], goal[1], radius):
        return goal
    for axis in range(2):
        step = min(max(goal[axis] - (y if axis else x), -1.0), 1.0)
        for _ in range(6):
            try_x, try_y = last_x + step * (1 - axis), last_y + step * axis
            step /= 2
            nearer = abs(goal[0] - try_x) + abs(goal[1] - try_y) < abs(goal[0] - last_x) + abs(
                goal[1] - last_y
            )
            if nearer and can_drive(clearance, x, y, try_x, try_y, radius):
                last_x, last_y = try_x, try_y
    return last_x, last_y


@kernel
def _pull_taut(
    lattices: Lattices, way: Way, max_legs: int, trail: Floats, waypoints: Floats
) -> tuple[int, bool]:
    """Walk down a field, keeping the points where the way bends. Returns the legs, and if that is all."""
    node, hub, width, radius, (x, y), (last_x, last_y) = way
    nodes, links = lattices.fields.nodes[_expanded_field(lattices, way)], lattices.links[width]
    clearance, columns = lattices.clearance, lattices.clearance.shape[1]
    hub_x, hub_y = centre_of(hub, columns, width)
    trail[0, 0], trail[0, 1] = centre_of(node, columns, width)
    walked = 1
    for leg in range(max_legs):
        # `seen` can be driven to; `hidden` can't. The stride doubles until it overshoots, then halves.
        seen, hidden, probe = 0, LONGEST_LEG + 1, 2
        while hidden - seen > 1:
            while walked <= probe and node != hub:
                here_x, here_y = trail[walked - 1, 0], trail[walked - 1, 1]
                step = downhill(nodes, links, columns, node, int(hub_x - here_x), int(hub_y - here_y))
                node += STEP_Y[step] * columns + STEP_X[step]
                trail[walked, 0], trail[walked, 1] = here_x + STEP_X[step], here_y + STEP_Y[step]
                walked += 1
            if probe < walked and can_drive(clearance, x, y, trail[probe, 0], trail[probe, 1], radius):
                seen = probe
            else:
                hidden = min(probe, walked)
            probe = min(2 * seen, LONGEST_LEG) if hidden > LONGEST_LEG else (seen + hidden) // 2
        x, y = trail[seen, 0], trail[seen, 1]
        waypoints[leg, 0], waypoints[leg, 1] = x, y
        at_hub = node == hub and seen == walked - 1
        if leg + 1 < len(waypoints) and (at_hub or can_drive(clearance, x, y, last_x, last_y, radius)):
            waypoints[leg + 1, 0], waypoints[leg + 1, 1] = last_x, last_y
            return leg + 2, True
        walked -= seen
        for index in range(walked):
            trail[index, 0], trail[index, 1] = trail[index + seen, 0], trail[index + seen, 1]
    return max_legs, False
