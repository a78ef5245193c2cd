"""Finds free ground for units: to spawn on, to come out on, and to park on."""

import math
from typing import NamedTuple

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Mask, Place, Point
from game.geometry.exact import length, lengths
from game.sim.census import census_of
from game.sim.navigation.clearance import can_drive, fits
from game.sim.navigation.fields import Lattices, flood, metres_to
from game.sim.navigation.grid import NavGrid, true_grid
from game.sim.navigation.lattice import entry_node, is_node, node_at, route_radius, width_of
from game.sim.navigation.nearest import open_ground_near
from game.sim.state.entities import Order
from game.sim.state.motion import Medium
from game.sim.state.world import World

MIN_STEP = 0.25
MAX_STEPS = 512
"""How far the search goes, in steps of half the unit's radius."""


class Search(NamedTuple):
    radius: float
    units: int = 1
    spacing: float = 0.0
    """The metres to leave between units."""
    within: float = math.inf
    """The most metres of driving from the place."""


def standing_units(world: World, medium: int = Medium.GROUND) -> Floats:
    """The circles, as (x, y, radius), of the units that one in that medium would run into."""
    entities, rows = world.entities, _crowd(world, medium)
    return np.column_stack([entities.position[rows], world.stats.radius[entities.kind[rows]]])


def _crowd(world: World, medium: int) -> Ints:
    return census_of(world).aircraft if medium == Medium.AIR else census_of(world).surface_units


def room_for(
    world: World, kind: int, place: Point, count: int = 1, within: float = math.inf, spacing: float = 0.0
) -> Floats:
    """`free_spots` for some units of a kind, as things truly stand."""
    medium, search = world.stats.medium[kind], Search(world.stats.radius[kind], count, spacing, within)
    return free_spots(true_grid(world, medium), standing_units(world, medium), place, search)


def spot_within(world: World, kind: int, place: Point, metres: float) -> Floats | None:
    """Room for one, no farther than that from a place that may itself be blocked."""
    spots = room_for(world, kind, place, within=metres)
    return spots[0] if len(spots) and lengths(spots[0] - place) <= metres else None


def parking_units(world: World, player: int, medium: int) -> Floats:
    """The circles of the units that a side sees, with its own where their moves will end."""
    entities, rows, sides = world.entities, _crowd(world, medium), world.players.side
    circles = standing_units(world, medium)
    arriving = (sides[entities.player[rows]] == sides[player]) & (entities.order[rows] == Order.MOVE.value)
    circles[arriving, :2] = entities.order_goal[rows[arriving]]
    return np.asarray(circles[entities.seen_by[rows] & sides[player] > 0])


def free_spots(grid: NavGrid, circles: Floats, place: Point, search: Search) -> Floats:
    """The places nearest to `place` by road, where units touch no circle and can drive off."""
    radius, spacing = float(search.radius), float(search.spacing)
    if (origin := open_ground_near(grid, radius, place)) is None or not search.units:
        return np.zeros((0, 2))
    lattices, step = grid.lattices(width_of(radius)), max(radius / 2, MIN_STEP)
    limit = min(search.within, MAX_STEPS * step, 2.0 * sum(grid.clearance.shape))
    within = min(0.6 * math.sqrt(search.units) * (2 * radius + spacing) + step, limit)
    # From within a building or a rock, the ground all round it is as near as its nearest side.
    centre = float(place[0]), float(place[1])
    offset = length(origin[0] - centre[0], origin[1] - centre[1])
    within, limit = within + offset, limit + offset
    while True:
        taken = np.zeros((2 * int(within / step) + 1,) * 2, bool)
        _cover(taken, centre, step, circles, radius + spacing)
        flood(
            lattices,
            width_of(radius),
            np.array([entry_node(grid.clearance, width_of(radius), *origin)]),
            within + 3 * offset,
        )
        metres = _drives(lattices, radius, origin, centre, step, taken, search.units == 1)
        order = np.flatnonzero(metres <= within)
        order = order[metres[order].argsort(kind="stable")]
        spots = np.empty((search.units, 3))
        spots[:, 2] = radius
        found = _choose(taken, centre, step, order, spots, radius + spacing)
        if found == search.units or within >= limit:
            return spots[:found, :2].copy()
        within = min(1.6 * within + 1, limit)


@kernel
def _cover(taken: Mask, centre: Place, step: float, circles: Floats, margin: float) -> None:
    """Mark the points within `margin` of any circle, in a square of points around `centre`."""
    middle = len(taken) // 2
    for index in range(len(circles)):
        x, y = (
            (circles[index, 0] - centre[0]) / step + middle,
            (circles[index, 1] - centre[1]) / step + middle,
        )
        reach = (circles[index, 2] + margin) / step
        for line in range(max(math.ceil(y - reach), 0), min(math.floor(y + reach) + 1, len(taken))):
            for column in range(max(math.ceil(x - reach), 0), min(math.floor(x + reach) + 1, len(taken))):
                taken[line, column] |= length(column - x, line - y) < reach


@kernel
def _drives(
    lattices: Lattices, radius: float, origin: Place, centre: Place, step: float, taken: Mask, one: bool
) -> Floats:
    """The metres of driving to each point of the square, line by line; inf where a unit can't stand.

    For just `one` unit, a point that can't be the nearest isn't measured.
    """
    metres, middle, width = np.empty(taken.size), len(taken) // 2, width_of(radius)
    way_round = 3 * length(origin[0] - centre[0], origin[1] - centre[1])
    farthest = (middle + 1) * step
    for index in range(taken.size):
        line, column = index // len(taken), index % len(taken)
        x, y = centre[0] + (column - middle) * step, centre[1] + (line - middle) * step
        metres[index] = math.inf
        west, south = math.floor(x - width / 2 + 0.5), math.floor(y - width / 2 + 0.5)
        near = length(x - centre[0], y - centre[1]) <= farthest
        free = near and not taken[line, column] and is_node(lattices.clearance, west, south, width)
        if free and fits(lattices.clearance, x, y, radius):
            drive = length(x - origin[0], y - origin[1])
            if not can_drive(lattices.clearance, origin[0], origin[1], x, y, route_radius(radius)):
                drive = max(
                    metres_to(lattices.nodes, node_at(west, south, lattices.clearance.shape[1])), drive
                )
            metres[index] = max(drive - way_round, length(x - centre[0], y - centre[1]))
            farthest = min(farthest, metres[index]) if one else farthest
    return metres


@kernel
def _choose(taken: Mask, centre: Place, step: float, order: Ints, spots: Floats, margin: float) -> int:
    """Fill in the circles of `spots` from the points in `order`, and return how many found room."""
    count, middle = 0, len(taken) // 2
    for index in order:
        line, column = index // len(taken), index % len(taken)
        if count < len(spots) and not taken[line, column]:
            spots[count, 0], spots[count, 1] = (
                centre[0] + (column - middle) * step,
                centre[1] + (line - middle) * step,
            )
            _cover(taken, centre, step, spots[count : count + 1], margin)
            count += 1
    return count
