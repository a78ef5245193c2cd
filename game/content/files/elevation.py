"""Elevation files such as GeoTIFFs: which pixels hold no height, how those are filled, and what is black."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from game.geometry.arrays import Array, Floats, Mask

Tags = Mapping[int, Any]
"""A TIFF's tags, by number; none for any other image."""
SAMPLE_FORMAT, NO_DATA_TAG = 339, 42113
UNSIGNED, SIGNED = (1,), (2,)
GEOTIFF_TAGS = (33550, 33922, 34264, 34735, NO_DATA_TAG)
NO_DATA_VALUES = (-9999, -32767, -32768, -99999, -999999, -(2**31) + 1, -(2**31))
"""What surveys and GIS programs write, often with no tag to say so."""
HUGE = 1e30
"""Floating-point files use their lowest or highest number, about 3.4e38."""
HIGHEST_LAND = 9000
SMOOTHING_PASSES = 40


def stored_values(pixels: Array, tags: Tags) -> Array:
    """Pillow gives unsigned 32-bit integers a sign."""
    unsigned = bool(tags) and pixels.dtype == np.int32 and tags.get(SAMPLE_FORMAT, UNSIGNED) == UNSIGNED
    return pixels.view(np.uint32) if unsigned else pixels


def no_data_cells(values: Array, tags: Tags) -> Mask:
    no_data = ~(np.abs(values) < HUGE) if values.dtype.kind == "f" else np.zeros(values.shape, bool)
    marks: list[float] = [] if values.dtype.kind == "u" else list(NO_DATA_VALUES)
    with suppress(KeyError, TypeError, ValueError):
        if abs(tagged := float(tags[NO_DATA_TAG])) < HUGE:
            marks.append(tagged)
    for mark in marks:
        no_data |= values == mark
    return no_data


def black_and_white(values: Array, tags: Tags) -> tuple[float, float]:
    """For the values of a deep image that are data. In a file of metres they are its lowest and highest."""
    low, high = float(values.min()), float(values.max())
    white = 1 if values.dtype.kind == "f" else 65535
    # Paint programs write neither signed numbers nor a place on the Earth.
    surveyed = tags.get(SAMPLE_FORMAT) == SIGNED or any(tag in tags for tag in GEOTIFF_TAGS)
    in_metres = low < 0 or high > white or (white > 1 and surveyed and high <= HIGHEST_LAND)
    return (low, max(high, low + 1)) if in_metres else (0, white)


def fill_holes(sums: Floats, weights: Floats) -> Floats:
    """`sums / weights`, with a smooth surface across the cells that have no weight. One cell must have some.

    A grid of half the size is filled first. It gives each hole a guess, which is then evened out with its
    neighbours, so a hole of any size takes the same few passes.
    """
    holes, (rows, columns) = weights == 0, sums.shape
    filled: Floats = sums / np.where(holes, 1, weights)
    if not holes.any():
        return filled
    coarse = fill_holes(_halved(sums), _halved(weights))
    np.copyto(filled, coarse.repeat(2, axis=0).repeat(2, axis=1)[:rows, :columns], where=holes)
    for _ in range(SMOOTHING_PASSES):
        edged = np.pad(filled, 1, "edge")
        around = edged[:-2, 1:-1] + edged[2:, 1:-1] + edged[1:-1, :-2] + edged[1:-1, 2:]
        np.copyto(filled, (filled + around) / 5, where=holes)
    return filled


def _halved(grid: Floats) -> Floats:
    """The sum of each 2 x 2 block."""
    even = np.pad(grid, [(0, side % 2) for side in grid.shape])
    return np.asarray(even[::2, ::2] + even[::2, 1::2] + even[1::2, ::2] + even[1::2, 1::2])
