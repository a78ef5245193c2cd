"""Reads a level's terrain from its text map and its images."""

import io

import numpy as np
from PIL import Image

from game.content.documents import Document
from game.content.level import TerrainSpec
from game.content.problems import ContentError
from game.content.sources import Source
from game.content.terrain import SURFACE_COLOURS, Surface, Terrain
from game.geometry.arrays import Floats, Ints, Size

SYMBOLS = {".": Surface.NATURAL, "#": Surface.ROCK, "~": Surface.WATER}


def read_terrain(spec: TerrainSpec, folder: Source, document: Document) -> Terrain:
    if spec.rows is not None:
        surfaces = np.array(
            [[SYMBOLS[symbol] for symbol in row] for row in spec.rows.split()[::-1]], np.uint8
        )
    elif spec.size is not None:
        surfaces = np.zeros(spec.size[::-1], np.uint8)
    else:
        raise ContentError(document.problem(("terrain",), "the map has no size.", "Give `size` or `rows`."))
    rows, columns = surfaces.shape
    if spec.surfaces is not None:
        painted = read_surfaces(folder, spec.surfaces, (columns, rows))
        surfaces = np.where(surfaces == Surface.NATURAL, painted, surfaces)
    heights: Floats = np.zeros((rows + 1, columns + 1), np.float32)
    if spec.heightmap is not None:
        heights = (read_heightmap(folder, spec.heightmap, (columns, rows)) * spec.max_height).astype(
            np.float32
        )
    return Terrain(heights, surfaces, spec.water_level)


def read_heightmap(folder: Source, name: str, size: Size) -> Floats:
    """Heights from 0 to 1 at the corners of `size` cells. The image's corner pixels fall on the map's."""
    image = Image.open(io.BytesIO(folder.read(name)))
    levels = np.asarray(image) / 65535 if image.mode.startswith("I") else np.asarray(image.convert("L")) / 255
    return _stretch(_stretch(levels[::-1].T, size[0] + 1).T, size[1] + 1).copy()


def read_surfaces(folder: Source, name: str, size: Size) -> Ints:
    """Each cell's `Surface`: the one whose colour is nearest to the image's there."""
    image = Image.open(io.BytesIO(folder.read(name))).convert("RGB").resize(size, Image.Resampling.NEAREST)
    pixels = np.asarray(image, np.int16)[::-1]
    distances = [np.abs(pixels - colour).sum(axis=2) for colour in SURFACE_COLOURS.values()]
    return np.asarray(np.argmin(distances, axis=0), np.uint8)


def _stretch(rows: Floats, count: int) -> Floats:
    places = np.linspace(0, len(rows) - 1, count)
    below = places.astype(int)
    share = (places - below)[:, None]
    return np.asarray(rows[below] * (1 - share) + rows[np.minimum(below + 1, len(rows) - 1)] * share)
