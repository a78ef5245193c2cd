"""The docs of the file formats tell the truth."""

import json
import re
import runpy
from pathlib import Path

import pytest

from game.checks.playable import find_problems
from game.cli.main import main
from tests.content.levels import load

DOCS = Path(__file__).parents[2] / "docs"
PAGE, TRIGGERS = ((DOCS / name).read_text("utf-8") for name in ("formats.md", "triggers.md"))
LEVELS = SKIRMISH, _, MISSION, COUNTING = re.findall(r"```toml\n(.*?)```", PAGE + TRIGGERS, re.DOTALL)


@pytest.mark.parametrize("text", LEVELS, ids=range(len(LEVELS)))
def test_each_example_is_a_sound_level(text):
    assert find_problems(load(text)) == []


def test_the_example_mission_can_be_won(playtest, tmp_path):
    (tmp_path / "ambush.toml").write_text(MISSION)
    game = playtest(tmp_path / "ambush.toml")
    game.move(game.entity("Vanguard"), (34, 16))
    game.run_until(lambda: game.over, within=40)
    assert game.winner == 1


def test_the_example_with_variables_counts_to_three(playtest, tmp_path):
    (tmp_path / "nest.toml").write_text(COUNTING)
    game = playtest(tmp_path / "nest.toml")
    game.run_until(lambda: game.over, within=40)
    assert (game.winner, [each.text for each in game.events("message")]) == (1, ["3 down."])


def test_the_example_json_is_what_check_prints(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("gap.toml").write_text(SKIRMISH + '\n[[entities]]\nkind = "tank"\nplayer = 1\nat = [23.5, 2.5]\n')
    main(["check", "gap.toml", "--json"])
    assert json.loads(capsys.readouterr().out) == json.loads(
        re.search(r"```json\n(.*?)```", PAGE, re.DOTALL)[1]
    )


@pytest.fixture(scope="module")
def key_tables():
    return runpy.run_path(str(DOCS.parent / "assets" / "scripts" / "make_key_tables.py"))


def test_the_tables_of_keys_are_those_of_the_models(key_tables):
    pages = {path.name: path.read_text("utf-8") for path in DOCS.glob("*.md")}
    outdated = [name for name, page in pages.items() if key_tables["with_tables"](page) != page]
    assert outdated == [], "Edit the fields' docstrings, and run assets/scripts/make_key_tables.py."


def test_every_model_of_a_file_has_one_table(key_tables):
    marks = key_tables["TABLE"].findall("".join(path.read_text("utf-8") for path in DOCS.glob("*.md")))
    assert sorted(re.findall(r"\w+", " ".join(marks))) == sorted(key_tables["all_models"]())
