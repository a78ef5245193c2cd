"""What "nearest" means everywhere in the simulation: by the way that a unit can drive."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Mask, Place, Point
from game.geometry.exact import length, lengths
from game.sim.navigation.clearance import can_drive
from game.sim.navigation.fields import COST, STRAIGHT, expand, field_to
from game.sim.navigation.grid import Lattices, NavGrid
from game.sim.navigation.lattice import centre_of, entry_node, route_radius, width_of

NO_LIMIT = 1e8
BESIDE = 0.3
"""A unit whose edge is this near to a footprint is beside it."""
NODE_SLACK = 0.75
"""A node whose edge is this near to a place will do for it. One beyond a wall is farther."""
POCKET_SLACK = 2.0
"""How much farther off a roomy place may be, and still be taken before a nearer pocket."""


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
    clearance, (x, y), width = lattices.clearance, start, width_of(radius)
    east, north = (
        min(max(x, to.x - to.half), to.x + to.half) - x,
        min(max(y, to.y - to.half), to.y + to.half) - y,
    )
    gap = length(east, north)
    straight = max(gap - to.reach, 0.0)
    stop_x, stop_y = x + east * straight / max(gap, 1e-9), y + north * straight / max(gap, 1e-9)
    if straight > limit:
        return math.inf, x, y
    if can_drive(clearance, x, y, stop_x, stop_y, route_radius(radius)):
        return straight, stop_x, stop_y

    origin, (lines, columns) = entry_node(clearance, width, x, y), clearance.shape
    regions, best, least, field = lattices.regions[width], -1, int(limit * STRAIGHT) + 2, -1
    reach = max(to.reach - radius - BESIDE + width / 2, 0.0) + NODE_SLACK
    outer = to.half + reach
    for line in range(
        max(math.ceil(to.y - outer - width / 2), 0), min(int(to.y + outer - width / 2) + 1, lines)
    ):
        first = max(math.ceil(to.x - outer - width / 2), 0)
        for column in range(first, min(int(to.x + outer - width / 2) + 1, columns)):
            node = line * columns + column
            off_x, off_y = abs(column + width / 2 - to.x) - to.half, abs(line + width / 2 - to.y) - to.half
            if (
                origin < 0
                or regions[node] != regions[origin]
                or length(max(off_x, 0.0), max(off_y, 0.0)) > reach
            ):
                continue
            if field < 0:
                field = field_to(lattices.probe, columns, origin, width, node)
            nodes = lattices.probe.nodes[field]
            expand(nodes, lattices.probe.searches[field], lattices.links[width], columns, node, least)
            if 0 < nodes[node, COST] < least:
                best, least = node, nodes[node, COST]
    if best < 0:
        return math.inf, x, y
    stop_x, stop_y = centre_of(best, columns, width)
    return max((least - 1) / STRAIGHT, straight), stop_x, stop_y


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
    # No drive is shorter than the straight line, so most places need no search.
    while True:
        index, lowest = -1, least
        for each in range(len(places)):
            if bounds[each] < lowest:
                index, lowest = each, bounds[each]
        if index < 0:
            return best
        to, extra = Destination(places[index, 0], places[index, 1], places[index, 2], reach), places[index, 3]
        metres, bounds[index] = way_to(lattices, radius, start, to, least - extra)[0] + extra, math.inf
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
    if (origin := open_ground_near(grid, radius, start)) is None:
        return None
    reach = 0.0 if halves is None else radius + BESIDE
    found = nearest_of(grid.lattices(width_of(radius)), radius, origin, places, reach)
    return found if found >= 0 else None


def open_ground_near(grid: NavGrid, radius: float, point: Point) -> Place | None:
    """The point itself if a unit could drive from it, and otherwise the nearest from which one could."""
    x, y, width = float(point[0]), float(point[1]), width_of(float(radius))
    if entry_node(grid.clearance, width, x, y) >= 0:
        return x, y
    regions, reach = grid.lattices(width).regions[width].reshape(grid.blocked.shape), 8
    while True:
        south, west = max(int(y) - reach, 0), max(int(x) - reach, 0)
        lines, columns = regions[south : int(y) + reach, west : int(x) + reach].nonzero()
        if len(lines):
            break
        if reach > max(regions.shape):
            return None
        reach *= 4
    centres = np.stack([columns + west, lines + south], axis=1) + width / 2
    away = lengths(centres - (x, y))
    close = np.flatnonzero(away <= away.min() + POCKET_SLACK)
    close = close[in_roomiest_region(grid, radius, centres[close])]
    x, y = centres[close[away[close].argmin()]].tolist()
    return x, y


def in_roomiest_region(grid: NavGrid, radius: float, points: Floats, enough: float = math.inf) -> Mask:
    """The points from which a unit could drive to the most ground, or to `enough` cells of it."""
    width = width_of(float(radius))
    regions = regions_at(grid.lattices(width), points, np.full(len(points), width))
    if (regions == regions[0]).all():
        return np.ones(len(points), bool)
    sizes = np.minimum(grid.region_sizes(width)[regions], enough)
    return np.asarray(sizes == sizes.max())


@kernel
def regions_at(lattices: Lattices, points: Floats, widths: Ints) -> Ints:
    """The region that a unit of each width is in at each point; 0 where it couldn't drive off."""
    found = np.zeros(len(widths), np.int64)
    for index in range(len(widths)):
        node = entry_node(lattices.clearance, widths[index], points[index, 0], points[index, 1])
        if node >= 0:
            found[index] = lattices.regions[widths[index], node]
    return found
