"""docs/formats.md and docs/triggers.md tell the truth."""

import json
import re
from pathlib import Path

import pytest

from game.checks.playable import find_problems
from game.cli.main import main
from game.content.levels.level import Level
from game.content.rules.kinds import Kind
from game.content.rules.ruleset import AssetRulesFile
from tests.content.levels import load

PAGE = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
TRIGGERS = (Path(__file__).parents[2] / "docs" / "triggers.md").read_text(encoding="utf-8")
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


def test_every_key_of_a_level_or_of_the_rules_is_in_the_docs():
    pages = (
        PAGE + TRIGGERS + (Path(__file__).parents[2] / "docs" / "rules-files.md").read_text(encoding="utf-8")
    )
    schemas = [model.model_json_schema() for model in (Level, AssetRulesFile, Kind)]
    tables = [table for schema in schemas for table in (schema, *schema["$defs"].values())]
    assert [
        key
        for table in tables
        for key in table["properties"]
        if not re.search(f"(`|{{ |, ){key}(`| =)|`{key} ", pages)
    ] == []
