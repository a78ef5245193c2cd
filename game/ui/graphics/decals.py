"""Makes the rings and patches that lie on the ground. The game and the editor share it."""

import numpy as np
from numpy.typing import ArrayLike

from game.geometry.arrays import Array
from game.render.scene import DECAL, DecalShape


def rings(centres: ArrayLike, radii: ArrayLike, colours: ArrayLike, outline: float = 2) -> Array:
    """`outline` is in pixels; 0 fills them."""
    centres = np.reshape(centres, (-1, 2))
    decals = np.zeros(len(centres), DECAL)
    decals["centre"], decals["half_size"] = centres, np.reshape(radii, (-1, 1))
    decals["colour"], decals["outline"] = colours, outline
    return decals


def squares(centres: ArrayLike, half_sides: ArrayLike, colours: ArrayLike, outline: float = 0) -> Array:
    decals = rings(centres, half_sides, colours, outline)
    decals["shape"] = DecalShape.RECTANGLE
    return decals


def segments(starts: ArrayLike, ends: ArrayLike, half_width: float, colours: ArrayLike) -> Array:
    along = np.reshape(np.subtract(ends, starts), (-1, 2))
    decals = squares(np.add(starts, ends) / 2, half_width, colours)
    decals["half_size"][:, 0], decals["angle"] = np.hypot(*along.T) / 2, np.arctan2(along[:, 1], along[:, 0])
    return decals


def shadowed(outlines: Array) -> Array:
    """Outlines with a dark edge, which reads on pale ground too."""
    shadows = outlines.copy()
    shadows["outline"] += 2.5
    shadows["colour"][:, :3] //= 12
    shadows["colour"][:, 3] //= 3
    return np.concatenate([shadows, outlines])
