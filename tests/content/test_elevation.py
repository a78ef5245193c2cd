"""Elevation files, which hold metres and have cells with no data."""

import hashlib
import math

import numpy as np
import pytest
from PIL import Image

from game.content.files.sources import MemorySource
from game.content.levels.terrain import MAX_SLOPE, MAX_SLOPE_DEGREES
from game.content.levels.terrain_files import read_heightmap
from game.testing import Playtest
from tests.content.elevations import EAST, HILLSIDE, NORTH, SHARES, geotiff, with_holes
from tests.content.levels import BLANK, faults, load, only


def heights(content, size=(64, 64)):
    return read_heightmap(MemorySource({"map": content}), "map", size)[::-1]


def test_a_no_data_cell_does_not_flatten_an_elevation_file(tmp_path):
    metres = np.tile(np.linspace(400, 900, 65, dtype="f4"), (65, 1))
    metres[0, 0] = -9999
    Image.fromarray(metres).save(tmp_path / "hills.tif", tiffinfo={42113: "-9999"})  # GDAL's no-data tag.
    level = tmp_path / "level.toml"
    level.write_text('format = 1\nterrain = { size = [64, 64], heightmap = "hills.tif" }')
    with Playtest(level) as game:
        assert game.height_at(63, 30) - game.height_at(1, 30) > 10


@pytest.mark.parametrize(
    ("dtype", "mark", "tag"),
    [
        *(("<i2", mark, None) for mark in (-32768, -32767, -9999)),
        *(("<f4", mark, None) for mark in (-32768, -9999, -3.4e38, 3.4e38, np.nan, -np.inf)),
        *((dtype, 0, "0") for dtype in ("<u2", "<i2", "<f4")),
        ("<i4", -(2**31), None),
        ("<f8", np.finfo("f8").min, "-1.7976931348623157e+308"),
        ("<u2", 65535, "65535"),
        ("<u4", 2**32 - 1, "4294967295"),
        ("<f4", -888.8, "-888.8"),
        ("<f4", np.nan, "nan"),
        ("<f4", np.finfo("f4").min, "-3.4028234663852886e+38"),
        ("<f4", -9999, "not a number"),
    ],
)
def test_holes_of_every_marking_are_filled_with_the_land_around_them(dtype, mark, tag):
    metres = with_holes(dtype, mark)
    found, known = heights(geotiff(metres, tag)), metres == HILLSIDE
    assert found[known] == pytest.approx(SHARES[known], abs=1e-12)
    assert found == pytest.approx(SHARES, abs=0.005)


@pytest.mark.parametrize("size", [(20, 9), (200, 150), (200, 9)])
def test_a_file_with_holes_is_stretched_like_one_without(size):
    whole = heights(geotiff(HILLSIDE.astype("<f4")), size)
    assert heights(geotiff(with_holes("<f4", np.nan)), size) == pytest.approx(whole, abs=0.015)


@pytest.mark.parametrize(("dtype", "tag"), [("<i2", None), ("<i4", None), ("<u2", "65535")])
def test_whole_metres_with_no_holes_span_black_to_white(dtype, tag):
    assert heights(geotiff(HILLSIDE.astype(dtype), tag)) == pytest.approx(SHARES)


def test_a_dark_picture_is_not_taken_for_metres():
    assert heights(geotiff(HILLSIDE.astype("<u2"))) == pytest.approx(HILLSIDE / 65535)


def test_a_margin_with_no_data_carries_the_land_on_without_a_cliff():
    metres = np.where(abs(EAST - 32) + abs(NORTH - 32) > 30, -32768, HILLSIDE).astype("<i2")
    found = heights(geotiff(metres)) * np.ptp(metres[metres > 0])
    assert max(np.abs(np.diff(found, axis=axis)).max() for axis in (0, 1)) < 1.5 * 6


@pytest.mark.parametrize("size", [(2, 2), (64, 64)])
def test_one_pixel_of_data_gives_level_ground(size):
    metres = np.full((65, 65), np.nan, "<f4")
    metres[3, 3] = 0.25
    assert heights(geotiff(metres), size) == pytest.approx(0.25)


@pytest.mark.parametrize(("dtype", "mark", "tag"), [("<f4", np.nan, None), ("<i2", 7, "7"), ("u1", 0, "0")])
def test_a_file_with_no_data_at_all_is_refused(dtype, mark, tag):
    problem = only(faults(BLANK + 'heightmap = "a.png"', a_png=geotiff(np.full((4, 4), mark, dtype), tag)))
    assert (problem.line, "holds no heights" in problem.cause) == (4, True)


def test_terrain_loads_to_the_same_bits_on_every_machine():
    metres = (400 + EAST * EAST % 37 + NORTH * EAST % 11).astype("<i2")
    metres[20:41, 25:50] = -32768
    level = 'format = 1\n[terrain]\nsize = [100, 47]\nmax_height = 4.3\nheightmap = "map.png"'
    terrain = load(level, map_png=geotiff(metres)).terrain
    assert 0.05 < terrain.blocked.mean() < 0.95
    digest = hashlib.sha256(terrain.heights.tobytes() + terrain.slopes.tobytes() + terrain.blocked.tobytes())
    assert digest.hexdigest()[:16] == "a24befbe816e6816"


def test_the_steepest_slope_is_that_of_its_angle():
    assert math.degrees(math.atan(MAX_SLOPE)) == pytest.approx(MAX_SLOPE_DEGREES)
