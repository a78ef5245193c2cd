from dataclasses import replace

import numpy as np
import pytest

from game.content.levels.terrain import Terrain
from game.content.models.mesh import GLOW, TEAM
from game.render.scene import SPRITE
from tests.render.studio import differs, plain, rugged

FIRST_ID = 3_000_000_000


def unlit(mesh):
    """The same shape, all in its instance's colour."""
    levels = [level.copy() for level in mesh.levels]
    for level in levels:
        level["colour"] = level["traits"][..., TEAM] = level["traits"][..., GLOW] = 255
        level["emission"] = 0
    return replace(mesh, levels=tuple(levels))


def colour_coded(stage, kinds, points):
    """Instances that the picture tells apart: red and blue spell the row, and nothing else has no green."""
    stage.renderer.set_meshes([unlit(mesh) for mesh in stage.renderer.meshes])
    instances, rows = stage.pose(kinds, points, FIRST_ID), np.arange(len(points))
    instances["colour"][:, :3] = np.column_stack([rows % 20 * 10, 0 * rows, rows // 20 * 10])
    return instances


def ids_shown(picture, darkest, step):
    digits = np.round((picture.astype(int) - darkest) / step).astype(np.int64)
    return np.where(picture[..., 1] <= darkest, FIRST_ID + digits[..., 0] + 20 * digits[..., 2], 0)


@pytest.mark.parametrize(("perspective", "span"), [(False, 7), (True, 16)])
def test_every_pixel_of_a_crowd_picks_what_the_picture_shows(studio, perspective, span):
    stage = studio(rugged(32), (64, 40), target=(13, 10), span=span, pitch=28, perspective=perspective)
    points = np.random.default_rng(1).uniform((3, 0), (27, 24), (260, 2))
    instances = colour_coded(stage, ["tank", "buggy", "tree", "artillery", "walker", "buggy"], points)
    picture = stage.draw(instances=instances)

    darkest = int(picture[..., 1].min())
    shown = ids_shown(picture, darkest, step=10 * 0.95 * 1.12)
    picked = [[stage.renderer.pick(x, y).entity or 0 for x in range(64)] for y in range(40)]
    assert len(np.unique(shown)) > 30
    assert (shown == 0).sum() > 100
    np.testing.assert_array_equal(picked, shown)


def test_an_antialiased_edge_never_gives_a_third_id(studio):
    stage = studio(plain(16), (40, 30), quality="high", target=(8, 8), span=2)
    instances = stage.pose(["tank"], [(7.7, 8.2), (8.3, 7.9)])
    instances["id"] = 100, 200
    stage.draw(instances=instances)
    assert {stage.renderer.pick(x, y).entity for x in range(40) for y in range(30)} == {None, 100, 200}


def test_a_unit_behind_a_hill_is_not_picked(studio):
    flat = plain(32)
    ridge = np.tile(np.maximum(5 - 0.8 * abs(np.arange(33) - 14), 0), (33, 1)).astype(np.float32)
    for terrain, expected in ((flat, 1), (Terrain(ridge, flat.surfaces), None)):
        stage = studio(terrain, target=(22, 16), yaw=0, pitch=15, span=8)
        stage.draw(instances=stage.pose(["tank"], [(22, 16)]))
        y, x = stage.pixel_of((22, 16, 0.3))
        assert stage.renderer.pick(x, y).entity == expected


def test_smoke_and_ghosts_cover_a_unit_but_are_not_picked(studio):
    stage = studio(plain(16), target=(8, 8), span=6)
    tank, (y, x) = stage.pose(["tank"], [(8, 8)]), stage.pixel_of((8, 8, 0.3))
    smoke = np.array([((7, 7, 1.3), (0, 0, 0), 1.5, (90, 90, 90, 255), 0)], SPRITE)
    bare = stage.draw(instances=tank)
    for cover in ({"sprites": smoke}, {"ghosts": stage.pose(["factory"], [(7.5, 7.5)], first_id=0)}):
        assert differs(bare, stage.draw(instances=tank, **cover))[y - 3 : y + 4, x - 3 : x + 4].mean() > 0.5
        assert stage.renderer.pick(x, y).nearby == (1,)


def test_ids_that_no_float_holds_select_in_the_game(playtest):
    game = playtest(size=(16, 16), window=(640, 400), fog=True)
    tank = game.spawn("tank", (8, 8))
    game.click(*game.screen_of(tank))
    assert tank.id > 2**24 and game.selection == [tank]


def test_a_building_is_picked_from_the_moment_it_is_placed(playtest):
    game = playtest(size=(24, 24), window=(640, 400))
    game.set_credits(1, 1000)
    game.build(game.spawn("harvester", (6, 18)), "depot", (12.5, 12.5))
    (site,) = game.entities("depot")
    for seconds in (0, 8):
        game.run(seconds)
        assert not site.complete
        assert game.pick(*game.screen_of(site)).entity == site


def test_hover_follows_a_death_and_an_arrival_under_a_still_pointer(playtest):
    game = playtest(size=(16, 16), window=(640, 400))
    first = game.spawn("tank", (8, 8))
    game.hover(*game.screen_of(first))
    assert game.cursor.entity == first
    game.remove(first)
    game.frame()
    assert game.window.match_view.cursor.entity is None
    second = game.spawn("tank", (8, 8))
    game.frame()
    assert game.cursor.entity == second


def test_a_resize_keeps_picks_on_the_last_row_and_column_and_ignores_the_outside(playtest):
    game = playtest(size=(64, 64), window=(800, 600))
    game.resize(1400, 500)
    game.camera.look(target=(32, 32), span=10, pitch=90)
    for corner in ((1399, 499), (0, 0), (1399, 0)):
        tank = game.spawn("tank", game.pick(*corner).ground[:2])
        assert game.pick(*corner).entity == tank
    for outside in ((1400, 499), (-1, 0), (700, 500)):
        assert (game.pick(*outside).ground, game.pick(*outside).entity) == (None, None)
