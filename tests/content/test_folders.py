import json
import runpy
import shutil

import numpy as np
import pytest

from game.cli.main import main
from game.content.files.sources import MAX_FILE_BYTES, STOCK_ASSETS
from game.content.levels.paths import level_names
from game.content.levels.scenario import open_scenario
from game.content.problems import ContentError
from tests.content.levels import BLANK, encoded
from tests.links import link_or_skip

IMAGE = encoded(np.full((2, 2), 255, np.uint8))


@pytest.fixture
def level(tmp_path):
    (tmp_path / "map" / "art").mkdir(parents=True)
    for name in ("outside.png", "map/art/high ground.png"):
        (tmp_path / name).write_bytes(IMAGE)

    def open_with(text):
        (tmp_path / "map" / "map.toml").write_text(BLANK + text)
        return open_scenario(tmp_path / "map" / "map.toml", STOCK_ASSETS)

    return open_with


@pytest.mark.parametrize("name", ["art/high ground.png", "art\\high ground.png", "./art/high ground.png"])
def test_a_file_beside_the_level_is_found_however_its_path_is_typed(level, name):
    assert level(f"heightmap = '{name}'").terrain.heights.min() == 12


@pytest.mark.parametrize("key", ["heightmap", "[kinds.tank]\nmodel"])
@pytest.mark.parametrize(
    "name", ["../outside.png", "art\\..\\..\\outside.png", "C:\\outside.png", "absolute"]
)
def test_no_path_leaves_the_levels_folder(level, tmp_path, key, name):
    name = name.replace("absolute", str(tmp_path / "outside.png"))
    with pytest.raises(ContentError, match="lies outside"):
        level(f"{key} = '{name}'")


def test_no_link_leaves_the_levels_folder(level, tmp_path):
    link_or_skip(tmp_path / "map" / "link.png", tmp_path / "outside.png")
    with pytest.raises(ContentError, match="lies outside"):
        level("heightmap = 'link.png'")


@pytest.mark.parametrize("name", ["", "art", "\0", "x" * 5000], ids=["empty", "folder", "null", "long"])
def test_a_name_that_is_no_file_is_a_problem(level, name):
    with pytest.raises(ContentError, match=r"map\.toml:4: terrain\.heightmap"):
        level(f"heightmap = {json.dumps(name)}")


def test_a_file_past_the_limit_is_not_read(level, tmp_path):
    with (tmp_path / "map" / "huge.png").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(ContentError, match="limit of 64 MB"):
        level("heightmap = 'huge.png'")


def test_a_missing_model_is_reported_at_its_line(level, tmp_path):
    (tmp_path / "map" / "Ranger.glb").touch()
    with pytest.raises(ContentError, match=r'map.toml:6: kinds.a.model: .* Did you mean "Ranger.glb"\?'):
        level("[kinds.a]\nbased_on = 'tank'\nmodel = 'ranger.glb'")


@pytest.mark.parametrize(
    "name", ["tutorial", "Tutorial", "tutorial.toml", STOCK_ASSETS / "levels/tutorial.toml"]
)
def test_a_level_is_found_by_name_or_path(name):
    assert open_scenario(name, STOCK_ASSETS).level.name == "Tutorial"


def test_an_unknown_level_or_a_wrong_folder_of_assets_gets_a_suggestion():
    with pytest.raises(ContentError, match='Did you mean "tutorial"'):
        open_scenario("tutorail", STOCK_ASSETS)
    for wrong in (STOCK_ASSETS / "levels", STOCK_ASSETS.parent):
        with pytest.raises(ContentError) as caught:
            open_scenario("tutorial", wrong)
        assert caught.value.problems[0].fix == f"Did you mean {STOCK_ASSETS}?"


def test_init_makes_assets_that_work_and_hold_no_scripts(tmp_path, level):
    copy = tmp_path / "my assets"
    assert main(["init", str(copy)]) == 0
    assert level_names(copy) == level_names(STOCK_ASSETS)
    assert not [*copy.rglob("*.py*"), *copy.rglob("__pycache__"), *copy.rglob("scripts")]
    level("")
    shutil.move(tmp_path / "map", copy / "levels")
    assert "map" in level_names(copy)
    assert open_scenario("map", copy).terrain.size == (32, 24)


def test_init_restores_what_is_missing_and_overwrites_nothing(tmp_path):
    main(["init", str(tmp_path)])
    (tmp_path / "rules" / "units.toml").write_text("mine")
    (tmp_path / "levels" / "tutorial.toml").unlink()
    assert main(["init", str(tmp_path)]) == 0
    assert (tmp_path / "rules" / "units.toml").read_text() == "mine"
    assert (tmp_path / "levels" / "tutorial.toml").exists()


def test_init_refuses_a_file(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    assert main(["init", str(tmp_path / "file")]) == 1
    assert "not a folder" in capsys.readouterr().err


def test_the_schemas_are_current(monkeypatch):
    monkeypatch.syspath_prepend(STOCK_ASSETS / "scripts")
    script = runpy.run_path(str(STOCK_ASSETS / "scripts" / "make_schemas.py"))
    for name, model in script["MODELS"].items():
        on_disk = json.loads((STOCK_ASSETS / "schemas" / name).read_text())
        assert on_disk == json.loads(script["schema_text"](model)), "Run assets/scripts/make_schemas.py."


def test_every_stock_file_names_its_schema():
    for path in STOCK_ASSETS.glob("*/*.toml"):
        name = {"levels": "level", "campaigns": "campaign"}.get(path.parent.name, path.parent.name)
        assert path.read_text(encoding="utf-8").startswith(f"#:schema ../schemas/{name}.json\n"), path
