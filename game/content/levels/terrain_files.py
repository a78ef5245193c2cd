"""Reads a level's terrain from its text map and its images.

Heights must come out the same to the bit on every machine, so they meet only + - * / element by element.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from game.content.files.documents import Document
from game.content.files.elevation import fill_holes
from game.content.files.images import read_colours, read_height_image
from game.content.files.sources import Source
from game.content.files.toml_positions import scan
from game.content.levels.level import MAX_CELLS, TerrainSpec
from game.content.levels.terrain import SURFACE_COLOURS, Surface, Terrain
from game.content.problems import ContentError, Problem, quoted
from game.geometry.arrays import Array, Floats, Ints, Mask, Size

SYMBOLS = {".": Surface.NATURAL, "#": Surface.ROCK, "~": Surface.WATER}
BRIGHTNESS = (0.299, 0.587, 0.114)
"""The shares of red, green and blue in a pixel's grey."""
_ROWS = ("terrain", "rows")
_STRANGE_SYMBOL = re.compile(f"[^{re.escape(''.join(SYMBOLS))}]")
_SURFACE_OF_BYTE = np.array([SYMBOLS.get(chr(byte), Surface.NATURAL) for byte in range(256)], np.uint8)


def read_terrain(
    spec: TerrainSpec, folder: Source, document: Document
) -> tuple[Terrain | None, list[Problem]]:
    """The terrain, flat or bare where an image is faulty, and None if not even its size is known."""
    problems: list[Problem] = []
    surfaces = None
    if spec.rows is not None:
        surfaces = _read_rows(spec.rows, spec.size, document, problems)
    elif spec.size is not None:
        surfaces = np.zeros(spec.size[::-1], np.uint8)
    elif document.whole("terrain"):
        problems.append(document.problem(("terrain",), "the map has no size.", "Give `size` or `rows`."))
    rows, columns = (1, 1) if surfaces is None else surfaces.shape
    heights: Floats = np.zeros((rows + 1, columns + 1), np.float32)
    if spec.heightmap is not None:
        try:
            heights[:] = read_heightmap(folder, spec.heightmap, (columns, rows)) * spec.max_height
        except ContentError as error:
            problems += document.unusable(("terrain", "heightmap"), spec.heightmap, error)
    if spec.surfaces is not None:
        try:
            painted = read_surfaces(folder, spec.surfaces, (columns, rows))
            if surfaces is not None:
                surfaces = np.where(surfaces == Surface.NATURAL, painted, surfaces)
        except ContentError as error:
            problems += document.unusable(("terrain", "surfaces"), spec.surfaces, error)
    return None if surfaces is None else Terrain(heights, surfaces, spec.water_level), problems


def read_heightmap(folder: Source, name: str, size: Size) -> Floats:
    """Heights from 0 to 1 at the corners of `size` cells. The image's corner pixels fall on the map's."""
    image = read_height_image(folder, name)
    pixels = image.pixels[::-1]
    if image.no_data is not None:
        pixels = _without_holes(pixels[..., 0], image.no_data[::-1], size)[..., None]
    shares = BRIGHTNESS if pixels.shape[2] == len(BRIGHTNESS) else (1,)
    grey = sum(share * stretch(pixels[..., channel], size) for channel, share in enumerate(shares))
    return np.asarray(np.clip((grey - image.black) / (image.white - image.black), 0, 1), order="C")


def _without_holes(values: Array, no_data: Mask, size: Size) -> Floats:
    """A large image is first shrunk to the map, so that filling it takes little time."""
    cells = min(size[0], values.shape[1] - 1), min(size[1], values.shape[0] - 1)
    sums, weights = stretch(np.where(no_data, 0, values), cells), stretch(~no_data, cells)
    if not weights.any():  # The few pixels that have data all lie between the map's corners.
        sums.flat[0], weights.flat[0] = values[~no_data].min(), 1
    return fill_holes(sums, weights)


def read_surfaces(folder: Source, name: str, size: Size) -> Ints:
    """Each cell's `Surface`: the one nearest in colour to the image there. Clear pixels are natural."""
    pixels = read_colours(folder, name, size)[::-1]
    channels = [pixels[..., channel].astype(np.int16) for channel in range(3)]
    distances = [
        sum(np.abs(channel - value) for channel, value in zip(channels, colour, strict=True))
        for colour in SURFACE_COLOURS.values()
    ]
    return np.where(pixels[..., 3] < 128, Surface.NATURAL, np.argmin(np.array(distances), axis=0)).astype(
        np.uint8
    )


def stretch(grid: Array, size: Size) -> Floats:
    """A grid's values at the corners of `size` cells, blended, with its own corners on theirs."""
    columns, rows = size[0] + 1, size[1] + 1
    # Take the axes in the order that keeps the half-way array small.
    if rows * grid.shape[1] < columns * grid.shape[0]:
        return _stretch_rows(_stretch_rows(grid, rows).T, columns).T.copy()
    return _stretch_rows(_stretch_rows(grid.T, columns).T, rows)


def _stretch_rows(rows: Array, count: int) -> Floats:
    places = np.linspace(0, len(rows) - 1, count)
    below = places.astype(int)
    share = (places - below)[:, None]
    return np.asarray(rows[below] * (1 - share) + rows[np.minimum(below + 1, len(rows) - 1)] * share)


def _read_rows(text: str, size: list[int] | None, document: Document, problems: list[Problem]) -> Ints | None:
    rows = {index: row for index, line in enumerate(text.split("\n")) if (row := line.strip())}
    if not rows:
        problems.append(
            document.problem(_ROWS, "the map is empty.", "Draw it with . # and ~, or give `size`.")
        )
        return None
    widest = max(map(len, rows.values()))
    if max(widest, len(rows)) > MAX_CELLS:
        cause = f"the map is {widest:,} x {len(rows):,} cells."
        problems.append(document.problem(_ROWS, cause, f"The limit is {MAX_CELLS:,} each way."))
        return None
    lengths = Counter(map(len, rows.values()))
    width = size[0] if size and size[0] in lengths else lengths.most_common(1)[0][0]
    problems += _row_problems(rows, width, document)
    if size is not None and size != [width, len(rows)]:
        cause = f"it is {size[0]} x {size[1]} cells, but `rows` draws {width} x {len(rows)}."
        problems.append(document.problem(("terrain", "size"), cause, "Leave `size` out, or mend `rows`."))
        return None
    cells = "".join(row[:width].ljust(width) for row in reversed(rows.values())).encode("ascii", "replace")
    return _SURFACE_OF_BYTE[np.frombuffer(cells, np.uint8)].reshape(-1, width)


def _row_problems(rows: dict[int, str], width: int, document: Document) -> Iterator[Problem]:
    for number, (index, row) in enumerate(rows.items(), 1):
        if strange := _STRANGE_SYMBOL.search(row):
            cause = f"row {number} has {quoted(strange[0])} in column {strange.start() + 1}."
            fix = "Use . for open ground, # for rock and ~ for water."
        elif len(row) != width:
            cause, fix = f"row {number} has {len(row)} cells, not {width}.", "Make every row the same length."
        else:
            continue
        problem = document.problem(_ROWS, cause, fix)
        place = scan(document.text)[_ROWS]
        # TOML leaves out a line break that comes straight after the opening quotes.
        skipped = document.text[place.start + 3 : place.start + 4] in ("\r", "\n")
        in_lines = document.text.find("\n", place.start, place.end) >= 0
        yield replace(problem, line=(problem.line or 1) + skipped + index) if in_lines else problem
