"""Finds a table's rows by their ids, through a hash table of (id, row) pairs with linear probing."""

from typing import Annotated

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Ints

Ids = Annotated[Ints, np.int32]
IdIndex = Annotated[Ints, np.int32, 2]


@entry_kernel
def index_ids(ids: Ids) -> Ints:
    size = 4
    while size < 3 * len(ids):
        size *= 2
    index = np.zeros((size, 2), np.int32)
    for row in range(len(ids)):
        slot = _slot_of(index, ids[row])
        index[slot, 0], index[slot, 1] = ids[row], row
    return index


@kernel
def _slot_of(index: Ints, wanted: int) -> int:
    """The slot that holds an id, or the empty one where it would go."""
    mask = len(index) - 1
    slot = np.uint64(np.int64(wanted) * 0x9E3779B1 >> 12 & mask)
    while index[slot, 0] != wanted and index[slot, 0] != 0:
        slot = np.uint64(np.int64(slot) + 1 & mask)
    return int(slot)


@entry_kernel
def row_of(index: IdIndex, wanted: int) -> int:
    """The row of an id, or -1 if it is 0 or gone."""
    if wanted == 0:
        return -1
    slot = _slot_of(index, wanted)
    return int(np.int64(index[slot, 1])) if index[slot, 0] else -1


@entry_kernel
def rows_of_ids(index: IdIndex, ids: Ids) -> Ints:
    rows = np.empty(len(ids), np.int64)
    for each in range(len(ids)):
        rows[each] = row_of(index, ids[each])
    return rows
