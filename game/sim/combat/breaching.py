"""Finds where a unit that enemy buildings shut out from its goal should shoot its way through."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Records
from game.geometry.exact import length, lengths
from game.sim.navigation.grid import Lattices, NavGrid, known_grid, navigation_of
from game.sim.navigation.lattice import centre_of, entry_node, nearest_node
from game.sim.navigation.reach import driving_distances
from game.sim.shapes import cells_of
from game.sim.state.world import World
from game.sim.vision.knowledge import allied, known_fixtures

STOPPED_SHORT = 4.0
"""A unit that gets within this many metres of its goal has arrived."""


def shut_in_regions(world: World, grid: NavGrid, rows: Ints) -> Ints:
    """For each of a side's units, the region that it is shut in; 0 if it can get near its order's goal."""
    if not world.stats.building[known_fixtures(world, world.entities.player[rows[0]]).kind].any():
        return np.zeros(len(rows), np.int64)
    return _shut_in_regions(world.entities.records, rows, grid.lattices(), navigation_of(world).widths)


def find_breach(world: World, row: int) -> tuple[int, Floats] | None:
    """The first enemy building on the way that would be shortest without any, and a place to fire from."""
    entities, stats = world.entities, world.stats
    kind, player = entities.kind[row], entities.player[row]
    known = known_fixtures(world, player)
    breakable = stats.building[known.kind] & (stats.versus[kind, known.kind] > 0) & (known.player > 0)
    obstacles = np.flatnonzero(breakable & ~allied(world, player, known.player))
    if not len(obstacles):
        return None
    ids, kinds, centres = known.id[obstacles], known.kind[obstacles], known.position[obstacles]
    blocked, radius = known_grid(world, player).blocked, stats.radius[kind]
    cleared = blocked.copy()
    for centre, footprint in zip(centres, stats.footprint[kinds], strict=True):
        cleared[cells_of(centre, footprint)] = False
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
def _shut_in_regions(entities: Records, rows: Ints, lattices: Lattices, widths: Ints) -> Ints:
    found, columns = np.zeros(len(rows), np.int64), lattices.clearance.shape[1]
    for index, row in enumerate(rows):
        unit = entities[row]
        width, x, y = widths[unit.kind], unit.position.x, unit.position.y
        start, goal = entry_node(lattices.clearance, width, x, y), (unit.order_goal.x, unit.order_goal.y)
        if start >= 0:
            region = lattices.regions[width, start]
            end = nearest_node(lattices.regions[width], columns, width, region, goal, 0.0, (x, y))
            end_x, end_y = centre_of(end, columns, width)
            if length(end_x - goal[0], end_y - goal[1]) > STOPPED_SHORT:
                found[index] = region
    return found
