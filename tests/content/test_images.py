import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from game.content.files.sources import MemorySource
from game.content.levels.terrain import Surface
from game.content.levels.terrain_files import read_heightmap
from tests.content.levels import BLANK, encoded, faults, load, only

DEEP = np.random.default_rng(0).permutation(65536).astype(np.uint16).reshape(256, 256)
GREY = (DEEP[:5, :7] >> 8).astype(np.uint8)


def png(width, height, colour_type, data):
    """A 16-bit PNG, of sorts that Pillow can't write."""

    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    header = struct.pack(">IIBBBBB", width, height, 16, colour_type, 0, 0, 0)
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", header)
        + chunk(b"IDAT", zlib.compress(data))
        + chunk(b"IEND", b"")
    )


def deep_png(colour_type, *channels):
    rows = np.stack(channels, axis=2).astype(">u2")
    return png(256, 256, colour_type, b"".join(b"\0" + row.tobytes() for row in rows))


def heights(content, size):
    return read_heightmap(MemorySource({"map": content}), "map", size)[::-1]


@pytest.mark.parametrize(
    "content",
    [
        encoded(DEEP),
        encoded(DEEP, "TIFF"),
        encoded(DEEP.astype(">u2"), "TIFF"),
        encoded(DEEP, "PPM"),
        encoded((DEEP / 65535).astype(np.float32), "TIFF"),
        deep_png(4, DEEP, DEEP.T),
        deep_png(2, DEEP, DEEP, DEEP),
        deep_png(6, DEEP, DEEP, DEEP, DEEP.T),
    ],
    ids=["png", "tiff", "big-endian tiff", "pgm", "float tiff", "grey and alpha", "rgb", "rgba"],
)
def test_no_bit_of_a_deep_image_is_lost(content):
    text = 'format = 1\n[terrain]\nsize = [255, 255]\nmax_height = 37\nheightmap = "map.png"'
    ground = load(text, map_png=content).terrain.heights[::-1]
    assert (np.round(ground.astype(float) / 37 * 65535) == DEEP).all()


@pytest.mark.parametrize(
    ("mode", "file_format"),
    [
        *((mode, "PNG") for mode in ("L", "LA", "P", "RGB", "RGBA")),
        ("RGB", "BMP"),
        ("L", "TGA"),
        ("P", "GIF"),
    ],
)
def test_every_sort_of_8_bit_image_gives_its_greys(mode, file_format):
    image = Image.fromarray(GREY).convert(mode)
    if mode == "P":
        image = Image.fromarray(255 - GREY).convert("P")
        image.putpalette([255 - index for index in range(256) for _ in range(3)])
    elif "A" in mode:
        image.putalpha(40)
    assert heights(encoded(image, file_format), (6, 4)) == pytest.approx(GREY / 255)


@pytest.mark.parametrize("shape", [(2, 2), (3, 250), (250, 3), (200, 200)])
def test_any_shape_is_stretched_with_its_corners_on_the_maps(shape):
    def plane(rows, columns):
        return 0.25 * np.linspace(0, 1, rows)[:, None] + 0.75 * np.linspace(0, 1, columns)

    content = encoded(np.round(plane(*shape) * 65535).astype(np.uint16))
    assert heights(content, (20, 9)) == pytest.approx(plane(10, 21), abs=1e-5)


def test_one_pixel_gives_level_ground():
    assert heights(encoded(np.array([[51]], np.uint8)), (3, 2)) == pytest.approx(np.full((3, 4), 0.2))


def test_elevations_in_metres_span_black_to_white():
    content = encoded(np.array([[-20, 80], [180, 380]], np.float32), "TIFF")
    assert heights(content, (1, 1)).tolist() == [[0, 0.25], [0.5, 1]]


def test_a_photo_is_read_the_way_up_that_it_is_shown():
    exif = Image.Exif()
    exif[0x0112] = 3
    assert heights(encoded(GREY, exif=exif), (6, 4)) == pytest.approx(GREY[::-1, ::-1] / 255)


def test_surfaces_take_the_nearest_colour_and_leave_clear_pixels_natural():
    pixels = np.array([[(9, 9, 9, 255), (0, 20, 240, 255)], [(0, 0, 0, 0), (250, 240, 9, 255)]], np.uint8)
    surfaces = load(BLANK + 'surfaces = "a.png"', a_png=encoded(pixels)).terrain.surfaces
    assert surfaces[::-23, ::31].tolist() == [[Surface.ROCK, Surface.WATER], [Surface.NATURAL, Surface.SAND]]


WHOLE = encoded(DEEP)


@pytest.mark.parametrize("key", ["heightmap", "surfaces"])
@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 1 1\n", "not an image"),
        (WHOLE[:5000], "damaged"),
        (WHOLE[:5000] + b"?" + WHOLE[5001:], "damaged"),
        (encoded(DEEP, "TIFF")[:5000], "damaged"),
        (png(9000, 9000, 0, b""), "limit"),
        (png(10**6, 10**6, 0, b""), "limit"),
    ],
    ids=["empty", "postscript", "cut", "flipped", "cut tiff", "large", "bomb"],
)
def test_a_bad_image_is_reported_at_the_line_that_names_it(key, content, words):
    problem = only(faults(BLANK + f'{key} = "a.png"', a_png=content))
    assert (problem.line, words in problem.cause) == (4, True), problem
