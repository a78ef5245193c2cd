"""Finds an entity's row from inside a kernel."""

from game.compiled import kernel
from game.geometry.arrays import Ints


@kernel
def row_of(ids: Ints, wanted: int) -> int:
    """The row of `wanted` among the rising `ids`, or -1."""
    low, high = 0, len(ids)
    while low < high:
        middle = (low + high) >> 1
        if ids[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low if low < len(ids) and ids[low] == wanted else -1
