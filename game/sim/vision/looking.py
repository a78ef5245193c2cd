"""Marks the cells that each side's units and buildings see. It works on lines of bits, 64 cells at a time."""

import math
from typing import Annotated

import numpy as np

from game.compiled import Struct, entry_kernel, kernel
from game.geometry.arrays import Ints, Record
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import FIGHTING_TICKS
from game.sim.state.fog import ALL_SIDES, EXPLORED_SHIFT
from game.sim.state.world import World
from game.sim.tables import Tables
from game.sim.vision.sight import ALL_LINES, cells_within, half_chord, show_circle
from game.sim.vision.viewsheds import (
    BLOCK,
    BLOCK_BITS,
    OPEN,
    WORD,
    WORD_BITS,
    Viewsheds,
    bits_between,
    reach_of,
    viewshed,
    words_across,
)

EXPOSED_RADIUS = 1.5
BUSY_BLOCK = 3
"""With so many viewers in a block, it pays to ask whether all that they could see is seen already."""


class _SightBits(Struct):
    seen: Annotated[Ints, np.int64, 3]
    """Indexed [player, line, word]. Allies use that of the first of them. It is blank between uses."""
    looks: int
    counted: Annotated[Ints, np.int32, 3]
    """For each player's each block, the look for which the next two hold."""
    viewers: Annotated[Ints, np.int32, 3]
    covered: Annotated[Ints, np.int32, 3]
    """The sight within which all is seen from anywhere in it; negative for one within which it is not."""

    def __init__(self, tables: Tables) -> None:
        players, (lines, columns) = len(tables.players), tables.fog.shape
        super().__init__(seen=np.zeros((players, lines, -(-columns // WORD)), np.int64))
        blocks = players, -(-lines // BLOCK), -(-columns // BLOCK)
        self.counted, self.viewers, self.covered = np.zeros((3, *blocks), np.int32)


def look(world: World, tables: Tables) -> None:
    world.fog.cell &= ALL_SIDES << EXPLORED_SHIFT
    _look(tables, world.derived(Viewsheds), sight := tables.scratch(_SightBits))
    _mark_cells(tables, sight)


@entry_kernel
def _look(tables: Tables, land: Viewsheds, sight: _SightBits) -> None:
    """One viewer in each block looks first. The rest look unless that has left nothing for them to see."""
    count, sight.looks = 0, sight.looks + 1
    for row in tables.actors:
        entity = tables.entities[row]
        if entity.exposed_to:
            _expose(tables, entity)
        if entity.player != 0 and not entity.blueprint and stats_of(tables.stats, entity).sight > 0:
            block = _block_of(tables, entity)
            if sight.counted[block] != sight.looks:
                sight.counted[block], sight.viewers[block], sight.covered[block] = sight.looks, 1, 0
                _look_from(tables, land, sight, entity)
            else:
                sight.viewers[block] += 1
                tables.listed[count], count = row, count + 1
    for row in tables.listed[:count]:
        entity = tables.entities[row]
        block, reach = _block_of(tables, entity), math.ceil(stats_of(tables.stats, entity).sight)
        covered = sight.covered[block]
        if sight.viewers[block] >= BUSY_BLOCK and covered < reach and not 0 < -covered <= reach:
            seen = sight.seen[_first_ally(tables, entity)]
            x, y = (block[2] + 0.5) * BLOCK, (block[1] + 0.5) * BLOCK
            whole = _all_seen(seen, tables.fog.shape[1], x, y, reach + 0.71 * BLOCK)
            sight.covered[block] = reach if whole else -reach
        if sight.covered[block] < reach:
            _look_from(tables, land, sight, entity)


@kernel
def _expose(tables: Tables, entity: Record) -> None:
    """Those that it has hit see it for as long as it goes on firing."""
    if entity.ready_tick + FIGHTING_TICKS < tables.tick:
        entity.exposed_to = 0
    else:
        shown_to = entity.exposed_to & entity.detected_by if entity.cloaked else entity.exposed_to
        show_circle(
            tables.fog, entity.position.x, entity.position.y, EXPOSED_RADIUS, int(shown_to), ALL_LINES
        )


@kernel
def _cell_of(tables: Tables, entity: Record) -> tuple[int, int]:
    (lines, columns), at = tables.fog.shape, entity.position
    return min(max(int(at.x), 0), columns - 1), min(max(int(at.y), 0), lines - 1)


@kernel
def _block_of(tables: Tables, entity: Record) -> tuple[int, int, int]:
    x, y = _cell_of(tables, entity)
    return int(np.int64(entity.player)), y >> BLOCK_BITS, x >> BLOCK_BITS


@kernel
def _first_ally(tables: Tables, entity: Record) -> int:
    first = 1
    while not tables.players[entity.player].side >> first - 1 & 1:
        first += 1
    return first


@kernel
def _look_from(tables: Tables, land: Viewsheds, sight: _SightBits, entity: Record) -> None:
    """Nothing stands in an aircraft's way."""
    own, seen = stats_of(tables.stats, entity), sight.seen[_first_ally(tables, entity)]
    (x, y), at, reach = _cell_of(tables, entity), entity.position, reach_of(own.sight)
    view, first_word = OPEN if own.flies else viewshed(land, x, y, reach), x - reach >> WORD_BITS
    first, end = cells_within(at.y, own.sight, len(seen))
    for line in range(first, end):
        west, east = cells_within(at.x, half_chord(own.sight, line + 0.5 - at.y), tables.fog.shape[1])
        for word in range(west >> WORD_BITS, (east - 1 >> WORD_BITS) + 1):
            bits = bits_between(west, east, word)
            if view != OPEN:
                bits &= land.bits[
                    np.uint32(view + (line - y + reach) * words_across(reach) + word - first_word)
                ]
            seen[np.uint32(line), np.uint32(word)] |= bits


@kernel
def _all_seen(seen: Ints, columns: int, x: float, y: float, radius: float) -> bool:
    first, end = cells_within(y, radius, len(seen))
    for line in range(first, end):
        west, east = cells_within(x, half_chord(radius, line + 0.5 - y), columns)
        for word in range(west >> WORD_BITS, (east - 1 >> WORD_BITS) + 1):
            if bits_between(west, east, word) & ~seen[np.uint32(line), np.uint32(word)]:
                return False
    return True


@entry_kernel
def _mark_cells(tables: Tables, sight: _SightBits) -> None:
    """Move the bits into the fog."""
    for player in range(1, len(tables.players)):
        side = np.int64(tables.players[player].side)
        for line in range(len(tables.fog)):
            words = sight.seen[player, line]
            for word, bits in enumerate(words):
                if bits:
                    cells, words[word] = tables.fog[line, word * WORD : (word + 1) * WORD], 0
                    for column in range(np.uint64(len(cells))):
                        cells[column] |= (side | side << EXPLORED_SHIFT) & -(bits >> np.int64(column) & 1)
