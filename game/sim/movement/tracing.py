"""The geometry of a route: where it can end, and where it bends."""

import math

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Place, Record
from game.geometry.exact import length
from game.sim.movement.ways import Stage
from game.sim.navigation.clearance import can_drive
from game.sim.navigation.fields import Lattices
from game.sim.navigation.lattice import centre_of, entry_node, route_radius
from game.sim.navigation.patches import nearest_node, region_of
from game.sim.navigation.search import downhill

AIMING_WORK, LOOKING_WORK = 60, 4
"""As `work_done` counts: to aim a way, and to see if a leg can be driven. Their lengths add to that."""


@kernel
def aim(lattices: Lattices, way: Record) -> None:
    """Find its ends. Its `start` is 0 if there is no driving off."""
    clearance, patches, field = lattices.clearance, lattices.patches[way.width], lattices.field
    goal, way.stage, way.cut_short = (way.goal_x, way.goal_y), Stage.DIRECT, False
    way.start = entry_node(clearance, way.width, way.x, way.y)
    if way.start:
        region = region_of(patches, lattices.across, way.start)
        way.hub = nearest_node(
            patches, lattices.across, way.width, region, goal, way.reach, (way.x, way.y), math.inf
        )
        x, y = centre_of(way.hub, clearance.shape[1], way.width)
        short = length(goal[0] - x, goal[1] - y)
        if short >= way.reach:
            x, y = _edge_towards(clearance, x, y, goal, way.radius - 1e-3)
        way.last_x, way.last_y = x, y
        if not can_drive(clearance, way.x, way.y, x, y, route_radius(way.radius)):
            way.stage = Stage.WAITING
        field.work += AIMING_WORK + int(short * (4 + short / 40) + length(x - way.x, y - way.y) / 8)


@kernel
def _edge_towards(clearance: Ints, x: float, y: float, goal: Place, radius: float) -> Place:
    """From the node nearest to a goal, the last step towards it: by each axis, as far as rock allows."""
    if can_drive(clearance, x, y, goal[0], goal[1], radius):
        return goal
    last_x, last_y = x, y
    for axis in range(2):
        step = min(max(goal[1] - y if axis else goal[0] - x, -1.0), 1.0)
        for _ in range(6):
            try_x, try_y = last_x + step * (1 - axis), last_y + step * axis
            step /= 2
            gap = abs(goal[0] - last_x) + abs(goal[1] - last_y)
            nearer = abs(goal[0] - try_x) + abs(goal[1] - try_y) < gap
            if nearer and can_drive(clearance, x, y, try_x, try_y, radius):
                last_x, last_y = try_x, try_y
    return last_x, last_y


@kernel
def pull_taut(
    lattices: Lattices, way: Record, max_legs: int, longest: int, trail: Floats, waypoints: Floats
) -> int:
    """Walk down the field, keeping the points where the way bends. Returns how many legs that makes.

    None spans more than `longest` nodes.
    """
    clearance, field, patches = lattices.clearance, lattices.field, lattices.patches[0]
    node, x, y, radius, walked = way.start, way.x, way.y, route_radius(way.radius), 1
    trail[0, 0], trail[0, 1] = centre_of(node, clearance.shape[1], way.width)
    for leg in range(max_legs):
        # `seen` can be driven to; `hidden` can't. The stride doubles until it overshoots, then halves.
        seen, hidden, probe = 0, longest + 1, 2
        while hidden - seen > 1:
            while walked <= probe and node != field.goal:
                node = downhill(field.fine, patches, node, field.goal)
                trail[walked, 0], trail[walked, 1] = centre_of(node, clearance.shape[1], way.width)
                walked += 1
            if probe < walked and can_drive(clearance, x, y, trail[probe, 0], trail[probe, 1], radius):
                seen = probe
            else:
                hidden = min(probe, walked)
            field.work += LOOKING_WORK + probe // 4
            probe = min(2 * seen, longest) if hidden > longest else (seen + hidden) // 2
        x, y = waypoints[leg, 0], waypoints[leg, 1] = trail[seen, 0], trail[seen, 1]
        walked -= seen
        at_hub = node == field.goal and walked == 1
        if at_hub and way.cut_short:
            return leg + 1
        if leg + 1 < max_legs and (at_hub or can_drive(clearance, x, y, way.last_x, way.last_y, radius)):
            waypoints[leg + 1, 0], waypoints[leg + 1, 1] = way.last_x, way.last_y
            way.cut_short = False
            return leg + 2
        for index in range(walked):
            trail[index, 0], trail[index, 1] = trail[index + seen, 0], trail[index + seen, 1]
    way.cut_short = True
    return max_legs
