from dataclasses import replace

import numpy as np
import pytest

from game.checks.playable import find_problems
from game.content.files.sources import STOCK_ASSETS
from game.content.generator.generate import GeneratorSettings
from game.content.problems import UserError
from game.editor.document.generating import generated
from game.editor.document.history import differences
from game.editor.document.level_document import LevelDocument
from game.editor.document.map_edits import with_heightmap
from game.testing import Playtest
from tests.content.elevations import SHARES, geotiff, with_holes

FLIPS = {
    "Half turn": lambda grid: np.rot90(grid, 2),
    "Mirror east-west": np.fliplr,
    "Mirror north-south": np.flipud,
    "Mirror diagonal": lambda grid: np.rot90(grid, 2).T,
    "Mirror both ways": np.fliplr,
    "Quarter turn": np.rot90,
}


@pytest.fixture(scope="module")
def blank(tmp_path_factory):
    return LevelDocument(tmp_path_factory.mktemp("levels") / "fresh.toml", STOCK_ASSETS)


def generate(document, settings):
    document.history.edit("Generate", generated(document.opened.draft, settings, document.rules))
    return document.scenario()


@pytest.mark.parametrize("symmetry", FLIPS)
def test_maps_are_symmetric_and_pass_every_check(blank, symmetry):
    luck = np.random.default_rng(len(symmetry))
    for seed, side in enumerate((64, 97, 128)):
        size = (side, side if symmetry in ("Quarter turn", "Mirror diagonal") else side + 11)
        scenario = generate(blank, GeneratorSettings(seed, size, symmetry, *luck.choice([0, 0.5, 1], 3)))
        assert find_problems(scenario) == []
        terrain, flip = scenario.terrain, FLIPS[symmetry]
        assert np.abs(terrain.heights - flip(terrain.heights)).max() < 1e-3
        assert np.array_equal(terrain.blocked, flip(terrain.blocked))
        kinds = np.zeros(np.multiply(size[::-1], 2) + 1, int)
        for each in scenario.level.entities:
            if each.kind != "harvester":
                kinds[round(2 * each.at[1]), round(2 * each.at[0])] = 1 + scenario.rules.index(each.kind)
        assert np.array_equal(kinds, flip(kinds))
        owners = sorted(each.player for each in scenario.level.entities if each.kind == "hq")
        assert owners == list(range(1, len(scenario.level.players) + 1))


@pytest.mark.parametrize("symmetry", FLIPS)
def test_crags_and_a_sea_become_a_playable_map_that_keeps_them(blank, symmetry):
    y, x = np.mgrid[:129, :129]
    crags = np.random.default_rng(0).uniform(0, 6, x.shape)
    heights = (crags + 12 + 12 * np.sin(x / 9) * np.cos(y / 13)).astype(np.float32)
    land = replace(blank.opened.draft, heights=heights, max_height=300, water_level=12)
    settings = GeneratorSettings(len(symmetry), (64, 64), symmetry, keep_land=True)
    blank.history.edit("Generate", generated(land, settings, blank.rules))
    scenario = blank.scenario()
    assert find_problems(scenario) == []
    terrain = scenario.terrain
    for grid in (terrain.heights, terrain.surfaces, terrain.blocked, terrain.water):
        assert np.array_equal(grid, FLIPS[symmetry](grid))
    assert (terrain.size, terrain.water_level) == ((128, 128), 12)
    assert terrain.height_range[1] > 22


def test_the_seed_decides_the_map(blank):
    one, again, other = (
        generated(blank.opened.draft, GeneratorSettings(seed), blank.rules) for seed in (5, 5, 6)
    )
    assert not differences(one, again)
    assert differences(one, other).keys() >= {"heights", "entities"}


def test_a_generated_map_plays(blank):
    generate(blank, GeneratorSettings(seed=3, size=(64, 64)))
    blank.save(blank.files(), blank.path)
    with Playtest(blank.path) as game:
        assert game.entities("tree")
        workers, credits = game.entities("harvester", player=1), game.credits(1)
        game.gather(
            workers, min(game.entities("crystal"), key=lambda it: it.distance_to(workers[0].position))
        )
        game.run_until(lambda: game.credits(1) > credits, within=40)
        target = game.entities("hq", player=2)[0].position
        walker = game.spawn("walker", at=(32, 32))
        game.move(walker, target[:2])
        game.run_until(lambda: walker.distance_to(target) < 10, within=60)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (GeneratorSettings(size=(40, 128)), "at least 64"),
        (GeneratorSettings(size=(64, 80), symmetry="Quarter turn"), "square"),
    ],
)
def test_impossible_settings_are_refused(blank, settings, cause):
    with pytest.raises(UserError, match=cause):
        generate(blank, settings)


def test_an_elevation_file_with_holes_is_imported_and_its_land_kept(blank, tmp_path):
    (tmp_path / "survey.tif").write_bytes(geotiff(with_holes("<i2", -32768)))
    draft = with_heightmap(blank.opened.draft, tmp_path / "survey.tif")
    assert draft.heights[::-2, ::2] / draft.max_height == pytest.approx(SHARES, abs=0.005)
    assert (
        np.ptp(generated(draft, GeneratorSettings(keep_land=True), blank.rules).heights)
        > draft.max_height / 4
    )
