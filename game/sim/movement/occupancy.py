"""Which cells are taken, and where there is space for another unit."""

import math

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Mask, Point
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
    """The nearest place within `within` of `point` where a unit touches nothing and has space to drive.

    Of those equally near, it is the one most nearly `towards` a point; by default, the map's centre.
    """
    entities, stats, (x, y) = world.entities, world.stats, (float(point[0]), float(point[1]))
    aim = [side / 2 for side in world.terrain.size] if towards is None else towards
    radii = (stats.radius * stats.mobile)[entities.kind]
    spot = _search_rings(
        ground_of(world).room,
        neighbours(world),
        entities.position,
        radii,
        float(radii.max(initial=0)),
        (x, y),
        float(radius),
        float(within),
        math.atan2(aim[1] - y, aim[0] - x),
    )
    return None if math.isnan(spot[0]) else spot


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
    bearing: float,
) -> tuple[float, float]:
    width = width_of(radius)
    for ring in range(int(within / RING_SPACING) + 1):
        spots = max(6 * ring, 1)
        for spot in range(spots):
            angle = bearing + (spot + 1) // 2 * (1 - spot % 2 * 2) * math.tau / spots
            x = centre[0] + math.cos(angle) * ring * RING_SPACING
            y = centre[1] + math.sin(angle) * ring * RING_SPACING
            free = is_node(room, math.floor(x - width / 2 + 0.5), math.floor(y - width / 2 + 0.5), width)
            if not (free and fits(room, x, y, radius)):
                continue
            west, east, south, north = buckets_around(grid, x, y, radius + largest)
            for line in range(south, north):
                for slot in range(grid.starts[line, west], grid.starts[line, east]):
                    row = grid.rows[slot]
                    if (position[row, 0] - x) ** 2 + (position[row, 1] - y) ** 2 < (radius + radii[row]) ** 2:
                        free = False
            if free:
                return x, y
    return math.nan, math.nan
