import shutil
import threading

import numpy as np

from game.ai.bot import Bot
from game.content.files.sources import STOCK_ASSETS
from game.content.levels.level import Player
from game.content.levels.scenario import Overrides, open_scenario
from game.content.models.kind_meshes import read_meshes
from game.match.match import Match
from game.match.saving.library import Library
from game.match.saving.saver import AUTOSAVE_TICKS, MatchSaver
from game.match.saving.saves import load_match, save_match, write_save
from game.testing import Playtest
from tests.match.battles import busy_game, in_new_process, tamper

GO_ON = """
import pathlib, sys
from game.match.saving.saves import load_match
for path in sys.argv[1:]:
    match = load_match(pathlib.Path(path))
    for _ in range(1000):
        match.step()
    print(match.world.state_hash())
"""


def test_a_new_process_goes_on_bit_for_bit_with_the_game_that_saved(tmp_path):
    seats = Overrides(players=[Player(control="hard", credits=2000)] * 2)
    computers = Match.start(open_scenario("two_fords", STOCK_ASSETS, seats), seed=5)
    for _ in range(777):
        computers.step()
    assert all(bot.memory for bot in computers.bots.values())
    matches = {tmp_path / "jam": busy_game().match, tmp_path / "computers": computers}
    for path, match in matches.items():
        save_match(match, path)
        for _ in range(1000):
            match.step()

    assert in_new_process(GO_ON, *matches).split() == [each.world.state_hash() for each in matches.values()]


def test_a_save_outlives_its_level_rules_and_models(tmp_path):
    assets = shutil.copytree(STOCK_ASSETS, tmp_path / "assets")
    (assets / "levels" / "pile.obj").write_text(
        "mtllib pile.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"
    )
    (assets / "levels" / "pile.mtl").write_text("newmtl red\nKd 1 0 0\n")
    with (assets / "levels" / "two_fords.toml").open("a") as level:
        level.write('\n[kinds.pile]\nbased_on = "boulder"\nmodel = "pile.obj"\n')
    game = Playtest("two_fords", assets=assets, rules={"tank": {"health": 77}})
    save_match(game.match, tmp_path / "save")
    shutil.rmtree(assets)

    world = load_match(tmp_path / "save").world

    assert np.array_equal(world.terrain.heights, game.world.terrain.heights)
    assert world.rules.kinds["tank"].health == 77
    red, green, _, _ = read_meshes(world.rules)[world.rules.index("pile")].levels[0]["colour"][0, 0]
    assert red > 200 and green < 50


def test_a_users_bot_gets_its_memory_back(tmp_path):
    class Counter(Bot):
        def take_turn(self, seat):
            self.memory["turns"] = self.memory.get("turns", 0) + 1

    game = Playtest(size=(8, 8))
    game.match.bots[2] = Counter()
    game.step(30)
    save_match(game.match, tmp_path / "save")

    assert load_match(tmp_path / "save", {2: Counter()}).bots[2].memory == {"turns": 3}


def test_columns_and_tables_that_a_file_lacks_take_their_defaults_and_spare_ones_are_skipped(tmp_path):
    game = Playtest(size=(8, 8))
    game.spawn("tank", (4, 4))
    save_match(game.match, tmp_path / "save")

    def as_another_release_wrote_it(value, runs):
        for name in [*runs]:
            if name == "entities.progress" or name.startswith(("research.", "history.")):
                del value["columns"][name], runs[name]
        value["columns"]["entities.morale"], runs["entities.morale"] = ["|u1", 1], b"\1"

    tamper(tmp_path / "save", -1, as_another_release_wrote_it)

    assert load_match(tmp_path / "save").world.state_hash() == game.state_hash()


def test_autosaves_rotate_and_change_nothing(tmp_path):
    kept, plain = Playtest(size=(16, 16)), Playtest(size=(16, 16))
    MatchSaver(Library(tmp_path), kept.match)
    for game in (kept, plain):
        game.patrol(game.spawn_many("buggy", [(2, 2), (3, 2), (2, 3)]), (13, 13))
        game.step(4 * AUTOSAVE_TICKS + 5)
    kept.match.recording.wait()

    saves = Library(tmp_path).stored("save")
    assert sorted(each.tick / AUTOSAVE_TICKS for each in saves) == [2, 3, 4]
    loaded = load_match(max(saves, key=lambda each: each.tick).path)
    for _ in range(5):
        loaded.step()
    assert loaded.world.state_hash() == kept.state_hash() == plain.state_hash()


def test_a_slow_autosave_is_not_taken_for_a_failed_one(playtest, tmp_path, monkeypatch):
    writing, may_finish = threading.Event(), threading.Event()

    def slow_write(*arguments):
        writing.set()
        may_finish.wait(60)
        write_save(*arguments)

    monkeypatch.setattr("game.match.saving.saver.write_save", slow_write)
    game = playtest(size=(8, 8))
    MatchSaver(Library(tmp_path), game.match)
    game.step(AUTOSAVE_TICKS)
    assert writing.wait(60)
    game.step(AUTOSAVE_TICKS - 1)
    may_finish.set()
    game.match.recording.wait()

    assert [each.tick for each in Library(tmp_path).stored("save")] == [AUTOSAVE_TICKS]


def test_a_crowd_sent_to_a_very_short_line_can_be_saved_and_loaded(playtest, tmp_path):
    game = playtest(size=(40, 40))
    crowd = game.spawn_many("tank", [(5 + 1.5 * x, 5 + 1.5 * y) for x in range(20) for y in range(20)])
    game.move(crowd, (20, 38), line=[(20, 38), (20.1, 38)])
    game.save(tmp_path / "save")

    assert load_match(tmp_path / "save").world.state_hash() == game.state_hash()


def test_the_library_lists_a_replay_by_where_it_ends(playtest, tmp_path):
    game, library = playtest(size=(8, 8)), Library(tmp_path)
    game.step(70)
    game.save_replay(library.path("replay", "short"))
    assert library.stored("replay")[0].tick == 70
