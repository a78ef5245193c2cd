"""Sculpts and paints along lines, one for each image of the symmetry. Each returns a new grid."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.content.levels.terrain import Surface
from game.geometry.arrays import Array, Floats, Ints

MAX_HEIGHT = 1000.0
Window = tuple[slice, slice]
TargetHeights = Callable[[Floats, Window], Floats]
"""The heights towards which a brush pulls a window of the ground."""


def smoothstep(share: Floats) -> Floats:
    share = np.clip(share, 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def lifted(metres: float) -> TargetHeights:
    return lambda heights, window: heights[window] + metres


def level(height: float) -> TargetHeights:
    return lambda heights, window: np.full_like(heights[window], height)


def blurred(radius: float) -> TargetHeights:
    """A larger brush evens out larger bumps."""
    reach = 1 + int(radius / 10)
    side = 2 * reach + 1

    def target(heights: Floats, window: Window) -> Floats:
        rows, columns = (
            np.clip(np.arange(each.start - reach, each.stop + reach), 0, length - 1)
            for each, length in zip(window, heights.shape, strict=True)
        )
        across = sliding_window_view(heights[rows[:, None], columns], side, axis=1).mean(axis=2, dtype=float)
        return np.asarray(sliding_window_view(across, side, axis=0).mean(axis=2))

    return target


def sculpt(
    heights: Floats,
    starts: Floats,
    ends: Floats,
    radius: float,
    target: TargetHeights,
    share: float,
    core: float,
) -> Floats:
    """Go `share` of the way to `target` along a line: fully within `core` of the radius, and less beyond."""
    sculpted = heights.copy()
    for window, distance, _ in _sweep(heights, 0, starts, ends, radius):
        weight = share * smoothstep((1 - distance / radius) / (1 - core))
        wanted = np.clip(target(heights, window), 0, MAX_HEIGHT)
        sculpted[window] = heights[window] + weight * (wanted - heights[window])
    return sculpted


def ramp(heights: Floats, starts: Floats, ends: Floats, rise: tuple[float, float], radius: float) -> Floats:
    """An even slope `radius` to each side of a line, from one height to another, with soft shoulders."""
    sculpted, shoulder = heights.copy(), 1 + radius / 3
    for window, distance, along in _sweep(heights, 0, starts, ends, radius + shoulder):
        weight = smoothstep((radius + shoulder - distance) / shoulder)
        wanted = rise[0] + along * (rise[1] - rise[0])
        sculpted[window] = heights[window] + weight * (wanted - heights[window])
    return sculpted


def paint(surfaces: Ints, starts: Floats, ends: Floats, radius: float, surface: Surface) -> Ints:
    """Cover the cells whose centres lie within `radius` of a line."""
    painted, reach = surfaces.copy(), max(radius, math.sqrt(0.5))
    for window, distance, _ in _sweep(surfaces, 0.5, starts, ends, reach):
        painted[window][distance <= reach] = surface
    return painted


def to_line(x: Floats, y: Floats, start: Floats, end: Floats) -> tuple[Floats, Floats]:
    """How far points are from a line, and where along it, from 0 to 1, its nearest point is."""
    east, north = end - start
    x, y = x - start[0], y - start[1]
    along = np.clip((x * east + y * north) / max(east**2 + north**2, 1e-12), 0, 1)
    return np.hypot(x - along * east, y - along * north), along


def _sweep(
    grid: Array, inset: float, starts: Floats, ends: Floats, reach: float
) -> Iterator[tuple[Window, Floats, Floats]]:
    """The window around each line, and `to_line` for the nearest of all the lines.

    So where images overlap, they write the same values, and their order doesn't show.
    """
    for start, end in zip(starts, ends, strict=True):
        low = np.maximum(np.floor(np.minimum(start, end) - reach), 0).astype(int)
        high = np.minimum(np.ceil(np.maximum(start, end) + reach) + 1, grid.shape[::-1]).astype(int)
        if (low < high).all():
            x, y = np.arange(low[0], high[0]) + inset, np.arange(low[1], high[1])[:, None] + inset
            measures = np.array([to_line(x, y, *line) for line in zip(starts, ends, strict=True)])
            distance = measures[:, 0].min(axis=0)
            along = np.mean(measures[:, 1], axis=0, where=measures[:, 0] < distance + 1e-9)
            yield np.s_[low[1] : high[1], low[0] : high[0]], distance.round(9), along
