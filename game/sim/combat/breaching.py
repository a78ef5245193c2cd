"""Finds where a unit that enemy buildings shut out from its goal should shoot its way through."""

import numpy as np

from game.compiled import entry_kernel
from game.geometry.arrays import Floats, Ints, Lines, Mask, Rows
from game.geometry.exact import length, lengths
from game.sim.movement.planning import route_between
from game.sim.navigation.fields import Lattices
from game.sim.navigation.grid import NavGrid, known_grid, navigation_of
from game.sim.navigation.lattice import entry_node, width_of
from game.sim.navigation.nearest import regions_at
from game.sim.navigation.patches import nearest_node, region_of
from game.sim.navigation.reach import driving_distances
from game.sim.shapes import cells_of
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import EntityRecords, Stance
from game.sim.state.world import World
from game.sim.tables import Tables
from game.sim.vision.knowledge import allied, known_fixtures

STOPPED_SHORT = 4.0
"""A unit that gets within this many metres of its goal has arrived."""
WALL_END = 3
"""A waypoint within so many metres of a wall rounds it."""
WINDOW = 192
"""The side of the most ground that is measured cell by cell."""
MAX_STRETCHES = 4
"""How many routes' worth of the way is looked along."""


def shut_in_regions(world: World, grid: NavGrid, rows: Ints) -> Ints:
    """For each of a side's units, the region that it is shut in; 0 if it can get near its order's goal."""
    if not world.stats.building[known_fixtures(world, world.entities.player[rows[0]]).kind].any():
        return np.zeros(len(rows), np.int64)
    return _shut_in_regions(world.entities.records, rows, grid.lattices(), navigation_of(world).widths)


def rounding_unseen_walls(world: World, tables: Tables, rows: Ints) -> Ints:
    """Those of a side's units whose routes go round an enemy wall only because its end is out of sight."""
    known = known_fixtures(world, player := world.entities.player[rows[0]])
    walls = world.stats.in_lines[known.kind] & ~allied(world, player, known.player) & (known.player > 0)
    return _rounding_unseen_walls(tables, rows, known.position[walls])


def find_breach(world: World, row: int, in_sight: bool) -> tuple[int, Floats] | None:
    """The first enemy building on the way that would be shortest without any, and a place to fire from.

    With `in_sight`, the unit counts on no way round that its side can't see.
    """
    entities, stats = world.entities, world.stats
    kind, player = entities.kind[row], entities.player[row]
    known = known_fixtures(world, player)
    can_break = stats.building[known.kind] & (stats.versus[kind, known.kind] > 0) & (known.player > 0)
    obstacles = np.flatnonzero(can_break & ~allied(world, player, known.player))
    if not len(obstacles):
        return None
    ids, kinds, centres = known.id[obstacles], known.kind[obstacles], known.position[obstacles]
    grid, radius = known_grid(world, player, stats.medium[kind]), stats.radius[kind]
    breakable = np.zeros(grid.clearance.shape, bool)
    for centre, footprint in zip(centres.tolist(), stats.footprint[kinds].tolist(), strict=True):
        breakable[cells_of(centre, footprint)] = True
    start, goal, corner = entities.position[row], entities.order_goal[row], np.zeros(2, int)
    if max(breakable.shape) > WINDOW:
        start, goal, corner = _stretch_with_the_breach(grid, breakable, width_of(radius), start, goal)
    window = np.s_[corner[1] : corner[1] + WINDOW, corner[0] : corner[0] + WINDOW]
    blocked = grid.clearance[window] == 0
    left = driving_distances(blocked & ~breakable[window], radius, goal - corner)
    if in_sight:
        blocked |= world.fog_grid[window] & world.players.side[player] == 0
    driven = driving_distances(blocked, radius, start - corner)
    # With what is left counting double, the best cell is as far along that way as it can get.
    effort = driven + 2 * left
    ys, xs = np.isfinite(effort).nonzero()
    if not len(ys):
        return None
    cells, effort, halves = np.stack([xs, ys], axis=1) + corner + 0.5, effort[ys, xs], stats.radius[kinds]
    gaps = _gaps(cells[effort.argmin()], centres, halves[:, None])
    if gaps[first := gaps.argmin()] > 2 * radius + 1:
        return None
    if stats.min_range[kind]:
        effort[_gaps(cells, centres[first], halves[first]) < stats.min_range[kind] + 1] = np.inf
    return int(ids[first]), cells[effort.argmin()]


