"""What "nearest" means everywhere in the simulation: by the way that a unit can drive."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import entry_kernel, kernel, shared_kernel
from game.geometry.arrays import Floats, Ints, Lines, Place, Point, Rows
from game.geometry.exact import length
from game.sim.navigation.clearance import can_drive
from game.sim.navigation.fields import Lattices, begin_field, fine_cost, open_way, rough_cost, widen
from game.sim.navigation.grid import NavGrid
from game.sim.navigation.lattice import centre_of, entry_node, node_at, route_radius, width_of
from game.sim.navigation.patches import nearest_node, region_of
from game.sim.navigation.search import CLOSED, STRAIGHT

NO_LIMIT = 1e8
BESIDE = 0.3
"""A unit whose edge is this near to a footprint is beside it."""
NODE_SLACK = 0.75
"""A node whose edge is this near to a place will do for it. One beyond a wall is farther."""
POCKET_SLACK = 2.0
"""How much farther off a roomy place may be, and still be taken before a nearer pocket."""
FAR = 160 * STRAIGHT
"""A drive that costs more than this is measured only roughly."""
ROUGH_ERROR = 24 * STRAIGHT
SAME_FIELD = 12.0
"""Places that are this near to one another may be measured in one field."""
_CHECKING, _OPENING, _MEASURING = range(3)


class Destination(NamedTuple):
    """Anywhere within `reach` of a square around (x, y)."""

    x: float
    y: float
    half: float
    reach: float


@kernel
def way_to(
    lattices: Lattices, radius: float, start: Place, to: Destination, limit: float
) -> tuple[float, float, float]:
    """The metres that a unit drives to a destination, and the point at which it arrives.

    They are inf if there is no way, or none within `limit`.
    """
    return _way_to(lattices, radius, start, to, limit, False)


@shared_kernel
def _way_to(
    lattices: Lattices, radius: float, start: Place, to: Destination, limit: float, resume: bool
) -> tuple[float, float, float]:
    """With `resume`, the last field will do if it was from the same start, and is open at the destination."""
    clearance, (x, y), width = lattices.clearance, start, width_of(radius)
    east = min(max(x, to.x - to.half), to.x + to.half) - x
    north = min(max(y, to.y - to.half), to.y + to.half) - y
    gap = length(east, north)
    straight = max(gap - to.reach, 0.0)
    stop_x, stop_y = x + east * straight / max(gap, 1e-9), y + north * straight / max(gap, 1e-9)
    if straight > limit:
        return math.inf, x, y
    if can_drive(clearance, x, y, stop_x, stop_y, route_radius(radius)):
        return straight, stop_x, stop_y

    reach = max(to.reach - radius - BESIDE + width / 2, 0.0) + NODE_SLACK
    corners = Destination(to.x - width / 2, to.y - width / 2, to.half, reach)
    node, cost = _cheapest_node(lattices, width, entry_node(clearance, width, x, y), corners, limit, resume)
    stop_x, stop_y = centre_of(node, clearance.shape[1], width)
    return (max(cost / STRAIGHT, straight), stop_x, stop_y) if node else (math.inf, x, y)


@kernel
def _cheapest_node(
    lattices: Lattices, width: int, origin: int, to: Destination, limit: float, resume: bool
) -> tuple[int, int]:
    """Of those whose corners are at a destination, and its cost. It is 0 if none is within `limit` metres."""
    (lines, columns), patches, outer = lattices.clearance.shape, lattices.patches[width], to.half + to.reach
    region, best, least = region_of(patches, lattices.across, origin), 0, int(limit * STRAIGHT) + 1
    begun = resume and lattices.field.goal == origin
    for stage in range(_OPENING - begun, _MEASURING + 1 if origin else 0):
        if stage == _OPENING and begun:
            continue
        for y in range(max(math.ceil(to.y - outer), 0), min(int(to.y + outer) + 1, lines)):
            for x in range(max(math.ceil(to.x - outer), 0), min(int(to.x + outer) + 1, columns)):
                node = node_at(x, y, columns)
                gap = length(max(abs(x - to.x) - to.half, 0.0), max(abs(y - to.y) - to.half, 0.0))
                if gap > to.reach or region_of(patches, lattices.across, node) != region:
                    continue
                if stage == _CHECKING:
                    begun &= lattices.field.fine.entries[node].cost != CLOSED
                    continue
                if not begun:
                    begin_field(lattices, width, origin, node, True)
                    begun = True
                cost = rough_cost(lattices, node, least + ROUGH_ERROR)
                if cost <= FAR and stage == _OPENING:
                    open_way(lattices, node, FAR)
                    continue
                if cost <= FAR:
                    cost = fine_cost(lattices, node, least)
                if cost < least:
                    best, least = node, cost
        if stage == _OPENING and begun:
            widen(lattices, 0)
    return best, least


@kernel
def nearest_of(lattices: Lattices, radius: float, start: Place, places: Floats, reach: float) -> int:
    """The place with the shortest drive, or -1 if none can be reached.

    Each is a line of (x, y, half its side, metres to add to its drive).
    """
    bounds, best, least = np.empty(len(places)), -1, NO_LIMIT
    for index in range(len(places)):
        x, y, half = places[index, 0], places[index, 1], places[index, 2]
        gap = length(max(abs(x - start[0]) - half, 0.0), max(abs(y - start[1]) - half, 0.0))
        bounds[index] = max(gap - reach, 0.0) + places[index, 3]
    last_x, last_y, lattices.field.goal = 0.0, 0.0, 0
    # No drive is shorter than the straight line, so most places need no search.
    while True:
        index, lowest = -1, least
        for each in range(len(places)):
            if bounds[each] < lowest:
                index, lowest = each, bounds[each]
        if index < 0:
            return best
        to, extra = Destination(places[index, 0], places[index, 1], places[index, 2], reach), places[index, 3]
        resume = length(to.x - last_x, to.y - last_y) <= SAME_FIELD
        metres = _way_to(lattices, radius, start, to, least - extra, resume)[0] + extra
        bounds[index], last_x, last_y = math.inf, to.x, to.y
        if metres < least:
            best, least = index, metres


def nearest(
    grid: NavGrid,
    radius: float,
    start: Point,
    points: Floats,
    halves: Floats | None = None,
    extra: ArrayLike = 0.0,
) -> int | None:
    """`nearest_of`, from Python: among points to stand on or, with `halves`, squares to stand beside."""
    radius, places = float(radius), np.zeros((len(points), 4))
    places[:, :2], places[:, 2], places[:, 3] = points, 0 if halves is None else halves, extra
    reach, x, y = 0.0 if halves is None else radius + BESIDE, float(start[0]), float(start[1])
    found = _nearest_from_anywhere(grid.lattices(width_of(radius)), radius, x, y, places, reach)
    return found if found >= 0 else None


@entry_kernel
def _nearest_from_anywhere(
    lattices: Lattices, radius: float, x: float, y: float, places: Lines, reach: float
) -> int:
    node, x, y = open_ground_near(lattices, width_of(radius), x, y)
    return nearest_of(lattices, radius, (x, y), places, reach) if node else -1


@shared_kernel
def open_ground_near(lattices: Lattices, width: int, x: float, y: float) -> tuple[int, float, float]:
    """A point itself if a unit could drive from it, and otherwise the nearest from which one could.

    First comes the node by which it would, or 0 if the map has none.
    """
    (lines, columns), patches, across = lattices.clearance.shape, lattices.patches[width], lattices.across
    best = entry_node(lattices.clearance, width, x, y)
    if best:
        return best, x, y
    best, most, least = nearest_node(patches, across, width, 0, (x, y), 0.0, (x, y), math.inf), 1, math.inf
    near_x, near_y = centre_of(best, columns, width)
    reach, x, y = length(near_x - x, near_y - y) + POCKET_SLACK if best else 0.0, x - width / 2, y - width / 2
    for line in range(max(math.ceil(y - reach), 0), min(int(y + reach) + 1, lines)):
        for column in range(max(math.ceil(x - reach), 0), min(int(x + reach) + 1, columns)):
            if lattices.clearance[line, column] and length(column - x, line - y) <= reach:
                node, away = node_at(column, line, columns), length(column - x, line - y)
                area = patches[region_of(patches, across, node)].area
                if area > most or (area == most and away < least):
                    best, most, least = node, area, away
    x, y = centre_of(best, columns, width)
    return best, x, y


def areas_at(grid: NavGrid, radius: float, points: Floats) -> Ints:
    """How many cells of ground a unit could drive to from each point."""
    lattices = grid.lattices(width := width_of(float(radius)))
    return np.asarray(lattices.patches["area"][width, regions_at(lattices, points, width)])


def regions_at(lattices: Lattices, points: Floats, widths: int | Ints) -> Ints:
    """The region that a unit of a width, or of each, is in at each point; 0 if it couldn't drive off."""
    found = np.zeros(len(points), np.int64) + widths
    _find_regions(lattices, np.ascontiguousarray(points, float), found)
    return found


@entry_kernel
def _find_regions(lattices: Lattices, points: Lines, found: Rows) -> None:
    """`found` comes in with the widths."""
    for index in range(len(found)):
        node = entry_node(lattices.clearance, found[index], points[index, 0], points[index, 1])
        found[index] = region_of(lattices.patches[found[index]], lattices.across, node)
