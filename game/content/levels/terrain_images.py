"""Encodes a level's ground as the images that `terrain_files.py` reads."""

import numpy as np

from game.content.files.writing import png_bytes
from game.content.levels.terrain import SURFACE_COLOURS, Surface
from game.geometry.arrays import Floats, Ints


def heightmap_png(shares: Floats) -> bytes:
    """Sixteen bits for each corner, from its share of `max_height`."""
    return png_bytes((shares[::-1].clip(0, 1) * 65535).round().astype(np.uint16))


def surfaces_png(surfaces: Ints) -> bytes:
    return png_bytes(np.array([SURFACE_COLOURS[surface] for surface in Surface], np.uint8)[surfaces[::-1]])
