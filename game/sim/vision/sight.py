"""Which cells a viewer sees. Only ground above its eye hides anything, so looking down is never blocked."""

import math
from typing import Annotated

import numpy as np

from game.compiled import Struct, kernel
from game.content.levels.terrain import Surface
from game.geometry.arrays import Floats, Ints, Record
from game.sim.shapes import first_cell
from game.sim.state.fog import ALL_SIDES, EXPLORED_SHIFT
from game.sim.state.world import World

EYE_HEIGHT = 1.6
HULL_HEIGHT = 0.5
"""A cell shows if something this tall would show on it."""
ROCK_HEIGHT = 3.0
BLOCK = 4
ALL_LINES = 0, 1 << 30
VIEW_BYTES = 4 << 20


class Skyline(Struct):
    """What stands in the way of sight, and the views over it that have lately been worked out."""

    tops: Annotated[Floats, np.float32, 2]
    """How high each cell stands."""
    peaks: Annotated[Floats, np.float32, 2]
    """The highest in each block of cells."""
    highest: float
    viewpoints: Annotated[Floats, np.float64, 2]
    views: Annotated[Ints, np.uint8, 3]
    """A hash table from (x, y, radius) to a square of flags for the cells in sight."""


def skyline(world: World) -> Skyline:
    terrain, side = world.terrain, 2 * int(world.stats.longest_sight) + 3
    tops = (terrain.cell_heights + ROCK_HEIGHT * (terrain.surfaces == Surface.ROCK)).astype(np.float32)
    padded = np.pad(tops, [(0, -length % BLOCK) for length in tops.shape], mode="edge")
    peaks = padded.reshape(len(padded) // BLOCK, BLOCK, -1, BLOCK).max(axis=(1, 3))
    views = np.empty((VIEW_BYTES // side**2, side, side), np.uint8)
    return Skyline(
        tops=tops, peaks=peaks, highest=peaks.max(), viewpoints=np.zeros((len(views), 3)), views=views
    )


@kernel
def fog_at(fog: Ints, point: Record, footprint: int) -> int:
    """The bits that are set at a point, or in any cell of a footprint around it. Without fog, all are."""
    rows, columns = fog.shape
    if rows == 0:
        return ALL_SIDES << EXPLORED_SHIFT | ALL_SIDES
    side = max(footprint, 1)
    west, south, sides = first_cell(np.float64(point.x), side), first_cell(np.float64(point.y), side), 0
    for row in range(south, south + side):
        for column in range(west, west + side):
            sides |= fog[min(max(row, 0), rows - 1), min(max(column, 0), columns - 1)]
    return sides


@kernel
def sides_seeing(fog: Ints, point: Record, footprint: int) -> int:
    return fog_at(fog, point, footprint) & ALL_SIDES


@kernel
def show_circle(fog: Ints, x: float, y: float, radius: float, side: int, lines: tuple[int, int]) -> None:
    """Mark a circle as seen, within a range of lines."""
    rows, columns = fog.shape
    bits = np.uint16(side | side << EXPLORED_SHIFT)
    first, end = max(math.ceil(y - radius - 0.5), lines[0]), min(math.floor(y + radius - 0.5) + 1, lines[1])
    for row in range(first, min(end, rows)):
        half = math.sqrt(max(radius * radius - (row + 0.5 - y) ** 2, 0.0))
        west, east = max(math.ceil(x - half - 0.5), 0), min(math.floor(x + half - 0.5) + 1, columns)
        # Unsigned, the index needs no check for wrapping, and the loop is vectorized.
        for column in range(np.uint64(west), np.uint64(max(east, 0))):
            fog[row, column] |= bits


@kernel
def unseen_lines(fog: Ints, whole: Ints, x: float, y: float, radius: float, side: int) -> tuple[int, int]:
    """The range of lines in which a circle touches a block that a side doesn't wholly see. It may be empty.

    `whole` notes 1 for the blocks that it does, and -1 for the others.
    """
    rows, columns = fog.shape
    first, end = rows, 0
    for line in range(max(int(y - radius), 0) // BLOCK, min(int(y + radius), rows - 1) // BLOCK + 1):
        north = max(abs((line + 0.5) * BLOCK - y) - BLOCK / 2, 0.0)
        half = math.sqrt(max(radius * radius - north * north, 0.0))
        for block in range(max(int(x - half), 0) // BLOCK, min(int(x + half), columns - 1) // BLOCK + 1):
            if whole[line, block] == 0:
                seen = side
                for row in range(line * BLOCK, min((line + 1) * BLOCK, rows)):
                    for column in range(block * BLOCK, min((block + 1) * BLOCK, columns)):
                        seen &= fog[row, column]
                whole[line, block] = 1 if seen else -1
            if whole[line, block] < 0:
                first, end = min(first, line * BLOCK), (line + 1) * BLOCK
                break
    return first, end


@kernel
def look_around(
    fog: Ints, land: Skyline, at: Record, viewer: Record, side: int, lines: tuple[int, int]
) -> None:
    """`viewer` is its stats. Nothing stands in an aircraft's way."""
    (rows, columns), x, y, radius = fog.shape, at.x, at.y, viewer.sight
    eye = land.tops[min(max(int(y), 0), rows - 1), min(max(int(x), 0), columns - 1)] + EYE_HEIGHT
    clear = (
        _clear_radius(land.peaks, x, y, radius, eye) if eye < land.highest and not viewer.flies else radius
    )
    show_circle(fog, x, y, clear, side, lines)
    if clear >= radius:
        return
    slot = (int(x * 4096) * 7919 + int(y * 4096) * 104729) % len(land.views)
    point, view, reach = land.viewpoints[slot], land.views[slot], int(radius) + 1
    if point[0] != x or point[1] != y or point[2] != radius:
        point[0], point[1], point[2] = x, y, radius
        _cast_rays(land.tops, view, x, y, radius, clear, eye)
    bits, west, south = np.uint16(side | side << EXPLORED_SHIFT), int(x) - reach, int(y) - reach
    first, last = max(west, 0), min(int(x) + reach + 1, columns)
    for row in range(max(south, 0), min(int(y) + reach + 1, rows)):
        cells, flags = fog[row, first:last], view[row - south, first - west :]
        for column in range(np.uint64(len(cells))):
            cells[column] |= bits * flags[column]


@kernel
def _clear_radius(peaks: Floats, x: float, y: float, radius: float, eye: float) -> float:
    """How far it is to the nearest block that rises above the eye, up to `radius`."""
    clear = radius
    for row in range(max(int(y - radius), 0) // BLOCK, min(int(y + radius) // BLOCK + 1, peaks.shape[0])):
        for column in range(
            max(int(x - radius), 0) // BLOCK, min(int(x + radius) // BLOCK + 1, peaks.shape[1])
        ):
            if peaks[row, column] > eye:
                east = max(abs((column + 0.5) * BLOCK - x) - BLOCK / 2, 0.0)
                north = max(abs((row + 0.5) * BLOCK - y) - BLOCK / 2, 0.0)
                clear = min(clear, math.sqrt(east * east + north * north))
    return clear


@kernel
def _cast_rays(tops: Floats, view: Ints, x: float, y: float, radius: float, clear: float, eye: float) -> None:
    """Flag the cells in sight beyond `clear`. The rays go to the rim of a square, and cross every cell."""
    (rows, columns), steps = tops.shape, int(radius) + 1
    west, south = int(x) - steps, int(y) - steps
    for line in range(2 * steps + 1):
        for column in range(np.uint64(2 * steps + 1)):
            view[line, column] = 0
    for ray in range(8 * steps):
        east, north = 1.0, ray % (2 * steps) / steps - 1
        for _ in range(ray // (2 * steps)):
            east, north = -north, east
        horizon, length = 0.0, math.sqrt(east * east + north * north)
        for step in range(max(int((clear - 0.75) / length), 0), int((radius + 0.75) / length) + 1):
            along, across = x + east * step, y + north * step
            if not (0 <= along < columns and 0 <= across < rows):
                break
            cell_y, cell_x = np.uint32(across), np.uint32(along)
            rise = tops[cell_y, cell_x] - eye
            if horizon == 0 or rise + HULL_HEIGHT >= horizon * step:
                if (cell_x + 0.5 - x) ** 2 + (cell_y + 0.5 - y) ** 2 <= radius * radius:
                    view[np.uint32(cell_y - south), np.uint32(cell_x - west)] = 1
                if rise > horizon * step and step > 0:
                    horizon = rise / step
