"""Sorts the units into a grid of buckets, for steering and for finding free space.

In a kernel, the units whose centres may lie within `distance` of a point are:

    west, east, south, north = buckets_around(grid, x, y, distance)
    for line in range(south, north):
        for slot in range(grid.starts[line, west], grid.starts[line, east]):
            row = grid.rows[slot]
"""

import math
from typing import NamedTuple

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Records
from game.sim.navigation.grid import nav_grid
from game.sim.state.world import World

SMALLEST_BUCKET = 2.0


class NeighbourGrid(NamedTuple):
    starts: Ints
    """[line, column]: each bucket's first slot, and one more column for where the line ends."""
    rows: Ints
    """The units' rows, bucket by bucket."""
    west: float
    south: float
    buckets_per_metre: float


class _Latest:
    def __init__(self, world: World) -> None:
        self.movers: Ints | None = None
        self.grid: NeighbourGrid | None = None


def neighbours(world: World) -> NeighbourGrid:
    """The grid of the present positions. It is rebuilt only once entities have moved, come or gone."""
    latest, movers = world.derived(_Latest), nav_grid(world).movers
    if latest.grid is None or latest.movers is not movers:
        latest.movers, latest.grid = movers, sort_into_buckets(world.entities.records, movers)
    return latest.grid


def forget_neighbours(world: World) -> None:
    """For whoever changes a position."""
    world.derived(_Latest).grid = None


@kernel
def buckets_around(grid: NeighbourGrid, x: float, y: float, distance: float) -> tuple[int, int, int, int]:
    """The half-open ranges of columns and lines that cover a circle."""
    lines, columns, scale = grid.starts.shape[0], grid.starts.shape[1] - 1, grid.buckets_per_metre
    return (
        min(max(int((x - distance - grid.west) * scale), 0), columns),
        min(max(int((x + distance - grid.west) * scale) + 1, 0), columns),
        min(max(int((y - distance - grid.south) * scale), 0), lines),
        min(max(int((y + distance - grid.south) * scale) + 1, 0), lines),
    )


@kernel
def sort_into_buckets(entities: Records, movers: Ints) -> NeighbourGrid:
    count = len(movers)
    west, east, south, north = 1e4, 0.0, 1e4, 0.0
    for row in movers:
        west, east = min(west, entities[row].position.x), max(east, entities[row].position.x)
        south, north = min(south, entities[row].position.y), max(north, entities[row].position.y)
    wide, tall = max(east - west, 0.0), max(north - south, 0.0)
    # Buckets grow on a sparse map, so that the cost follows the units and not the area.
    scale = 1 / max(SMALLEST_BUCKET, math.sqrt(wide * tall / (16 * count + 4096)))
    columns, lines = max(int(wide * scale), 0) + 1, max(int(tall * scale), 0) + 1
    starts = np.zeros((lines, columns + 1), np.int32)
    bucket = np.empty((count, 2), np.uint32)
    for each in range(count):
        bucket[each, 0] = min(max(int((entities[movers[each]].position.y - south) * scale), 0), lines - 1)
        bucket[each, 1] = min(max(int((entities[movers[each]].position.x - west) * scale), 0), columns - 1)
        starts[bucket[each, 0], bucket[each, 1]] += 1
    total = 0
    for line in range(lines):
        for column in range(columns + 1):
            total += starts[line, column]
            starts[line, column] = total
    rows = np.empty(count, np.int32)
    for each in range(count - 1, -1, -1):
        starts[bucket[each, 0], bucket[each, 1]] -= 1
        rows[starts[bucket[each, 0], bucket[each, 1]]] = movers[each]
    return NeighbourGrid(starts, rows, west, south, scale)
