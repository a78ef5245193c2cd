"""Compares a screenshot with a reference picture."""

from functools import reduce
from pathlib import Path

import numpy as np
from PIL import Image

from game.content.files.file_names import exists
from game.content.files.writing import write_picture
from game.geometry.arrays import Array, Mask

UNNOTICED_LEVELS = 24
"""How far a channel may differ, of 255, before its pixel counts. Drivers round differently."""
CLUSTERS = {5: 8, 25: 24}
"""For a square's side, how many new pixels in it fail: a blob, such as a far unit, and a thin line.
Drivers differ by specks, where a sliver of a triangle just covers a pixel's centre or just misses it."""
MARK = np.array([255, 0, 255], np.uint8)


def compare(picture: Array, reference: Path, tolerance: float | None, update: bool) -> None:
    """Raise `AssertionError` unless the picture matches. See `Playtest.assert_picture` for `tolerance`."""
    __tracebackhide__ = True
    if tolerance is not None and not 0 <= tolerance <= 1:
        raise ValueError(f"The tolerance is a share of the pixels, from 0 to 1, not {tolerance}.")
    actual, difference = reference.with_suffix(".actual.png"), reference.with_suffix(".diff.png")
    actual.unlink(missing_ok=True)
    difference.unlink(missing_ok=True)
    if update:
        write_picture(reference, picture)
        return
    if not exists(reference):
        fault = "does not exist"
    elif (expected := np.asarray(Image.open(reference).convert("RGB"))).shape != picture.shape:
        fault = f"is {expected.shape[1]} x {expected.shape[0]}, and the window is not"
    else:
        changed = np.abs(picture.astype(np.int16) - expected).max(axis=2) > UNNOTICED_LEVELS
        if tolerance is None:
            place = _cluster(_new_pixels(picture, expected) | _new_pixels(expected, picture))
            if place is None:
                return
            fault = f"differs near the window's pixel {place}"
        elif changed.mean() <= tolerance:
            return
        else:
            fault = f"differs in {changed.mean():.2%} of its pixels, over {tolerance:.2%}"
        write_picture(difference, np.where(changed[..., None], MARK, expected // 3))
        fault += f": see {difference}"
    write_picture(actual, picture)
    raise AssertionError(f"{reference} {fault}.\nIf {actual} is right, run pytest with --update-pictures.")


def _new_pixels(picture: Array, other: Array) -> Mask:
    """Those outside the range of the 3 x 3 around them in `other`, and so not just an edge that moved."""
    height, width, _ = other.shape
    padded = np.pad(other.astype(np.int16), ((1, 1), (1, 1), (0, 0)), "edge")
    around = [padded[y : y + height, x : x + width] for y in range(3) for x in range(3)]
    low, high = reduce(np.minimum, around), reduce(np.maximum, around)
    return np.asarray(((picture < low - UNNOTICED_LEVELS) | (picture > high + UNNOTICED_LEVELS)).any(axis=2))


def _cluster(marked: Mask) -> tuple[int, int] | None:
    """The middle of a cluster of marked pixels, from the bottom left, if there is one."""
    for side, limit in CLUSTERS.items():
        sums = np.pad(marked, (side // 2 + 1, side // 2)).cumsum(axis=0, dtype=np.int32).cumsum(axis=1)
        counts = sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side]
        if counts.max() >= limit:
            row, column = divmod(int(counts.argmax()), marked.shape[1])
            return column, len(marked) - 1 - row
    return None
