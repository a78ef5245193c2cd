"""Reads any-angle routes out of flow fields, for the units that can't drive straight to their goals.

Units bound for places near one another share the field of one of them, their hub. A tick plans only so much,
and the rest wait. That allowance is counted as if no field were cached, so caches can't change who waits.
"""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Records
from game.geometry.exact import length
from game.sim.movement.routes import route_radius
from game.sim.navigation.clearance import can_drive
from game.sim.navigation.fields import downhill, expand, field_to
from game.sim.navigation.grid import Lattices
from game.sim.navigation.lattice import STEP_X, STEP_Y, centre_of, entry_node, nearest_node, width_of
from game.sim.state.effective_stats import stats_of
from game.sim.state.motion import MAX_WAYPOINTS, Plan, Tactic

NODES_A_TICK = 1_500_000
"""A field is charged the square of the distance that it must span, up to the whole map."""
LEGS_A_TICK = 2000
MIN_LEGS = 3
HUB_SPREAD = 0.15
"""How far a unit's goal may be from its hub, as a share of the way that it has to go."""
MAX_INHERITED = 12
LONGEST_LEG = 256


@kernel
def plan_routes(entities: Records, stats: Records, asking: Ints, lattices: Lattices) -> None:
    """`asking` holds the rows that want a route."""
    clearance, links, regions, fields = lattices
    columns, most_legs = clearance.shape[1], min(max(LEGS_A_TICK // len(asking), MIN_LEGS), MAX_WAYPOINTS)
    # Each is a node, and the width that it has been charged for; 0 for one that is only inherited.
    hubs, group = np.zeros((len(asking) + MAX_INHERITED, 2), np.int64), entities[asking[0]].group
    hub_count = inherited = _inherit_hubs(entities, group, hubs)
    trail, waypoints = np.empty((LONGEST_LEG + 1, 2)), np.empty((MAX_WAYPOINTS, 2))
    nodes_left, searches_left, legs_left = NODES_A_TICK, NODES_A_TICK, LEGS_A_TICK
    for row in asking:
        if legs_left <= 0 or searches_left <= 0:
            break
        legs_left -= 1
        unit = entities[row]
        radius = stats_of(stats, unit).radius
        width, needed = width_of(radius), route_radius(radius)
        x, y = unit.position.x, unit.position.y
        unit.closest = -1
        start = entry_node(clearance, width, x, y)
        if start < 0:
            unit.waypoints, unit.plan = 0, Plan.WHOLE
            continue
        region = regions[width, start]
        goal = unit.routed_to.x, unit.routed_to.y
        reach = 0.0 if unit.tactic == Tactic.CHASE else np.float64(unit.reach)
        end = nearest_node(regions[width], columns, width, region, goal, reach, (x, y))
        end_x, end_y = centre_of(end, columns, width)
        searches_left -= 4 * int(length(end_x - goal[0], end_y - goal[1]) + 1) ** 2
        last_x, last_y = _edge_towards(clearance, end_x, end_y, goal, reach, radius)
        if can_drive(clearance, x, y, last_x, last_y, needed):
            unit.route[0, 0], unit.route[0, 1] = last_x, last_y
            unit.waypoints, unit.plan = 1, Plan.WHOLE
            continue

        # Its own hub of last time comes first, since that field is likely to be there still.
        span, hub, known = length(last_x - x, last_y - y), end, False
        for index in range(-1, hub_count):
            if 0 <= index < inherited and unit.group != group:
                continue
            other = unit.field_goal if index < 0 else hubs[index, 0]
            if 0 <= other < clearance.size and regions[width, other] == region:
                hub_x, hub_y = centre_of(other, columns, width)
                near = length(hub_x - last_x, hub_y - last_y) <= HUB_SPREAD * span + 1
                if near and can_drive(clearance, hub_x, hub_y, last_x, last_y, needed):
                    hub = other
                    break
        for index in range(hub_count):
            known = known or (hubs[index, 0] == hub and hubs[index, 1] == width)
        if not known:
            if nodes_left <= 0:
                continue
            hubs[hub_count, 0], hubs[hub_count, 1] = hub, width
            hub_count += 1
            nodes_left -= min(int(4 * span * span) + 1000, clearance.size)
        unit.field_goal = hub

        field = field_to(fields, columns, hub, width, start)
        expand(fields.nodes[field], fields.searches[field], links[width], columns, start)
        way = (start, hub, width, most_legs)
        legs, whole = _pull_taut(
            clearance,
            fields.nodes[field],
            links[width],
            way,
            (x, y, last_x, last_y, needed),
            trail,
            waypoints,
        )
        for leg in range(legs):
            unit.route[legs - 1 - leg, 0] = waypoints[leg, 0]
            unit.route[legs - 1 - leg, 1] = waypoints[leg, 1]
        unit.waypoints, unit.plan = legs, Plan.WHOLE if whole else Plan.PARTIAL
        legs_left -= legs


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
    clearance: Ints,
    nodes: Ints,
    links: Ints,
    way: tuple[int, int, int, int],
    ends: tuple[float, float, float, float, float],
    trail: Floats,
    waypoints: Floats,
) -> tuple[int, bool]:
    """Walk down a field, keeping the points where the way bends. Returns the legs, and if that is all."""
    (node, hub, width, most_legs), (x, y, last_x, last_y, needed) = way, ends
    columns = clearance.shape[1]
    hub_x, hub_y = centre_of(hub, columns, width)
    trail[0, 0], trail[0, 1] = centre_of(node, columns, width)
    walked = 1
    for leg in range(most_legs):
        # `seen` can be driven to; `hidden` can't. The stride doubles until it overshoots, then halves.
        seen, hidden, probe = 0, LONGEST_LEG + 1, 2
        while hidden - seen > 1:
            while walked <= probe and node != hub:
                here_x, here_y = trail[walked - 1, 0], trail[walked - 1, 1]
                step = downhill(nodes, links, columns, node, int(hub_x - here_x), int(hub_y - here_y))
                node += STEP_Y[step] * columns + STEP_X[step]
                trail[walked, 0], trail[walked, 1] = here_x + STEP_X[step], here_y + STEP_Y[step]
                walked += 1
            if probe < walked and can_drive(clearance, x, y, trail[probe, 0], trail[probe, 1], needed):
                seen = probe
            else:
                hidden = min(probe, walked)
            probe = min(2 * seen, LONGEST_LEG) if hidden > LONGEST_LEG else (seen + hidden) // 2
        x, y = trail[seen, 0], trail[seen, 1]
        waypoints[leg, 0], waypoints[leg, 1] = x, y
        at_hub = node == hub and seen == walked - 1
        if leg + 1 < MAX_WAYPOINTS and (at_hub or can_drive(clearance, x, y, last_x, last_y, needed)):
            waypoints[leg + 1, 0], waypoints[leg + 1, 1] = last_x, last_y
            return leg + 2, True
        walked -= seen
        for index in range(walked):
            trail[index, 0], trail[index, 1] = trail[index + seen, 0], trail[index + seen, 1]
    return most_legs, False
