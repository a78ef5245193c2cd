"""Which cells a viewer sees. Only ground above its eye hides anything, so looking down is never blocked."""

import math

import numpy as np

from game.compiled import kernel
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


def skyline(world: World) -> tuple[Floats, Floats]:
    """How high each cell stands in the way of sight, and the highest of them in each block of cells."""
    terrain = world.terrain
    tops = (terrain.cell_heights + ROCK_HEIGHT * (terrain.surfaces == Surface.ROCK)).astype(np.float32)
    padded = np.pad(tops, [(0, -length % BLOCK) for length in tops.shape], mode="edge")
    return tops, padded.reshape(len(padded) // BLOCK, BLOCK, -1, BLOCK).max(axis=(1, 3))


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
def show_circle(fog: Ints, x: float, y: float, radius: float, side: int) -> None:
    rows, columns = fog.shape
    bits = np.uint16(side | side << EXPLORED_SHIFT)
    for row in range(max(math.ceil(y - radius - 0.5), 0), min(math.floor(y + radius - 0.5) + 1, rows)):
        half = math.sqrt(max(radius * radius - (row + 0.5 - y) ** 2, 0.0))
        west, east = max(math.ceil(x - half - 0.5), 0), min(math.floor(x + half - 0.5) + 1, columns)
        # Unsigned, the index needs no check for wrapping, and the loop is vectorized.
        for column in range(np.uint64(west), np.uint64(max(east, 0))):
            fog[row, column] |= bits


@kernel
def all_in_sight(fog: Ints, whole: Ints, x: float, y: float, radius: float, side: int) -> bool:
    """Whether a side sees every block that a circle touches. `whole` notes 1 for those it does, -1 if not."""
    rows, columns = fog.shape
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
                return False
    return True


@kernel
def look_around(fog: Ints, tops: Floats, peaks: Floats, x: float, y: float, radius: float, side: int) -> None:
    rows, columns = fog.shape
    eye = tops[min(max(int(y), 0), rows - 1), min(max(int(x), 0), columns - 1)] + EYE_HEIGHT
    clear = radius
    for row in range(max(int(y - radius), 0) // BLOCK, min(int(y + radius), rows - 1) // BLOCK + 1):
        for column in range(max(int(x - radius), 0) // BLOCK, min(int(x + radius), columns - 1) // BLOCK + 1):
            if peaks[row, column] > eye:
                east = max(abs((column + 0.5) * BLOCK - x) - BLOCK / 2, 0.0)
                north = max(abs((row + 0.5) * BLOCK - y) - BLOCK / 2, 0.0)
                clear = min(clear, math.sqrt(east * east + north * north))
    show_circle(fog, x, y, clear, side)
    if clear >= radius:
        return

    # Rays to the rim of a square, near enough to one another to cross every cell.
    bits, steps = np.uint16(side | side << EXPLORED_SHIFT), int(radius) + 1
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
                    fog[cell_y, cell_x] |= bits
                if rise > horizon * step and step > 0:
                    horizon = rise / step
