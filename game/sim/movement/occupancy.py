"""Finds free ground for units: to spawn on, to come out on, and to park on."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats, Ints, Lines, Place, Point, Record, Records
from game.geometry.exact import length, lengths
from game.sim.census import census_of
from game.sim.navigation.clearance import can_drive, fits
from game.sim.navigation.fields import Lattices, farthest_flooded, flood, metres_to
from game.sim.navigation.grid import NavGrid, known_grid
from game.sim.navigation.lattice import is_node, node_at, route_radius, width_of
from game.sim.navigation.nearest import open_ground_near, regions_at
from game.sim.state.entities import Order
from game.sim.state.motion import Medium
from game.sim.state.world import World

MIN_STEP = 0.25
MAX_STEPS = 512
"""How far the search goes, in steps of half the unit's radius."""
RANKS_A_METRE = 32
"""How finely places are told apart by their distance."""
NEARBY, NEIGHBOURHOOD = 3.0, 16
"""Units that find no room within so many metres look for it together with others in a square of this side."""
MAX_APART = 16
"""Up to so many places are each searched by themselves all the same."""
BUCKET, BUCKETS_ACROSS = 8, 32
"""Circles are listed by squares of this side, in a grid that wraps round."""
WIDEST_UNIT = 4.0
_REQUEST = np.dtype(
    [(name, float) for name in ("x", "y", "within")] + [("units", np.int64), ("found", np.int64)]
)


class RoomSearch(NamedTuple):
    """`units` and `within` may have a value for each place."""

    radius: float
    units: ArrayLike = 1
    spacing: float = 0.0
    """The metres to leave between units."""
    within: ArrayLike = math.inf
    """The most metres of driving from the place."""


def standing_rows(world: World, medium: int, player: int = 0) -> Ints:
    """The units that one in that medium would run into: in truth, or those that `player` sees."""
    rows = census_of(world).aircraft if medium == Medium.AIR else census_of(world).surface_units
    return rows[world.entities.seen_by[rows] & world.players.side[player] > 0] if player else rows


def circles_of(world: World, rows: Ints) -> Floats:
    """As (x, y, radius)."""
    return np.column_stack([world.entities.position[rows], world.stats.radius[world.entities.kind[rows]]])


def parking_units(world: World, player: int, medium: int) -> Floats:
    """The circles of the units that a side sees, with its own where their moves will end."""
    entities, rows, sides = world.entities, standing_rows(world, medium, player), world.players.side
    circles = circles_of(world, rows)
    arriving = (sides[entities.player[rows]] == sides[player]) & (entities.order[rows] == Order.MOVE.value)
    circles[arriving, :2] = entities.order_goal[rows[arriving]]
    return circles


def room_for(
    world: World, kind: int, places: Floats, counts: ArrayLike, within: ArrayLike, player: int = 0
) -> tuple[Floats, Ints]:
    """`spots_near` for units of a kind, as things truly stand or as `player` knows them.

    A place may itself be blocked. It gets no spots if the first would be farther from it than `within`.
    """
    medium, search = world.stats.medium[kind], RoomSearch(world.stats.radius[kind], counts, 0.0, within)
    circles = circles_of(world, standing_rows(world, medium, player))
    spots, asked_by = spots_near(known_grid(world, player, medium), circles, places, search)
    near = lengths(spots - places[asked_by]) <= np.broadcast_to(within, len(places))[asked_by]
    served = near[asked_by.searchsorted(asked_by)]
    return spots[served], asked_by[served]


