"""Packs the images of a model's parts into its one texture."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from game.content.models.mesh import BLENDED, CUTOFF
from game.content.models.parts import ModelPart, PartTexture, Wrap
from game.geometry.arrays import Array, Floats, Ints, Mask

ATLAS_SIDE = 2048
ATLAS_BORDER = 2
NEAR_REPEATS = 32
"""Triangles that reach further get a copy of their own, so that they don't blur the rest."""


def pack_textures(parts: Sequence[ModelPart]) -> tuple[Array | None, float]:
    """Lay the parts' images out in one, and point their UVs at it. Also returns a U and V that is white."""
    users: dict[object, tuple[PartTexture, bool, list[tuple[Array, Mask]]]] = {}
    plain = []
    for part in parts:
        first = part.triangles[0, 0]
        clear = bool(first["traits"][CUTOFF] or first["flags"] & BLENDED)
        for column, texture in zip((0, 2), part.textures, strict=True):
            uvs = part.triangles["uv"][..., column : column + 2]
            if texture is None:
                plain.append(uvs)
                continue
            far = (np.abs(uvs) > NEAR_REPEATS).any(axis=(1, 2))
            for each in np.unique(far).tolist():
                key = id(texture.image), texture.wraps, texture.smooth, clear, each
                users.setdefault(key, (texture, clear, []))[2].append((uvs, far == each))
    if not users:
        return None, 0
    across = math.ceil(math.sqrt(len(users) + 1))
    cell = ATLAS_SIDE // across
    atlas = np.full((across * cell, across * cell, 4), 255, np.uint8)
    for uvs in plain:
        uvs[:] = 0.5 / across
    for index, (texture, clear, sharing) in enumerate(users.values(), 1):
        every = np.concatenate([uvs[rows].reshape(-1, 2) for uvs, rows in sharing]).astype(float)
        low = np.floor(every.min(axis=0) + 1e-3)
        repeats = np.maximum(np.ceil(every.max(axis=0) - 1e-3) - low, 1)
        pixels, size = _tiled(texture, clear, low, repeats, cell)
        x, y = index % across * cell, index // across * cell
        atlas[y : y + cell, x : x + cell] = pixels
        for uvs, rows in sharing:
            within = ((uvs[rows] - low) / repeats).clip(0, 1) * size
            uvs[rows] = (within + np.add((x, y), ATLAS_BORDER)) / len(atlas)
    return atlas, 0.5 / across


def _tiled(texture: PartTexture, clear: bool, low: Floats, repeats: Floats, cell: int) -> tuple[Array, Ints]:
    """A texture can't wrap inside an atlas, so its repeats are laid side by side. Also returns their size."""
    room = cell - 2 * ATLAS_BORDER
    # Repeats that are finer than a texel all come to the image's mean, so fewer of them look the same.
    tiles = np.fmin(repeats, room).astype(int)
    tile_size = room // tiles
    pixels = _resized(texture, clear, *tile_size.tolist())[::-1]
    # Filtering mixes in the colour of clear texels, which would give a leaf a black rim.
    if (seen := pixels[..., 3] > 0).any() and not seen.all():
        pixels[~seen, :3] = pixels[seen, :3].mean(axis=0)
    firsts = np.nan_to_num(low * (tiles / repeats))
    for axis, wrap, size, count, first in zip((1, 0), texture.wraps, tile_size, tiles, firsts, strict=True):
        start = int(np.clip(first, -count, 1) if wrap is Wrap.CLAMP else first % 2)
        at = (np.arange(cell) - ATLAS_BORDER).clip(0, count * size - 1) + start * size
        if wrap is Wrap.MIRROR:
            at = np.where(at // size % 2, -1 - at, at)
        pixels = pixels.take(at, axis, mode="clip" if wrap is Wrap.CLAMP else "wrap")
    return pixels, tiles * tile_size


def _resized(texture: PartTexture, clear: bool, width: int, height: int) -> Array:
    """RGBA, top row first."""
    image = texture.image
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey to white.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    image = image.convert("RGBA" if clear else "RGB")
    sharp = not texture.smooth and width > image.width and height > image.height
    resampling = Image.Resampling.NEAREST if sharp else Image.Resampling.BILINEAR
    tile = image.resize((width, height), resampling)
    # A clamped edge is drawn out over all that lies beyond it, so it must not be blurred with the inside.
    if texture.wraps[0] is Wrap.CLAMP:
        for old, new in ((0, 0), (image.width - 1, width - 1)):
            tile.paste(image.crop((old, 0, old + 1, image.height)).resize((1, height), resampling), (new, 0))
    if texture.wraps[1] is Wrap.CLAMP:
        for old, new in ((0, 0), (image.height - 1, height - 1)):
            tile.paste(image.crop((0, old, image.width, old + 1)).resize((width, 1), resampling), (0, new))
    return np.array(tile.convert("RGBA"))
