"""The ground: heights at cell corners, indexed [y, x], and two triangles a cell, split SW to NE."""

import math
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats, Lines, Numbers
from game.geometry.rays import Ray, span_in_box

Heights = Annotated[Floats, np.float32, 2]


@entry_kernel
def ground_at(heights: Heights, x: float, y: float) -> tuple[float, float, float]:
    """The height at a point, and its rise per metre east and north. Off the map, those of the edge."""
    rows, columns = heights.shape
    x, y = min(max(x, 0.0), columns - 1.0), min(max(y, 0.0), rows - 1.0)
    column, row = min(int(x), columns - 2), min(int(y), rows - 2)
    east, north = x - column, y - row
    south_west, north_east = np.float64(heights[row, column]), np.float64(heights[row + 1, column + 1])
    if east >= north:
        rise_east, rise_north = heights[row, column + 1] - south_west, north_east - heights[row, column + 1]
    else:
        rise_east, rise_north = north_east - heights[row + 1, column], heights[row + 1, column] - south_west
    return south_west + east * rise_east + north * rise_north, rise_east, rise_north


@entry_kernel
def on_ground(heights: Heights, points: Lines) -> Floats:
    """(n, 2) points with the ground's height added, as (n, 3)."""
    lifted = np.empty((len(points), 3))
    for index in range(len(points)):
        x, y = points[index, 0], points[index, 1]
        lifted[index, 0], lifted[index, 1], lifted[index, 2] = x, y, ground_at(heights, x, y)[0]
    return lifted


def hit_heightfield(ray: Ray, heights: Floats, low: float, high: float) -> float | None:
    """The distance to the first ground that the ray meets from above. `low` and `high` bound the heights."""
    rows, columns = heights.shape
    span = span_in_box(ray, (0, 0, low - 1), (columns - 1, rows - 1, high + 1))
    if span is None or span[1] < 0:
        return None
    distance = _walk(heights, ray.origin, ray.direction, max(span[0], 0.0), span[1])
    return distance if distance >= 0 else None


@entry_kernel
def _walk(heights: Heights, origin: Numbers, direction: Numbers, start: float, end: float) -> float:
    # Between the grid's lines and diagonals the ground is one plane, so the clearance is linear there.
    clearance = _clearance(heights, origin, direction, start)
    while start < end:
        stop = min(
            end,
            _next_line(origin[0], direction[0], start),
            _next_line(origin[1], direction[1], start),
            _next_line(origin[0] - origin[1], direction[0] - direction[1], start),
        )
        next_clearance = _clearance(heights, origin, direction, stop)
        if clearance > 0 >= next_clearance:
            return start + (stop - start) * clearance / (clearance - next_clearance)
        start, clearance = stop, next_clearance
    return -1.0


@kernel
def _clearance(heights: Floats, origin: Floats, direction: Floats, distance: float) -> float:
    x, y = origin[0] + distance * direction[0], origin[1] + distance * direction[1]
    return float(origin[2] + distance * direction[2] - ground_at(heights, x, y)[0])


@kernel
def _next_line(origin: float, step: float, distance: float) -> float:
    """The next distance past `distance` at which `origin + distance * step` is a whole number."""
    if abs(step) < 1e-9:
        return math.inf
    here = origin + distance * step
    line = math.floor(here + 1e-9) + 1 if step > 0 else math.ceil(here - 1e-9) - 1
    return (line - origin) / step
