"""Biomes, daylight, lamps, the sky and the wind, in scenes made by hand."""

from dataclasses import replace
from itertools import combinations
from typing import get_args

import numpy as np
import pytest

from game.content.levels.level import BiomeName, LightName
from game.content.levels.terrain import Terrain
from game.render.biomes import BIOMES
from game.render.daylight import DAYLIGHTS, SUN_BEARING
from game.render.scene import DECAL, HIGHLIGHT, SPRITE, DecalShape, SpriteShape
from game.render.terrain import mesh
from game.render.terrain.painting import terrain_picture
from game.render.wind import bend
from tests.render.studio import differs, plain, rugged

CLEAR = replace(BIOMES["grassland"], clouds=0.0)
NIGHT = DAYLIGHTS["night"]
FROM_ABOVE = {"yaw": 90, "pitch": 90}


def lamp(x, y, radius, copies=1):
    return np.array([((x, y, 0), (0, 0, 0), radius, (128, 110, 80, 255), SpriteShape.LIGHT)] * copies, SPRITE)


def test_every_name_that_a_level_may_give_has_a_look():
    assert (tuple(BIOMES), tuple(DAYLIGHTS)) == (get_args(BiomeName), get_args(LightName))


def test_every_biome_under_every_light_looks_different_and_as_if_loaded_so(studio):
    stage, pictures = studio(rugged(32), span=24), []
    for biome in BIOMES.values():
        pictures += [stage.draw(biome=biome, daylight=daylight) for daylight in DAYLIGHTS.values()]
        noon, dusk, night = (each.mean() for each in pictures[-3:])
        assert noon > dusk > night > 25
    for one, other in combinations(pictures, 2):
        assert differs(one, other, by=8).mean() > 0.5
    fresh = studio(stage.terrain, span=24).draw(biome=BIOMES["alien"], daylight=NIGHT)
    np.testing.assert_array_equal(pictures[-1], fresh)


def test_the_picture_from_above_has_the_colours_of_the_ground_at_noon(studio):
    stage = studio(plain(32), (64, 64), span=32, **FROM_ABOVE)
    for biome in BIOMES.values():
        drawn = stage.draw(biome=replace(biome, clouds=0.0)).mean(axis=(0, 1))
        assert terrain_picture(stage.terrain, biome)[..., :3].mean(axis=(0, 1)) == pytest.approx(drawn, abs=3)


def test_a_lower_sun_lengthens_a_cliffs_shadow_without_repainting(studio, monkeypatch):
    y, x = np.mgrid[:49, :49] - 24
    heights = 4 * (x * SUN_BEARING[0] + y * SUN_BEARING[1] > 0).astype(np.float32)
    stage = studio(Terrain(heights, plain(48).surfaces), (96, 96), span=32, **FROM_ABOVE)
    stage.draw(biome=CLEAR)
    monkeypatch.delattr(mesh, "paint")
    for light in DAYLIGHTS.values():
        lit, unlit = (
            stage.draw(biome=CLEAR, daylight=each) for each in (light, replace(light, sunlight=(0, 0, 0)))
        )
        metres = np.arange(2.5, 14, 0.25)
        pixels = [stage.pixel_of((*(24 - each * np.array(SUN_BEARING)), 0)) for each in metres]
        sun = np.array([int(lit[each][1]) - int(unlit[each][1]) for each in pixels])
        edge = metres[np.argmax(sun > sun[-1] / 2)]
        assert edge == pytest.approx(4 / np.tan(np.radians(light.elevation)), rel=0.25)


@pytest.mark.parametrize("quality", ["software", "medium"])
def test_lamps_light_their_surroundings_but_nothing_under_fog(studio, quality):
    stage = studio(plain(32), quality=quality, span=24, **FROM_ABOVE)
    night = {"daylight": NIGHT, "instances": stage.pose(["boulder"], [(10, 20)])}
    dark, lit = stage.draw(**night).astype(int), stage.draw(**night, lamps=lamp(10, 17, 6)).astype(int)
    gain = (lit - dark).sum(axis=-1)
    assert gain[stage.pixel_of((10, 17, 0))] > gain[stage.pixel_of((13.5, 17, 0))] + 30 > 60
    assert gain[stage.pixel_of((10, 19.7, 0))] > 10
    assert gain[stage.pixel_of((22, 17, 0))] == 0
    crowd = stage.draw(**night, lamps=lamp(10, 17, 6, copies=50))
    assert crowd[stage.pixel_of((10, 17, 0))].max() < 200
    remembered = np.ones((32, 32), np.uint8)
    np.testing.assert_array_equal(
        stage.draw(**night, sight=remembered), stage.draw(**night, sight=remembered, lamps=lamp(10, 17, 6))
    )


