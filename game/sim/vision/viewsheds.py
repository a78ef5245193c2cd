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
from game.sim.vision.sight import cells_within, half_chord

EYE_HEIGHT = 1.6
HULL_HEIGHT = 0.5
"""A cell shows if something this tall would show on it."""
ROCK_HEIGHT = 3.0
BLOCK_BITS, WORD_BITS = 2, 6
BLOCK, WORD = 1 << BLOCK_BITS, 1 << WORD_BITS
"""In cells. Hot loops shift by their bits, since a division must also allow for a negative number."""
SLOTS, CACHE_WORDS = 1 << 16, 1 << 20
OPEN = -1
"""In place of a viewshed: nothing stands in the way."""


class Viewsheds(Struct):
    """What stands in the way of sight, and the viewsheds that have lately been worked out."""

    tops: Annotated[Floats, np.float32, 2]
    """How high each cell stands."""
    peaks: Annotated[Floats, np.float32, 2]
    """The highest in each block of cells."""
    highest: float
    index: Annotated[Ints, np.int64, 2]
    """A hash table from a cell and a reach to where the viewshed starts in `bits`, or `OPEN`."""
    bits: Annotated[Ints, np.int64]
    used: int
    """When the bits are all used, all is forgotten."""

    def __init__(self, world: World) -> None:
        terrain = world.terrain
        tops = (terrain.cell_heights + ROCK_HEIGHT * (terrain.surfaces == Surface.ROCK)).astype(np.float32)
        padded = np.pad(tops, [(0, -length % BLOCK) for length in tops.shape], mode="edge")
        peaks = padded.reshape(len(padded) // BLOCK, BLOCK, -1, BLOCK).max(axis=(1, 3))
        super().__init__(tops=tops, peaks=peaks, highest=peaks.max())
        self.index, self.bits = np.zeros((SLOTS, 2), np.int64), np.empty(CACHE_WORDS, np.int64)


@kernel
def reach_of(sight: float) -> int:
    """The cells that a viewshed spans each way. It is rounded up, so that viewers of like sight share one."""
    return math.ceil(sight) + 2 & ~1


@kernel
def words_across(reach: int) -> int:
    return (2 * reach >> WORD_BITS) + 2


@kernel
def viewshed(land: Viewsheds, x: int, y: int, reach: int) -> int:
    """Its place in `land.bits`, or `OPEN`. It begins at line y - reach, and the word that has x - reach."""
    eye = land.tops[y, x] + EYE_HEIGHT
    if eye >= land.highest:
        return OPEN
    key = reach << 32 | y << 16 | x
    found, size = (
        land.index[key * 0x2545F4914F6CDD1D >> 40 & SLOTS - 1],
        (2 * reach + 1) * words_across(reach),
    )
    if found[0] != key:
        if land.used + size > CACHE_WORDS:
            land.used = 0
            for slot in range(SLOTS):
                land.index[slot, 0] = 0
        clear = _clear_radius(land.peaks, x + 0.5, y + 0.5, reach, eye)
        found[0], found[1] = key, land.used if clear < reach else OPEN
        if clear < reach:
            _cast_rays(land.tops, land.bits[land.used :], x, y, (clear, reach), eye)
            land.used += size
    return int(found[1])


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
def _cast_rays(tops: Floats, bits: Ints, x: int, y: int, radii: tuple[float, int], eye: float) -> None:
    """`radii` are how far all is in sight, and the reach. Rays go to a square's rim, to cross every cell."""
    (rows, columns), (clear, reach) = tops.shape, radii
    first_word, words = x - reach >> WORD_BITS, words_across(reach)
    for line in range(2 * reach + 1):
        west, east = cells_within(x + 0.5, half_chord(clear, line - reach), columns)
        for word in range(words):
            within = (
                abs(line - reach) <= clear and west >> WORD_BITS <= first_word + word <= east - 1 >> WORD_BITS
            )
            bits[line * words + word] = bits_between(west, east, first_word + word) if within else 0
    for ray in range(2 * reach):
        right, up = 1.0, ray / reach - 1
        stride = math.sqrt(1 + up * up)
        first, last = max(int((clear - 0.75) / stride), 0), min(int((reach + 0.75) / stride), reach)
        for _ in range(4):
            right, up, horizon = -up, right, 0.0
            for step in range(first, last + 1):
                along, across = x + 0.5 + right * step, y + 0.5 + up * step
                if not (0 <= along < columns and 0 <= across < rows):
                    break
                cell_y, cell_x = int(across), int(along)
                rise = tops[np.uint32(cell_y), np.uint32(cell_x)] - eye
                if horizon == 0 or rise + HULL_HEIGHT >= horizon * step:
                    word = (cell_y - y + reach) * words + (cell_x >> WORD_BITS) - first_word
                    bits[np.uint32(word)] |= 1 << (cell_x & WORD - 1)
                    if rise > horizon * step and step > 0:
                        horizon = rise / step


@kernel
def bits_between(west: int, east: int, word: int) -> int:
    """Those of a word that lie in a half-open range of columns, which must meet the word."""
    return int(-1 << max(west - word * WORD, 0) & ~(-2 << min(east - 1 - word * WORD, WORD - 1)))
