"""What a match's biome, light and events put into its scenes."""

import numpy as np
import pytest

from game.render.biomes import BIOMES
from game.render.scene import DecalShape
from tests.render.studio import differs
from tests.render.test_effects import scene_of


@pytest.fixture
def level(playtest, tmp_path):
    def start(*keys, **options):
        path = tmp_path / "level.toml"
        players = 'players = [{}, { control = "none" }, { control = "none" }]'
        path.write_text("\n".join(["format = 1", *keys, players, "terrain.size = [64, 64]"]))
        game = playtest(path, window=(320, 200), **options)
        game.hud = False
        return game

    return start


@pytest.mark.parametrize(("light", "lamps"), [("noon", 0), ("dusk", 3), ("night", 3)])
def test_vehicles_buildings_and_crystal_have_lamps_after_dark(level, light, lamps):
    game = level(f'light = "{light}"', 'biome = "snow"', rules={"lab": {"lamp": [0, 0, 0]}})
    game.spawn("tank", (30, 30))
    for kind, at in (
        ("depot", (20.5, 20.5)),
        ("crystal", (40.5, 20.5)),
        ("tree", (9.5, 9.5)),
        ("lab", (50, 50)),
    ):
        game.spawn(kind, at)
    scene = scene_of(game)
    assert (scene.biome, len(scene.lamps)) == (BIOMES["snow"], lamps)
    if lamps:
        (beam,) = scene.lamps[scene.lamps["tail"].any(axis=1)]
        heading = np.radians(game.entities("tank")[0].facing)
        assert beam["tail"][:2] / np.linalg.norm(beam["tail"]) == pytest.approx(
            (np.cos(heading), np.sin(heading))
        )


def test_an_explosion_lights_the_ground_at_night_and_then_dies_down(level):
    game = level('light = "night"', rules={"buggy": {"health": 1, "lamp": [0, 0, 0]}})
    game.camera.look(target=(30, 30), span=16)
    game.attack(game.spawn("artillery", (19, 30)), victim := game.spawn("buggy", (30, 30), player=2))
    x, y = map(int, game.screen_of((32, 28.5)))
    before = int(game.screenshot()[199 - y, x].sum())
    game.run_until(lambda: not victim.alive, within=20)
    game.step(2)
    assert game.screenshot()[199 - y, x].sum() > before + 60
    game.run(8)
    assert game.screenshot()[199 - y, x].sum() < before + 15


def test_a_night_fight_in_the_fog_leaves_the_picture_as_it_would_have_been(level):
    games = quiet, fought = [level('light = "night"', "fog = true") for _ in range(2)]
    for game in games:
        game.spawn("turret", (20, 30))
        game.camera.look(target=(36, 30), span=36)
    victim = fought.spawn("buggy", (42, 40), player=3)
    fought.attack(fought.spawn("tank", (46, 28), player=2), victim)
    while victim.alive:
        for game in games:
            game.step(15)
        np.testing.assert_array_equal(quiet.screenshot(), fought.screenshot())
    assert fought.tick > 30


@pytest.mark.parametrize(("kind", "shape"), [("tank", DecalShape.TRACKS), ("walker", DecalShape.FOOTPRINTS)])
def test_a_unit_leaves_an_unbroken_trail_that_fades(level, kind, shape):
    game = level()
    unit = game.spawn(kind, (26, 32))
    game.run(0.5)
    game.move(unit, (36, 32))
    game.run(6)
    tracks = scene_of(game).tracks
    assert set(tracks["shape"]) == {shape}
    assert np.abs(tracks["centre"][:, 1] - 32).max() < 0.3
    assert (np.diff(tracks["centre"][:, 0]) > 0).all()
    assert 2 * tracks["half_size"][:, 0].sum() == pytest.approx(unit.position[0] - 26, abs=0.3)
    game.run(13)
    assert not len(scene_of(game).tracks)


def test_trees_sway_with_game_time_and_boulders_stand_still(level):
    game = level()
    game.spawn("tree", (32.5, 32.5))
    game.spawn("boulder", (36, 32))
    first = scene_of(game).instances["slope"].copy()
    assert not differs(game.screenshot(), game.screenshot(), by=0).any()
    game.run(1)
    assert (scene_of(game).instances["slope"] != first).any(axis=1).tolist() == [True, False]
