"""Which cells are taken, and where there is space for another unit."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Mask, Point
from game.geometry.exact import bearing, direction
from game.sim.movement.clearance import fits
from game.sim.movement.ground import ground_of
from game.sim.movement.lattice import is_node, width_of
from game.sim.movement.neighbours import Grid, buckets_around, neighbours
from game.sim.state.world import World

RING_SPACING = 0.25


def blocked_cells(world: World) -> Mask:
    """The terrain's blocked cells and the footprints of all but units. It is shared: don't write to it."""
    return ground_of(world).blocked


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
    entities, stats, (x, y) = world.entities, world.stats, (float(point[0]), float(point[1]))
    aim = [side / 2 for side in world.terrain.size] if towards is None else towards
    radii = (stats.radius * stats.mobile)[entities.kind]
    spots = np.empty((count, 2))
    found = _search_rings(
        ground_of(world).room,
        neighbours(world),
        entities.position,
        radii,
        float(radii.max(initial=0)),
        (x, y),
        float(radius),
        float(within),
        bearing(float(aim[0]) - x, float(aim[1]) - y),
        spots,
    )
    return spots[:found]


@kernel
def _search_rings(
    room: Ints,
    grid: Grid,
    position: Floats,
    radii: Floats,
    largest: float,
    centre: tuple[float, float],
    radius: float,
    within: float,
    first_angle: float,
    found: Floats,
) -> int:
    """Fills `found`, and returns how far."""
    width, count = width_of(radius), 0
    for ring in range(int(within / RING_SPACING) + 1):
        spots = max(6 * ring, 1)
        for spot in range(spots):
            if count == len(found):
                return count
            angle = first_angle + (spot + 1) // 2 * (1 - spot % 2 * 2) * math.tau / spots
            cosine, sine = direction(angle)
            x = centre[0] + cosine * ring * RING_SPACING
            y = centre[1] + sine * ring * RING_SPACING
            free = is_node(room, math.floor(x - width / 2 + 0.5), math.floor(y - width / 2 + 0.5), width)
            if not (free and fits(room, x, y, radius)):
                continue
            west, east, south, north = buckets_around(grid, x, y, radius + largest)
            for line in range(south, north):
                for slot in range(grid.starts[line, west], grid.starts[line, east]):
                    row = grid.rows[slot]
                    if (position[row, 0] - x) ** 2 + (position[row, 1] - y) ** 2 < (radius + radii[row]) ** 2:
                        free = False
            other = count
            while free and other > 0:
                other -= 1
                free = (found[other, 0] - x) ** 2 + (found[other, 1] - y) ** 2 >= (2 * radius) ** 2
            if free:
                found[count, 0], found[count, 1] = x, y
                count += 1
    return count