def room_anywhere(
    world: World, kind: int, places: Floats, counts: Ints, spacing: float
) -> tuple[Floats, Ints]:
    """`spots_near` with no limit, as things truly stand. Places in one crowd don't each search it all."""
    medium, search = world.stats.medium[kind], RoomSearch(world.stats.radius[kind], counts, spacing)
    grid, circles = known_grid(world, 0, medium), circles_of(world, standing_rows(world, medium))
    if len(places) <= MAX_APART:
        return spots_near(grid, circles, places, search)
    spots, asked_by = spots_near(grid, circles, places, search._replace(within=NEARBY))
    circles = np.vstack([circles, np.column_stack([spots, np.full(len(spots), search.radius)])])
    waiting = np.arange(len(places)).repeat(counts - np.bincount(asked_by, minlength=len(places)))
    width, (x, y) = width_of(search.radius), places[waiting].astype(int).T // NEIGHBOURHOOD
    keys = regions_at(grid.lattices(width), places[waiting], width) << 32 | x << 16 | y
    waiting, sizes = waiting[keys.argsort(kind="stable")], np.unique(keys, return_counts=True)[1]
    starts = sizes.cumsum() - sizes
    more, parties = spots_near(grid, circles, places[waiting[starts]], search._replace(units=sizes))
    return np.vstack([spots, more]), np.concatenate([asked_by, waiting[starts[parties] + numbered(parties)]])


def numbered(asked_by: Ints) -> Ints:
    """For each spot of `spots_near`, how many of its place's come before it."""
    return np.arange(len(asked_by)) - asked_by.searchsorted(asked_by)


def free_spots(grid: NavGrid, circles: Floats, place: Point, search: RoomSearch) -> Floats:
    return spots_near(grid, circles, np.array([place[:2]], float), search)[0]


def spots_near(grid: NavGrid, circles: Floats, places: Floats, search: RoomSearch) -> tuple[Floats, Ints]:
    """For each place in turn, the nearest spots by road where units touch no circle and can drive off.

    With them comes the index of each spot's place.
    """
    requests, radius = np.zeros(len(places), _REQUEST), float(search.radius)
    requests["x"], requests["y"], requests["units"], requests["within"] = (
        *places.T,
        search.units,
        search.within,
    )
    standing, circles = len(circles), np.concatenate([circles, np.empty((requests["units"].sum(), 3))])
    end = _find_spots(
        grid.lattices(width_of(radius)), circles, standing, requests, radius, float(search.spacing)
    )
    return circles[standing:end, :2], np.arange(len(places)).repeat(requests["found"])


