"""Cuts the ground into square chunks, and gives each a level of detail, with no cracks between them."""

from typing import Annotated

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats, Ints, Lines
from game.geometry.frustum import Boxes
from game.geometry.heightfield import Heights

CHUNK = 16
SIDE = CHUNK + 1
LEVELS = 5
"""At level n, a triangle's side is 2**n cells."""
SEAMS = 16
"""The ways in which a chunk's south, west, north and east sides, a bit each, can meet coarser chunks."""
MAX_TRIANGLE_PIXELS = 22.0
"""In pixels. Fog is looked up at the vertices, so they can't be far apart even on a plain."""

Errors = Annotated[Floats, np.float32, 2]


def triangles(level: int, seams: int) -> Ints:
    """Indices into a chunk's vertices. Along a seam, every other vertex merges with its neighbour."""
    step = 2**level
    index = np.arange(SIDE**2, dtype=np.uint16).reshape(SIDE, SIDE)[::step, ::step]
    for bit, side in enumerate((index[0], index[:, 0], index[-1, ::-1], index[::-1, -1])):
        if seams >> bit & 1:
            side[1:-1:2] = side[:-2:2]
    south_west, north_east = index[:-1, :-1], index[1:, 1:]
    corners = south_west, index[:-1, 1:], north_east, south_west, north_east, index[1:, :-1]
    return np.stack(corners, axis=-1).ravel()


@entry_kernel
def measure(
    heights: Heights, water_level: float, west: int, south: int, boxes: Boxes, errors: Errors
) -> Floats:
    """The vertices of a row of chunks; also fills in their boxes, and each level's error in metres.

    A chunk that overhangs the map folds its spare vertices onto the edge.
    """
    vertices = np.empty((len(boxes), SIDE, SIDE, 3), np.float32)
    for chunk in range(len(boxes)):
        grid, low, high = vertices[chunk], np.inf, water_level
        for row in range(SIDE):
            for column in range(SIDE):
                x = min(west + chunk * CHUNK + column, heights.shape[1] - 1)
                y = min(south + row, heights.shape[0] - 1)
                grid[row, column, 0], grid[row, column, 1], grid[row, column, 2] = x, y, heights[y, x]
                low, high = min(low, heights[y, x]), max(high, heights[y, x])
        for axis in range(2):
            boxes[chunk, 0, axis], boxes[chunk, 1, axis] = grid[0, 0, axis], grid[CHUNK, CHUNK, axis]
        boxes[chunk, 0, 2], boxes[chunk, 1, 2] = low, high
        for level in range(1, LEVELS):
            errors[chunk, level] = max(errors[chunk, level - 1], _error(grid, water_level, 1 << level))
    return vertices


@kernel
def _error(grid: Floats, water_level: float, step: int) -> float:
    worst = 0.0
    for south in range(0, CHUNK, step):
        for west in range(0, CHUNK, step):
            north, east = south + step, west + step
            width, depth = grid[0, east, 0] - grid[0, west, 0], grid[north, 0, 1] - grid[south, 0, 1]
            start, end = max(grid[south, west, 2], water_level), max(grid[north, east, 2], water_level)
            for row in range(south, north + 1):
                for column in range(west, east + 1):
                    u = (grid[0, column, 0] - grid[0, west, 0]) / max(width, 1)
                    v = (grid[row, 0, 1] - grid[south, 0, 1]) / max(depth, 1)
                    middle = max(grid[south, east, 2] if u >= v else grid[north, west, 2], water_level)
                    coarse = start * (1 - max(u, v)) + middle * abs(u - v) + end * min(u, v)
                    worst = max(worst, abs(coarse - max(grid[row, column, 2], water_level)))
    return worst


@entry_kernel
def choose_detail(
    boxes: Boxes, errors: Errors, columns: int, matrix: Lines, pixels_per_metre: float, tolerance: float
) -> tuple[Ints, Floats]:
    """Each chunk's level times `SEAMS` plus its seams, and its pixels to a metre where it is nearest."""
    count = len(boxes)
    levels, patterns, scales = np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count)
    for chunk in range(count):
        depth = matrix[3, 3]
        for axis in range(3):
            depth += matrix[3, axis] * boxes[chunk, 0 if matrix[3, axis] > 0 else 1, axis]
        scale, level = pixels_per_metre / max(depth, 1.0), LEVELS - 1
        while level and (
            errors[chunk, level] * scale > tolerance or scale * (1 << level) > MAX_TRIANGLE_PIXELS
        ):
            level -= 1
        # A seam bridges one level only, so fine chunks refine their neighbours: forwards here, then back.
        if chunk % columns:
            level = min(level, levels[chunk - 1] + 1)
        if chunk >= columns:
            level = min(level, levels[chunk - columns] + 1)
        levels[chunk], scales[chunk] = level, scale
    for chunk in range(count - 1, -1, -1):
        if (chunk + 1) % columns:
            levels[chunk] = min(levels[chunk], levels[chunk + 1] + 1)
        if chunk + columns < count:
            levels[chunk] = min(levels[chunk], levels[chunk + columns] + 1)
    for chunk in range(count):
        level = levels[chunk]
        patterns[chunk] = (
            level * SEAMS
            + (chunk >= columns and levels[chunk - columns] > level)
            + 2 * (chunk % columns > 0 and levels[chunk - 1] > level)
            + 4 * (chunk + columns < count and levels[chunk + columns] > level)
            + 8 * ((chunk + 1) % columns > 0 and levels[chunk + 1] > level)
        )
    return patterns, scales
