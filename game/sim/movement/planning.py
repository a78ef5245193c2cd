"""Reads any-angle routes out of flow fields, for the units that can't drive straight to their goals.

Units bound for places near one another share the field of one of them, their hub. A tick plans only so much,
and the rest wait. That allowance is counted as if no field were cached, so caches can't change who waits.
"""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints
from game.geometry.exact import length
from game.sim.movement.clearance import can_drive
from game.sim.movement.crowd import RADIUS, Units
from game.sim.movement.fields import Fields, downhill, field_to, settle
from game.sim.movement.lattice import STEP_X, STEP_Y, centre_of, entry_node, nearest_node, width_of
from game.sim.movement.routes import berth_of
from game.sim.state.motion import MOST_LEGS, Plan, Tactic

NODES_A_TICK = 1_500_000
"""A field is charged the square of the distance that it must span, up to the whole map."""
LEGS_A_TICK = 2000
FEWEST_LEGS = 3
HUB_SPREAD = 0.15
"""How far a unit's goal may be from its hub, as a share of the way that it has to go."""
MOST_INHERITED = 12
LONGEST_LEG = 256


@kernel
def plan_routes(
    units: Units, asking: Ints, builds: Floats, room: Ints, links: Ints, regions: Ints, fields: Fields
) -> None:
    """`asking` holds the rows that want a route."""
    columns, most_legs = room.shape[1], min(max(LEGS_A_TICK // len(asking), FEWEST_LEGS), MOST_LEGS)
    # Each is a node, and the width that it has been charged for; 0 for one that is only inherited.
    hubs, party = np.zeros((len(asking) + MOST_INHERITED, 2), np.int64), units.party[asking[0]]
    hub_count = inherited = _inherit_hubs(units, party, hubs)
    trail, waypoints = np.empty((LONGEST_LEG + 1, 2)), np.empty((MOST_LEGS, 2))
    nodes_left, searches_left, legs_left = NODES_A_TICK, NODES_A_TICK, LEGS_A_TICK
    for row in asking:
        if legs_left <= 0 or searches_left <= 0:
            break
        legs_left -= 1
        radius = builds[units.kind[row], RADIUS]
        width, berth = width_of(radius), berth_of(radius)
        x, y = units.position[row, 0], units.position[row, 1]
        units.closest[row] = -1
        start = entry_node(room, width, x, y)
        if start < 0:
            units.legs[row], units.plan[row] = 0, Plan.WHOLE
            continue
        region = regions[width, start]
        goal = units.routed_to[row, 0], units.routed_to[row, 1]
        reach = 0.0 if units.tactic[row] == Tactic.CHASE else np.float64(units.reach[row])
        end = nearest_node(regions[width], columns, width, region, goal, reach, (x, y))
        end_x, end_y = centre_of(end, columns, width)
        searches_left -= 4 * int(length(end_x - goal[0], end_y - goal[1]) + 1) ** 2
        last_x, last_y = _edge_towards(room, end_x, end_y, goal, reach, radius)
        if can_drive(room, x, y, last_x, last_y, berth):
            units.route[row, 0, 0], units.route[row, 0, 1] = last_x, last_y
            units.legs[row], units.plan[row] = 1, Plan.WHOLE
            continue

        # Its own hub of last time comes first, since that field is likely to be there still.
        span, hub, known = length(last_x - x, last_y - y), end, False
        for index in range(-1, hub_count):
            if 0 <= index < inherited and units.party[row] != party:
                continue
            other = units.hub[row] if index < 0 else hubs[index, 0]
            if 0 <= other < room.size and regions[width, other] == region:
                hub_x, hub_y = centre_of(other, columns, width)
                near = length(hub_x - last_x, hub_y - last_y) <= HUB_SPREAD * span + 1
                if near and can_drive(room, hub_x, hub_y, last_x, last_y, berth):
                    hub = other
                    break
        for index in range(hub_count):
            known = known or (hubs[index, 0] == hub and hubs[index, 1] == width)
        if not known:
            if nodes_left <= 0:
                continue
            hubs[hub_count, 0], hubs[hub_count, 1] = hub, width
            hub_count += 1
            nodes_left -= min(int(4 * span * span) + 1000, room.size)
        units.hub[row] = hub

        field = field_to(fields, columns, hub, width, start)
        settle(fields.nodes[field], fields.searches[field], links[width], columns, start)
        way = (start, hub, width, most_legs)
        legs, whole = _pull_taut(
            room, fields.nodes[field], links[width], way, (x, y, last_x, last_y, berth), trail, waypoints
        )
        for leg in range(legs):
            units.route[row, legs - 1 - leg, 0] = waypoints[leg, 0]
            units.route[row, legs - 1 - leg, 1] = waypoints[leg, 1]
        units.legs[row], units.plan[row] = legs, Plan.WHOLE if whole else Plan.PARTIAL
        legs_left -= legs


@kernel
def _inherit_hubs(units: Units, party: int, hubs: Ints) -> int:
    """List the hubs of those in a party who are on their way, for the rest to share. Returns how many."""
    count = 0
    for row in range(len(units.id) if party else 0):
        if units.party[row] == party and units.plan[row] >= Plan.PARTIAL and units.hub[row] >= 0:
            index = 0
            while index < count and hubs[index, 0] != units.hub[row]:
                index += 1
            if index == count < MOST_INHERITED:
                hubs[count, 0] = units.hub[row]
                count += 1
    return count


@kernel
def _edge_towards(
    room: Ints, x: float, y: float, goal: tuple[float, float], reach: float, radius: float
) -> tuple[float, float]:
    """From the node nearest to a goal, the last step towards it: by each axis, as far as rock allows."""
    if length(goal[0] - x, goal[1] - y) < reach:
        return x, y
    last_x, last_y, radius = x, y, radius - 1e-3
    if can_drive(room, x, y, goal[0], goal[1], radius):
        return goal
    for axis in range(2):
        step = min(max(goal[axis] - (y if axis else x), -1.0), 1.0)
        for _ in range(6):
            try_x, try_y = last_x + step * (1 - axis), last_y + step * axis
            step /= 2
            nearer = abs(goal[0] - try_x) + abs(goal[1] - try_y) < abs(goal[0] - last_x) + abs(
                goal[1] - last_y
            )
            if nearer and can_drive(room, x, y, try_x, try_y, radius):
                last_x, last_y = try_x, try_y
    return last_x, last_y


@kernel
def _pull_taut(
    room: Ints,
    nodes: Ints,
    links: Ints,
    way: tuple[int, int, int, int],
    ends: tuple[float, float, float, float, float],
    trail: Floats,
    waypoints: Floats,
) -> tuple[int, bool]:
    """Walk down a field, keeping the points where the way bends. Returns the legs, and if that is all."""
    (node, hub, width, most_legs), (x, y, last_x, last_y, berth) = way, ends
    columns = room.shape[1]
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
            if probe < walked and can_drive(room, x, y, trail[probe, 0], trail[probe, 1], berth):
                seen = probe
            else:
                hidden = min(probe, walked)
            probe = min(2 * seen, LONGEST_LEG) if hidden > LONGEST_LEG else (seen + hidden) // 2
        x, y = trail[seen, 0], trail[seen, 1]
        waypoints[leg, 0], waypoints[leg, 1] = x, y
        at_hub = node == hub and seen == walked - 1
        if leg + 1 < MOST_LEGS and (at_hub or can_drive(room, x, y, last_x, last_y, berth)):
            waypoints[leg + 1, 0], waypoints[leg + 1, 1] = last_x, last_y
            return leg + 2, True
        walked -= seen
        for index in range(walked):
            trail[index, 0], trail[index, 1] = trail[index + seen, 0], trail[index + seen, 1]
    return most_legs, False
