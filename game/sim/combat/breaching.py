"""Finds where a unit that enemy buildings shut out from its goal should shoot its way through."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Records
from game.geometry.exact import length, lengths
from game.sim.navigation.fields import Lattices
from game.sim.navigation.grid import NavGrid, known_grid, navigation_of
from game.sim.navigation.lattice import centre_of, entry_node
from game.sim.navigation.patches import nearest_node, region_of
from game.sim.navigation.reach import driving_distances
from game.sim.shapes import cells_of
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Stance
from game.sim.state.world import World
from game.sim.tables import Tables
from game.sim.vision.knowledge import allied, known_fixtures

STOPPED_SHORT = 4.0
"""A unit that gets within this many metres of its goal has arrived."""
WALL_END = 3
"""A waypoint within so many metres of a wall rounds it."""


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
    breakable = stats.building[known.kind] & (stats.versus[kind, known.kind] > 0) & (known.player > 0)
    obstacles = np.flatnonzero(breakable & ~allied(world, player, known.player))
    if not len(obstacles):
        return None
    ids, kinds, centres = known.id[obstacles], known.kind[obstacles], known.position[obstacles]
    blocked, radius = known_grid(world, player, stats.medium[kind]).blocked, stats.radius[kind]
    cleared = blocked.copy()
    for centre, footprint in zip(centres, stats.footprint[kinds], strict=True):
        cleared[cells_of(centre, footprint)] = False
    if in_sight:
        blocked = blocked | (world.fog_grid & world.players.side[player] == 0)
    driven = driving_distances(blocked, radius, entities.position[row])
    left = driving_distances(cleared, radius, entities.order_goal[row])
    # With what is left counting double, the best cell is as far along that way as it can get.
    effort = driven + 2 * left
    ys, xs = np.isfinite(effort).nonzero()
    if not len(ys):
        return None
    cells, effort, halves = np.stack([xs, ys], axis=1) + 0.5, effort[ys, xs], stats.radius[kinds]
    gaps = _gaps(cells[effort.argmin()], centres, halves[:, None])
    if gaps[first := gaps.argmin()] > 2 * radius + 1:
        return None
    if stats.min_range[kind]:
        effort[_gaps(cells, centres[first], halves[first]) < stats.min_range[kind] + 1] = np.inf
    return int(ids[first]), cells[effort.argmin()]


def _gaps(points: Floats, centres: Floats, halves: Floats) -> Floats:
    """Metres from points to the edges of squares."""
    return lengths(np.maximum(abs(points - centres) - halves, 0))


@kernel
def _rounding_unseen_walls(tables: Tables, rows: Ints, walls: Floats) -> Ints:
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


@kernel
def _shut_in_regions(entities: Records, rows: Ints, lattices: Lattices, widths: Ints) -> Ints:
    found, columns = np.zeros(len(rows), np.int64), lattices.clearance.shape[1]
    for index, row in enumerate(rows):
        unit = entities[row]
        width, x, y = widths[unit.kind], unit.position.x, unit.position.y
        start, goal = entry_node(lattices.clearance, width, x, y), (unit.order_goal.x, unit.order_goal.y)
        if start:
            patches, across = lattices.patches[width], lattices.state[0].across
            region = region_of(patches, across, start)
            end = nearest_node(patches, across, width, region, goal, 0.0, (x, y))
            end_x, end_y = centre_of(end, columns, width)
            if length(end_x - goal[0], end_y - goal[1]) > STOPPED_SHORT:
                found[index] = region
    return found
