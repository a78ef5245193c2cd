"""Each match has its own saves, and pruning takes only what its rule names."""

import os
import shutil
import tomllib
from collections import Counter
from pathlib import Path

import pytest

from game import __version__
from game.content.problems import ContentError
from game.match.match import Match
from game.match.saving.library import Library
from game.match.saving.saver import MatchSaver
from game.match.saving.saves import load_match
from game.match.storage.identity import MatchId
from game.sim.commands import Checkpoint, SetCredits
from game.testing import Playtest
from tests.match.battles import tamper

OLD_SAVE = Path(__file__).parents[1] / "formats" / "format_1" / "outpost.isosave"


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


@pytest.fixture(scope="module")
def scenario():
    return Playtest(size=(8, 8)).world.scenario


@pytest.fixture
def play(library, scenario):
    """Plays a tick before each save. The type "end" is the leaving of a decided match."""

    def play(*save_types, match=None, trial=False):
        if match is None:
            match = Match.start(scenario)
            match.id = MatchId(trial=trial)
        saver = MatchSaver(library, match)
        for save_type in save_types:
            match.step()
            match.world.clock.over[0] = save_type == "end"
            saver.save("left" if save_type == "end" else save_type)
        return match

    return play


def saved(library, match):
    return [(save.save_type, save.tick) for save in library.saves_of(match.id)]


def test_a_match_keeps_three_of_each_sort_and_all_that_were_named(library, play):
    match = play(*["named", "quick", "auto", "left"] * 5)

    assert Counter(save_type for save_type, _ in saved(library, match)) == {
        "named": 5,
        "quick": 3,
        "auto": 3,
        "left": 3,
    }
    assert [tick for save_type, tick in saved(library, match) if save_type != "named"] == [
        20,
        19,
        18,
        16,
        15,
        14,
        12,
        11,
        10,
    ]


def test_going_back_again_and_again_keeps_the_furthest_save(library, play):
    match = play("named", *["left"] * 4)
    start = library.saves_of(match.id)[-1].path
    for _ in range(4):
        play("left", match=load_match(start))

    assert saved(library, match) == [("left", 2)] * 3 + [("left", 5), ("named", 1)]


def test_old_matches_keep_what_the_rule_says(library, play):
    unfinished = play("auto", "auto", "left")
    finished = play("auto", "end")
    by_hand = play("named", "quick", "quick", "auto", "end")
    trial = play("auto", "left", trial=True)
    for _ in range(10):
        play("left")

    assert saved(library, unfinished) == [("left", 3)]
    assert saved(library, finished) == []
    assert saved(library, by_hand) == [("left", 5), ("quick", 3), ("named", 1)]
    assert saved(library, trial) == [("left", 2), ("auto", 1)]


def test_a_clock_that_went_back_costs_no_newest_save(library, play):
    match = play("auto", "auto", "auto")
    for save in library.stored("save"):
        os.utime(save.path, (4e9 - save.tick,) * 2)
    play("auto", match=match)

    assert saved(library, match) == [("auto", 4), ("auto", 3), ("auto", 2)]
    assert library.to_continue().tick == 4


def test_files_of_the_first_release_and_the_players_own_copies_are_never_pruned(library, play):
    match = play("auto")
    kept = [library.path("save", name) for name in ("Autosave 1", "Quick save", "Last match", "mine", "junk")]
    for path, source in zip(kept, [OLD_SAVE] * 3 + [library.stored("save")[0].path, __file__], strict=True):
        shutil.copy(source, path)
    contents = [path.read_bytes() for path in kept]

    old = play(*["auto", "quick", "left"] * 4, match=load_match(kept[0]))
    play(*["auto"] * 4, "end", match=match)
    for _ in range(10):
        play("left")

    assert [path.read_bytes() for path in kept] == contents
    (others,) = (each for each in library.matches() if each.id is None)
    assert sorted(save.tick for save in others.saves) == [0, 625, 625, 625]
    assert saved(library, old)[0] == ("left", 637)


def test_continue_passes_over_finished_matches_and_trials(library, play):
    unfinished = play("left")
    play("auto", "end")
    play("left", trial=True)

    assert library.to_continue().header.match == unfinished.id


def test_an_order_given_in_a_pause_is_progress_and_nothing_is_saved_twice(library, scenario):
    match = Match.start(scenario)
    saver = MatchSaver(library, match)
    saver.save_progress()
    assert list(library.folder.glob("*/*")) == []

    match.submit(SetCredits(1, 77))
    saver.save_progress()
    saver.save_progress()
    (save,) = library.stored("save")
    assert load_match(save.path).world.players.credits[1] == 77

    save.delete()
    saver.save_progress()
    assert len(library.stored("save")) == 1


@pytest.mark.parametrize(("credits", "tick"), [(5, 603), (float("nan"), 600)])
def test_after_a_crash_in_a_tick_the_save_is_one_that_loads(library, scenario, credits, tick):
    match = Match.start(scenario)
    saver = MatchSaver(library, match)
    for _ in range(603):
        match.step()
    match.submit(Checkpoint())
    match.world.players.credits[1] = credits
    saver.save_after_crash()

    assert load_match(library.to_continue().path).world.tick == tick


def test_a_strangers_id_cannot_name_a_path(library, play):
    play("left")
    path = library.stored("save")[0].path
    tamper(path, 0, lambda header, _: header["match"].update(key="../../../../../x"))

    with pytest.raises(ContentError, match=r"damaged: match\.key"):
        load_match(path)


def test_files_record_the_release(library, play):
    play("left")
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]

    assert library.stored("save")[0].header.release == __version__ == project["version"]