@entry_kernel
def _find_spots(
    lattices: Lattices,
    circles: Lines,
    count: int,
    requests: Annotated[Records, _REQUEST],
    radius: float,
    spacing: float,
) -> int:
    """Add to the first `count` circles, and return how many there then are."""
    step, margin, listed = max(radius / 2, MIN_STEP), radius + spacing, 0
    # Lists hold an index plus 1.
    buckets, following = np.zeros(BUCKETS_ACROSS**2, np.int64), np.zeros(len(circles), np.int64)
    for request in requests:
        node, x, y = open_ground_near(lattices, width_of(radius), request.x, request.y)
        # From within a building or a rock, the ground all round it is as near as its nearest side.
        offset, (lines, columns) = length(x - request.x, y - request.y), lattices.clearance.shape
        limit = min(min(request.within, MAX_STEPS * step), 2.0 * (lines + columns)) + offset
        within, done = 0.6 * math.sqrt(request.units) * (radius + margin) + step + offset, -1.0
        while node and request.found < request.units and done < limit:
            for index in range(listed, count):
                bucket = _bucket(int(circles[index, 0] // BUCKET), int(circles[index, 1] // BUCKET))
                following[index], buckets[bucket] = buckets[bucket], index + 1
            listed, done, within = count, min(within, limit), 1.6 * within + 1
            side, reach = 2 * int(done / step) + 1, done + margin + WIDEST_UNIT
            taken, across = np.zeros(side * side, np.int64), min(int(2 * reach / BUCKET) + 2, BUCKETS_ACROSS)
            west, south = int((request.x - reach) // BUCKET), int((request.y - reach) // BUCKET)
            for each in range(across * across):
                index = buckets[_bucket(west + each % across, south + each // across)] - 1
                while index >= 0:
                    _cover(
                        taken, request, step, circles[index, 0], circles[index, 1], circles[index, 2] + margin
                    )
                    index = following[index] - 1
            count = _choose(lattices, circles, count, request, taken, (x, y, done), (radius, margin), node)
            if count == listed:
                # Where all the ground that can be driven to is full, a wider search finds no more.
                _flood_from(lattices, width_of(radius), node, done)
                limit = min(limit, 1.1 * farthest_flooded(lattices) + 2 + offset)
    return count


@kernel
def _flood_from(lattices: Lattices, width: int, node: int, metres: float) -> None:
    goals = np.zeros(1, np.int64)
    goals[0] = node
    flood(lattices, width, goals, metres)


@kernel
def _bucket(x: int, y: int) -> int:
    return y % BUCKETS_ACROSS * BUCKETS_ACROSS + x % BUCKETS_ACROSS


@kernel
def _cover(taken: Ints, request: Record, step: float, x: float, y: float, metres: float) -> None:
    """Mark the points within a circle, in a square of points around a request's place."""
    side, reach = int(math.sqrt(len(taken))), metres / step
    x, y = (x - request.x) / step + side // 2, (y - request.y) / step + side // 2
    for line in range(max(math.ceil(y - reach), 0), min(math.floor(y + reach) + 1, side)):
        for column in range(max(math.ceil(x - reach), 0), min(math.floor(x + reach) + 1, side)):
            taken[line * side + column] |= (column - x) ** 2 + (line - y) ** 2 < reach * reach


@kernel
def _choose(
    lattices: Lattices,
    circles: Floats,
    count: int,
    request: Record,
    taken: Ints,
    bounds: tuple[float, float, float],
    sizes: Place,
    node: int,
) -> int:
    """Add circles at the points that aren't taken, nearest first. Returns how many there then are.

    `bounds` are the open ground from which drives are measured, by its `node`, and their greatest length.
    `sizes` are a unit's radius, and how far it keeps from other circles.
    """
    (from_x, from_y, within), (radius, margin), clearance = bounds, sizes, lattices.clearance
    side, step, width, flooded = (
        int(math.sqrt(len(taken))),
        max(radius / 2, MIN_STEP),
        width_of(radius),
        False,
    )
    way_round = 3 * length(from_x - request.x, from_y - request.y)
    # Points wait in lists by their straight distance, and move to a later one if the drive is longer.
    ranks, following = np.zeros(int(within * RANKS_A_METRE) + 1, np.int64), np.zeros(len(taken), np.int64)
    for point in range(len(taken) - 1, -1, -1):
        if not taken[point]:
            rank = int(
                length(float(point % side - side // 2), float(point // side - side // 2))
                * step
                * RANKS_A_METRE
            )
            if rank < len(ranks):
                following[point], ranks[rank] = ranks[rank], point + 1
    for rank in range(len(ranks)):
        while ranks[rank] and request.found < request.units:
            point = ranks[rank] - 1
            ranks[rank] = following[point]
            x, y = (
                request.x + (point % side - side // 2) * step,
                request.y + (point // side - side // 2) * step,
            )
            west, south = math.floor(x - width / 2 + 0.5), math.floor(y - width / 2 + 0.5)
            if taken[point] or not (is_node(clearance, west, south, width) and fits(clearance, x, y, radius)):
                continue
            drive = length(x - from_x, y - from_y)
            if not can_drive(clearance, from_x, from_y, x, y, route_radius(radius)):
                if not flooded:
                    flooded = True
                    _flood_from(lattices, width, node, within + way_round)
                drive = max(metres_to(lattices, node_at(west, south, clearance.shape[1])), drive)
            later = int(min(drive - way_round, 2 * within + 1) * RANKS_A_METRE)
            if later <= rank:
                circles[count, 0], circles[count, 1], circles[count, 2] = x, y, radius
                _cover(taken, request, step, x, y, radius + margin)
                count, request.found = count + 1, request.found + 1
            elif later < len(ranks):
                following[point], ranks[later] = ranks[later], point + 1
    return count
