from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from game.content.levels.terrain import Surface, Terrain
from game.render.biomes import BIOMES
from game.render.terrain import mesh
from game.render.terrain.chunks import CHUNK, SEAMS, SIDE, triangles
from game.render.terrain.painting import terrain_picture
from tests.render.studio import differs, plain, rugged


def test_an_edit_looks_as_if_the_level_had_been_loaded_with_it(studio):
    random, edited = np.random.default_rng(3), studio(rugged(70, 50), (320, 240), pitch=70, span=80)
    edited.draw()
    for stroke in range(12):
        heights, surfaces = edited.terrain.heights.copy(), edited.terrain.surfaces.copy()
        x, y = random.integers(0, (68, 48))
        if stroke % 3:
            heights[y : y + 3, x : x + 3] += random.uniform(-3, 9)
        else:
            surfaces[y : y + 2, x : x + 2] = random.choice([Surface.ROCK, Surface.WATER, Surface.ROAD])
        edited.terrain = Terrain(heights, surfaces, 0.8)
        picture = edited.draw()
    loaded = studio(edited.terrain, (320, 240))
    loaded.camera = edited.camera
    np.testing.assert_array_equal(picture, loaded.draw())


def test_a_stroke_repaints_only_its_surroundings(studio, monkeypatch):
    stage, painted, paint = studio(plain(400)), [], mesh.paint
    stage.draw()
    monkeypatch.setattr(mesh, "paint", lambda *given: painted.append(given[2]) or paint(*given))
    heights = stage.terrain.heights.copy()
    heights[50:56, 50:56] = heights[340:346, 340:346] = 1
    stage.terrain = replace(stage.terrain, heights=heights)
    stage.draw()
    assert 0 < sum((east - west) * (north - south) for west, south, east, north in painted) <= 2 * 48**2


@pytest.mark.parametrize("perspective", [False, True])
def test_levels_of_detail_leave_no_cracks_and_stray_little(studio, perspective):
    y, x = np.mgrid[:129, :129]
    heights = (
        9 * np.exp(-((x - 40) ** 2 + (y - 50) ** 2) / 300) + 6 * (np.hypot(x - 100, y - 90) < 7)
    ).astype(np.float32)
    stage = studio(Terrain(heights, plain(128).surfaces), (320, 200), span=170, perspective=perspective)
    stage.draw()
    view = stage.renderer.shown.view
    assert len(set(view.patterns // SEAMS)) >= 3

    edges = Counter()
    for chunk, pattern in enumerate(view.patterns):
        row, column = np.divmod(triangles(*divmod(pattern, SEAMS)).reshape(-1, 3).astype(int), SIDE)
        row, column = row + chunk // 8 * CHUNK, column + chunk % 8 * CHUNK
        for a, b, c in np.stack([column, row], axis=-1).tolist():
            edges.update([(*a, *b), (*b, *c), (*c, *a)])
            if not (a[0] + b[0]) % 2 and not (a[1] + b[1]) % 2:
                drawn = (heights[a[1], a[0]] + heights[b[1], b[0]]) / 2
                stray = abs(drawn - heights[(a[1] + b[1]) // 2, (a[0] + b[0]) // 2])
                assert stray * view.scales[chunk] <= 2 * view.tolerance
    # Where there is no crack, each edge is also walked the other way.
    for (x0, y0, x1, y1), count in edges.items():
        on_rim = (x0 == x1 and x0 in (0, 128)) or (y0 == y1 and y0 in (0, 128))
        assert on_rim or edges[x1, y1, x0, y0] == count


def test_the_picture_from_above_tells_water_from_land_south_row_first():
    terrain = rugged(40, 24)
    picture = terrain_picture(terrain, BIOMES["grassland"]).astype(int)
    assert picture.shape == (24, 40, 4)
    assert (picture[..., 3] == 255).all()
    blue = picture[..., 2] > picture[..., 0] + 80
    assert blue[3:6, 5:9].all()
    assert blue[terrain.cell_heights < 0.6].all()
    assert blue[~terrain.water].mean() < 0.02


def test_water_moves_and_land_does_not(studio):
    terrain = plain(32)
    terrain.surfaces[:, 16:] = Surface.WATER
    stage = studio(terrain, yaw=90, pitch=90, span=20)
    cloudless = replace(BIOMES["grassland"], clouds=0.0)
    moved = differs(stage.draw(biome=cloudless), stage.draw(biome=cloudless, seconds=2.0), by=2)
    assert moved[:, 84:].mean() > 0.3
    assert not moved[:, :76].any()


def test_rock_stands_up_from_flat_ground(studio):
    terrain = plain(16)
    terrain.surfaces[6:11, 8:12] = Surface.ROCK
    stage = studio(terrain, target=(12.8, 8.5), yaw=0, pitch=10, span=6)
    stage.draw(instances=stage.pose(["buggy"], [(12.8, 8.5)]))
    y, x = stage.pixel_of((12.8, 8.5, 0.2))
    assert stage.renderer.pick(x, y).entity is None
    stage.camera.look(pitch=60)
    stage.draw(instances=stage.pose(["buggy"], [(12.8, 8.5)]))
    y, x = stage.pixel_of((12.8, 8.5, 0.2))
    assert stage.renderer.pick(x, y).entity == 1
