"""Which cells are taken, and where there is space for another unit."""

import math
from typing import NamedTuple

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Mask, Point
from game.geometry.exact import bearing, direction
from game.sim.movement.neighbours import NeighbourGrid, buckets_around, neighbours
from game.sim.navigation.clearance import fits
from game.sim.navigation.grid import nav_grid
from game.sim.navigation.lattice import is_node, width_of
from game.sim.state.effective_stats import stats_of
from game.sim.state.world import World
from game.sim.tables import Tables, tables_of

RING_SPACING = 0.25


def blocked_cells(world: World) -> Mask:
    """The terrain's blocked cells and the footprints of all but units. It is shared: don't write to it."""
    return nav_grid(world).blocked


def free_spot_near(
    world: World, point: Point, radius: float, within: float = 8.0, towards: Point | None = None
) -> tuple[float, float] | None:
    """The first of `free_spots_near`, if there is one."""
    spots = free_spots_near(world, point, radius, 1, within, towards).tolist()
    return (spots[0][0], spots[0][1]) if spots else None


def free_spots_near(
    world: World, point: Point, radius: float, count: int, within: float, towards: Point | None = None
) -> Floats:
    """The nearest places, up to `count`, where units touch nothing and have space to drive.

    Of those equally near, the first is the one most nearly `towards` a point; by default, the map's centre.
    """
    stats, (x, y) = world.stats, (float(point[0]), float(point[1]))
    aim = [side / 2 for side in world.terrain.size] if towards is None else towards
    spots, largest = np.empty((count, 2)), float((stats.radius * stats.mobile).max(initial=0))
    search = _Search(
        x, y, float(radius), largest, float(within), bearing(float(aim[0]) - x, float(aim[1]) - y)
    )
    return spots[: _search_rings(tables_of(world), neighbours(world), search, spots)]


class _Search(NamedTuple):
    x: float
    y: float
    radius: float
    largest_radius: float
    within: float
    first_angle: float


@kernel
def _search_rings(tables: Tables, grid: NeighbourGrid, search: _Search, found: Floats) -> int:
    """Fills `found`, and returns how far."""
    clearance, radius = tables.clearance, search.radius
    width, count = width_of(radius), 0
    for ring in range(int(search.within / RING_SPACING) + 1):
        spots = max(6 * ring, 1)
        for spot in range(spots):
            if count == len(found):
                return count
            angle = search.first_angle + (spot + 1) // 2 * (1 - spot % 2 * 2) * math.tau / spots
            cosine, sine = direction(angle)
            x = search.x + cosine * ring * RING_SPACING
            y = search.y + sine * ring * RING_SPACING
            free = is_node(clearance, math.floor(x - width / 2 + 0.5), math.floor(y - width / 2 + 0.5), width)
            if not (free and fits(clearance, x, y, radius)):
                continue
            west, east, south, north = buckets_around(grid, x, y, radius + search.largest_radius)
            for line in range(south, north):
                for slot in range(grid.starts[line, west], grid.starts[line, east]):
                    unit = tables.entities[grid.rows[slot]]
                    both = radius + stats_of(tables.stats, unit).radius
                    if (unit.position.x - x) ** 2 + (unit.position.y - y) ** 2 < both**2:
                        free = False
            other = count
            while free and other > 0:
                other -= 1
                free = (found[other, 0] - x) ** 2 + (found[other, 1] - y) ** 2 >= (2 * radius) ** 2
            if free:
                found[count, 0], found[count, 1] = x, y
                count += 1
    return count
