"""Files that the first release wrote, or that its manual shows. Never remake them."""

import hashlib
import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest

from game.ai.user_bots import UserBot
from game.cli.main import main
from game.content.files.sources import STOCK_ASSETS, Folder
from game.content.levels.paths import level_names
from game.content.levels.scenario import open_scenario
from game.content.settings import read_settings
from game.editor.document.level_document import LevelDocument
from game.editor.document.recovery import recovery_files
from game.testing import Playtest
from game.ui.input.bindings import Bindings

STORED = Path(__file__).with_name("release_0.1.0")


@pytest.fixture
def assets(tmp_path):
    """The stock rules, models, controls and `last_light`, with the manual's levels, rules and preset."""
    shutil.unpack_archive(STORED / "assets.zip", tmp_path / "assets")
    return tmp_path / "assets"


def test_a_mission_saved_midway_is_as_that_release_saw_it_and_goes_on():
    game, then = (
        Playtest.load(STORED / "last_light.isosave"),
        json.loads((STORED / "last_light.json").read_text()),
    )
    assert (game.tick, game.objectives()) == (then["tick"], then["objectives"])
    for player, credits, supply, sight in zip(
        (1, 2), then["credits"], then["supply"], then["sight"], strict=True
    ):
        assert (game.credits(player), list(game.supply(player))) == (credits, supply)
        assert hashlib.md5(game.match.observe(player).sight.astype(np.uint8).tobytes()).hexdigest() == sight
    for number, (kind, player, at, health, cargo, order) in then["entities"].items():
        it = game.entity(int(number))
        assert (it.kind, it.player, it.order) == (kind, player, order)
        assert [*it.position[:2], it.health, it.cargo] == pytest.approx([*at, health, cargo], abs=0.01)

    game.run(16)
    assert game.events("trained") and game.events("delivered")
    assert any(text.startswith("Wave 3") for text in game.objectives())


def test_its_assets_pass_the_checks_and_its_example_bot_plays_in_them(assets, capsys):
    assert main(["check", "--assets", str(assets)]) == 0
    assert "Checked 5 levels: no problems." in capsys.readouterr().out
    game = Playtest("duel", assets=assets, bots={1: UserBot(STORED / "rush_bot.py").make(), 2: None})
    game.run_until(lambda: game.entities("buggy", 1), within=60)


@pytest.mark.long
def test_every_stock_level_opens_once_init_has_added_to_its_assets(assets):
    assert main(["init", str(assets)]) == 0
    assert (assets / "rules/ranger.toml").exists()
    for name in level_names(STOCK_ASSETS):
        assert "brood" in open_scenario(name, assets).rules.factions


def test_a_players_keys_win_over_those_that_have_been_added_since(assets):
    chords = Bindings.read(Folder(assets), read_settings(STORED)).chords
    own = {"attack_move": ["t"], "stop": ["k"], "hold": ["o"], "patrol": ["u", "home"]}
    assert {name: list(chords[name]) for name in own} == own
    others = {
        chord for name, each in chords.items() if name not in own and "editor_" not in name for chord in each
    }
    assert others.isdisjoint(["t", "k", "o", "u", "home"]) and chords["quick_save"]


def test_the_editors_unsaved_work_is_restored(assets, tmp_path):
    level = assets / "levels/last_light.toml"
    where = hashlib.sha256(os.fsencode(level.resolve())).hexdigest()[:12]
    (tmp_path / "unsaved").mkdir()
    shutil.copy(STORED / "unsaved.zip", tmp_path / f"unsaved/last_light-{where}.zip")
    document = LevelDocument(level, assets)
    document.restore(recovery_files(tmp_path, level)[0].read())
    assert (document.draft.name, len(document.draft.entities), len(document.draft.triggers)) == (
        "First Light",
        209,
        12,
    )
    assert document.draft.heights[3:6, 3:6] == pytest.approx(2.5, abs=0.001)
