"""Packs the images of a model's parts into its one texture."""

import math
from collections.abc import Sequence

import numpy as np
from PIL import Image

from game.content.models.model_files import ModelPart
from game.geometry.arrays import Array

ATLAS_SIDE = 2048
ATLAS_BORDER = 2
MAX_REPEATS = 32


def pack_textures(parts: Sequence[ModelPart]) -> tuple[Array | None, tuple[float, float]]:
    """Lay the parts' images out in one, and point their UVs at it. Also returns a UV that is plain white."""
    users: dict[int, list[ModelPart]] = {}
    for part in parts:
        if part.image is not None:
            users.setdefault(id(part.image), []).append(part)
    if not users:
        return None, (0, 0)
    across = math.ceil(math.sqrt(len(users) + 1))
    cell = ATLAS_SIDE // across
    atlas = np.full((across * cell, across * cell, 4), 255, np.uint8)
    white_uv = (0.5 / across, 0.5 / across)
    for part in parts:
        if part.image is None:
            part.triangles["uv"] = white_uv
    for index, sharing in enumerate(users.values(), 1):
        # A texture can't repeat inside an atlas, so its repeats are laid out side by side.
        uvs = np.concatenate([part.triangles["uv"].reshape(-1, 2) for part in sharing])
        first = np.floor(uvs.min(axis=0) + 1e-3)
        repeats = np.maximum(np.ceil(uvs.max(axis=0) - 1e-3) - first, 1)
        tiles = np.minimum(repeats, MAX_REPEATS).astype(int)
        tile_size = np.maximum((cell - 2 * ATLAS_BORDER) // tiles, 1)
        assert sharing[0].image is not None
        tile = sharing[0].image.convert("RGB").resize(tuple(tile_size), Image.Resampling.BILINEAR)
        pixels = np.tile(np.asarray(tile)[::-1], (tiles[1], tiles[0], 1))
        pixels = np.pad(pixels, ((ATLAS_BORDER,) * 2, (ATLAS_BORDER,) * 2, (0, 0)), "edge")[:cell, :cell]
        x, y = index % across * cell, index // across * cell
        atlas[y : y + pixels.shape[0], x : x + pixels.shape[1], :3] = pixels
        for part in sharing:
            within = ((part.triangles["uv"] - first) / repeats).clip(0, 1) * tiles * tile_size
            part.triangles["uv"] = (within + np.add((x, y), ATLAS_BORDER)) / len(atlas)
    return atlas, white_uv
