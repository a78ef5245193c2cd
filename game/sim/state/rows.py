"""Finds an entity's row from inside a kernel."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints


@kernel
def row_of(ids: Ints, wanted: int) -> int:
    """The row of `wanted` among the rising `ids`, or -1."""
    if len(ids) == 0:
        return -1
    # Ids rise by at least 1 a row, which narrows the search before it begins.
    low = max(len(ids) - 1 - (ids[-1] - wanted), 0)
    left = min(wanted - ids[0], len(ids) - 1) - low + 1
    if left <= 0:
        return -1
    while left > 1:
        half = left >> 1
        low += half * (ids[np.uint64(low + half)] <= wanted)
        left -= half
    return low if ids[low] == wanted else -1