def _stretch_with_the_breach(
    grid: NavGrid, breakable: Mask, width: int, start: Floats, goal: Floats
) -> tuple[Floats, Floats, Ints]:
    """Of the way that would be shortest without any enemy building, the part around the first that is on it.

    Returns its ends, and the corner of a window that holds it.
    """
    cleared, route = grid.without_footprints(breakable), start[None]
    for _ in range(MAX_STRETCHES):
        if lengths(route[-1] - goal) > STOPPED_SHORT:
            route = np.vstack([route, route_between(cleared, width, route[-1], goal)[1:]])
    along = np.append(0, lengths(np.diff(route, axis=0)).cumsum())
    marks = np.append(np.arange(0, along[-1], 0.5), along[-1])
    points = np.stack([np.interp(marks, along, axis) for axis in route.T], axis=1)
    regions = regions_at(grid.lattices(width), points, width)
    first = int(((regions != regions[0]) | breakable[*points.astype(int).T[::-1]]).argmax())
    corner = np.maximum(points[first].astype(int) - WINDOW // 2, 0)
    # With two points to a metre, this keeps both ends a few metres inside the window.
    ends = points[np.clip([first - WINDOW + 16, first + WINDOW - 16], 0, len(points) - 1)]
    return ends[0], ends[1], corner


def _gaps(points: Floats, centres: Floats, halves: Floats) -> Floats:
    """Metres from points to the edges of squares."""
    return lengths(np.maximum(abs(points - centres) - halves, 0))


@entry_kernel
def _rounding_unseen_walls(tables: Tables, rows: Rows, walls: Lines) -> Ints:
    found, count = np.empty(len(rows), np.int64), 0
    lines, columns = tables.fog.shape
    for row in rows:
        unit = tables.entities[row]
        able = stats_of(tables.stats, unit).hits_ground and unit.stance != Stance.HOLD_FIRE
        if not (able and unit.driving and unit.waypoints > 1) or unit.obstacle or unit.target:
            continue
        x, y = unit.route[unit.waypoints - 1, 0], unit.route[unit.waypoints - 1, 1]
        seen, by_a_wall = tables.players[unit.player].side, False
        for line in range(max(int(y) - WALL_END, 0), min(int(y) + WALL_END + 1, lines)):
            for column in range(max(int(x) - WALL_END, 0), min(int(x) + WALL_END + 1, columns)):
                seen &= tables.fog[line, column]
        for wall in range(0 if seen else len(walls)):
            by_a_wall |= length(walls[wall, 0] - x, walls[wall, 1] - y) < WALL_END
        found[count] = row
        count += by_a_wall
    return found[:count]


@entry_kernel
def _shut_in_regions(entities: EntityRecords, rows: Rows, lattices: Lattices, widths: Rows) -> Ints:
    found = np.zeros(len(rows), np.int64)
    for index, row in enumerate(rows):
        unit = entities[row]
        width, x, y = widths[unit.kind], unit.position.x, unit.position.y
        start, goal = entry_node(lattices.clearance, width, x, y), (unit.order_goal.x, unit.order_goal.y)
        if start:
            patches, across = lattices.patches[width], lattices.across
            region = region_of(patches, across, start)
            if not nearest_node(patches, across, width, region, goal, 0.0, goal, STOPPED_SHORT + 1e-3):
                found[index] = region
    return found
