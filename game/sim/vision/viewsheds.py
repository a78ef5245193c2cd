"""Which cells can be seen from a cell. Only ground above the eye hides anything.

A viewshed is a line of bits for each line of cells, in the words of 64 cells that the map is divided into.
"""

import math
from typing import Annotated

import numpy as np

from game.compiled import Struct, kernel
from game.content.levels.terrain import Surface
from game.geometry.arrays import Floats, Ints
from game.sim.state.world import World

EYE_HEIGHT = 1.6
HULL_HEIGHT = 0.5
"""A cell shows if something this tall would show on it."""
ROCK_HEIGHT = 3.0
BLOCK = 4
WORD = 64
CACHE_BYTES = 8 << 20
OPEN = -1
"""In place of a viewshed: nothing stands in the way."""


class Viewsheds(Struct):
    """What stands in the way of sight, and the viewsheds that have lately been worked out."""

    tops: Annotated[Floats, np.float32, 2]
    """How high each cell stands."""
    peaks: Annotated[Floats, np.float32, 2]
    """The highest in each block of cells."""
    highest: float
    keys: Annotated[Ints, np.int64]
    bits: Annotated[Ints, np.int64, 3]
    """A hash table from a cell and a reach. The key of one that is `OPEN` is negative."""

    def __init__(self, world: World) -> None:
        terrain, side = world.terrain, 2 * int(world.stats.longest_sight) + 5
        tops = (terrain.cell_heights + ROCK_HEIGHT * (terrain.surfaces == Surface.ROCK)).astype(np.float32)
        padded = np.pad(tops, [(0, -length % BLOCK) for length in tops.shape], mode="edge")
        peaks = padded.reshape(len(padded) // BLOCK, BLOCK, -1, BLOCK).max(axis=(1, 3))
        super().__init__(tops=tops, peaks=peaks, highest=peaks.max())
        words = side // WORD + 2
        slots = min(CACHE_BYTES // (8 * side * words), 2 * tops.size) | 1
        self.keys, self.bits = np.zeros(slots, np.int64), np.empty((slots, side, words), np.int64)


@kernel
def viewshed(land: Viewsheds, x: int, y: int, reach: int) -> int:
    """Its place in `land.bits`, or `OPEN`. It begins at line y - reach, and the word that has x - reach."""
    eye = land.tops[y, x] + EYE_HEIGHT
    if eye >= land.highest:
        return OPEN
    key = reach << 32 | y << 16 | x
    slot = (key * 0x2545F4914F6CDD1D >> 32 & 0x7FFFFFFF) % len(land.keys)
    if abs(land.keys[slot]) != key:
        clear = _clear_radius(land.peaks, x + 0.5, y + 0.5, reach, eye)
        land.keys[slot] = key if clear < reach else -key
        if clear < reach:
            _cast_rays(land.tops, land.bits[slot], x, y, reach, eye)
    return slot if land.keys[slot] > 0 else OPEN


@kernel
def _clear_radius(peaks: Floats, x: float, y: float, radius: int, eye: float) -> float:
    """How far it is to the nearest block that rises above the eye, up to `radius`."""
    clear = float(radius)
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
def _cast_rays(tops: Floats, bits: Ints, x: int, y: int, reach: int, eye: float) -> None:
    """The rays go from the middle of the cell to the rim of a square, and so cross every cell."""
    (rows, columns), first_word = tops.shape, (x - reach) // WORD
    for line in range(2 * reach + 1):
        for word in range(bits.shape[1]):
            bits[line, word] = 0
    for ray in range(8 * reach):
        east, north = 1.0, ray % (2 * reach) / reach - 1
        for _ in range(ray // (2 * reach)):
            east, north = -north, east
        horizon = 0.0
        for step in range(min(int((reach + 0.75) / math.sqrt(east * east + north * north)), reach) + 1):
            along, across = x + 0.5 + east * step, y + 0.5 + north * step
            if not (0 <= along < columns and 0 <= across < rows):
                break
            cell_y, cell_x = int(across), int(along)
            rise = tops[np.uint32(cell_y), np.uint32(cell_x)] - eye
            if horizon == 0 or rise + HULL_HEIGHT >= horizon * step:
                bits[np.uint32(cell_y - y + reach), np.uint32(cell_x // WORD - first_word)] |= (
                    1 << cell_x % WORD
                )
                if rise > horizon * step and step > 0:
                    horizon = rise / step