def test_cloud_shadows_drift_and_nothing_jumps_as_the_shaders_time_wraps(studio):
    stage = studio(plain(128), span=90, **FROM_ABOVE)
    clear, now = stage.draw(biome=CLEAR), stage.draw()
    assert 0.05 < differs(clear, now).mean() < 0.6
    assert (now <= clear).all()
    assert differs(now, stage.draw(seconds=15.0)).mean() > 0.05
    stage = studio(rugged(32), quality="medium", span=12)
    before, after = (stage.draw(biome=BIOMES["snow"], seconds=3600 + each) for each in (-1e-3, 1e-3))
    assert differs(before, after).mean() < 0.005


@pytest.mark.parametrize("quality", ["software", "medium"])
def test_in_perspective_the_sky_is_blue_at_noon_and_glows_towards_a_low_sun(studio, quality):
    sunward = np.degrees(np.arctan2(*SUN_BEARING[::-1]))
    stage = studio(plain(32), quality=quality, yaw=sunward + 180, pitch=10, span=60, perspective=True)
    red, _, blue = stage.draw(biome=CLEAR)[-10:].mean(axis=(0, 1))
    assert blue > red + 70
    assert stage.renderer.pick(80, 115).ground is None
    away = stage.draw(biome=CLEAR, daylight=DAYLIGHTS["dusk"])[60:]
    stage.camera.look(yaw=sunward)
    towards = stage.draw(biome=CLEAR, daylight=DAYLIGHTS["dusk"])[60:]
    assert towards[..., 0].mean() > away[..., 0].mean() + 25
    assert towards.min(axis=-1).max() > 200 > away.min(axis=-1).max()


def test_a_tree_bends_in_the_wind_and_is_picked_where_it_is_drawn(studio):
    stage = studio(plain(16), (48, 48), target=(8, 8), yaw=127, pitch=12, span=7)
    shapes, sways = [], np.full(len(stage.rules.kinds), 0.3)
    for seconds in (0.0, 2.0):
        tree = stage.pose(["tree"], [(8, 8)])
        bend(tree, sways, seconds)
        tree["state"][:, HIGHLIGHT] = 255
        highlighted = stage.draw(instances=tree, seconds=seconds)
        tree["state"][:, HIGHLIGHT] = 0
        shapes.append(differs(highlighted, stage.draw(instances=tree, seconds=seconds)))
        row = np.flatnonzero(shapes[-1].any(axis=1))[-3]
        assert [stage.renderer.pick(x, row).entity == 1 for x in range(48)] == shapes[-1][row].tolist()
    assert (shapes[0] != shapes[1]).sum() > 10


@pytest.mark.parametrize("light", DAYLIGHTS)
def test_tracks_darken_two_ruts_and_a_crater_its_bowl_under_any_light(studio, light):
    stage = studio(plain(16), target=(8, 8), span=8, **FROM_ABOVE)
    bare = stage.draw(daylight=DAYLIGHTS[light])
    marked = stage.draw(
        daylight=DAYLIGHTS[light],
        tracks=np.array([((6, 8), (1.5, 1), 0, 0, (0, 0, 0, 255), DecalShape.TRACKS)], DECAL),
        marks=np.array([((10.5, 8), (2, 2), 0, 0, (0, 0, 0, 255), DecalShape.CRATER)], DECAL),
    )
    share = marked.sum(axis=-1) / bare.sum(axis=-1)
    assert max(share[stage.pixel_of((x, y, 0))] for x, y in ((6, 8.74), (6, 7.26), (10.5, 8))) < 0.87
    assert [share[stage.pixel_of((6, y, 0))] for y in (8, 9.5)] == pytest.approx([1, 1], abs=0.02)


def test_snow_falls_only_on_the_presets_for_a_gpu(studio):
    stage, snow = studio(plain(32), (320, 240), span=8), replace(BIOMES["snow"], clouds=0.0)
    still = replace(snow, weather=snow.weather._replace(specks=0))
    for quality, falls in (("software", False), ("medium", True)):
        stage.renderer.quality = quality
        flakes = differs(stage.draw(biome=snow, daylight=NIGHT), stage.draw(biome=still, daylight=NIGHT))
        assert flakes.any() == falls
