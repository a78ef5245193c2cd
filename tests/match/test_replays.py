import gc
import random
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from game.cli.main import main
from game.content.files.sources import STOCK_ASSETS
from game.content.levels.level import Player
from game.content.levels.scenario import Overrides, open_scenario
from game.match.match import Match
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay, write_replay
from game.match.saving.saves import load_match, save_match
from game.sim.commands import SetCredits, Surrender
from game.testing import Playtest, Refused
from tests.match.battles import busy_game, tamper, with_column
from tests.rules.test_misuse import random_command


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """A replay with a save and two keyframes in it, and the state's hash after each tick."""
    folder, game, hashes = tmp_path_factory.mktemp("replay"), busy_game(), {}
    while game.tick < 1250:
        game.step()
        hashes[game.tick] = game.state_hash()
        if game.tick == 333:
            save_match(game.match, folder / "save")
        if game.tick % 200 == 0:
            game.attack_move(game.entities("buggy"), (44 - game.tick / 100, 8))
    write_replay(game.match, folder / "replay")
    return folder / "replay", hashes


@pytest.fixture
def copy(recorded, tmp_path):
    (tmp_path / "copy").write_bytes(recorded[0].read_bytes())
    return tmp_path / "copy"


def test_it_matches_the_recording_on_every_tick_also_when_restarted_in_mid_battle(recorded):
    path, hashes = recorded
    playback = Playback(read_replay(path))
    playback.seek(250)
    playback.seek(0)
    playback.seek(min(hashes) - 1)
    for tick, wanted in hashes.items():
        playback.step()
        assert (playback.world.tick, playback.world.state_hash()) == (tick, wanted)
    assert playback.at_end and playback.difference is None


def test_seeking_goes_by_the_keyframes_in_either_direction(recorded):
    path, hashes = recorded
    playback, steps = Playback(read_replay(path)), []
    playback.after_tick.append(lambda: steps.append(1))
    for tick in (1210, 600, 630, 1250, 615):
        playback.seek(tick)
        assert playback.world.state_hash() == hashes[tick]
    assert len(steps) == 10 + 30 + 15


def test_verify_passes_a_true_replay(recorded, capsys):
    assert main(["replay", str(recorded[0]), "--verify"]) == 0
    assert "3 of 3 keyframes match" in capsys.readouterr().out


def test_verify_names_the_first_keyframe_entity_and_field_that_differ(copy, capsys):
    health = read_replay(copy).keyframe(1).arrays["entities.health"].copy()
    health[1] -= 1
    tamper(copy, 4, with_column("entities.health", health))

    assert main(["replay", str(copy), "--verify"]) == 1
    second = read_replay(copy).keyframe(1).arrays["entities.id"][1]
    assert (
        f"keyframe 1 (tick 600) differs: entity {second} (harvester), field health" in capsys.readouterr().err
    )


def test_a_run_that_strays_rejoins_the_recording_at_the_next_keyframe(recorded):
    path, hashes = recorded
    playback = Playback(read_replay(path))
    playback.seek(590)
    playback.world.entities.health[0] -= 1  # As another release's rules might have it.
    while playback.world.tick < 620:
        playback.step()

    assert f"entity {playback.world.entities.id[0]} (hq), field health" in playback.difference
    assert playback.world.state_hash() == hashes[620]


def test_a_keyframe_knows_the_format_of_its_file(recorded):
    old = Path(__file__).parents[1] / "formats" / "format_1" / "outpost.isoreplay"
    assert [read_replay(each).keyframes[-1].format for each in (old, recorded[0])] == [1, 2]


def test_a_growing_replay_survives_a_crash_up_to_its_last_keyframe(tmp_path, capsys):
    game, path = Playtest(size=(16, 16)), tmp_path / "replay"
    game.match.recording.keep_in(path)
    game.patrol(game.spawn("buggy", (2, 2)), (13, 13))
    game.step(600)
    game.match.recording.wait()
    first = path.stat().st_size
    game.step(700)
    game.match.recording.wait()
    whole = path.read_bytes()

    assert read_replay(path).last_tick == 1200
    for torn in (*(whole[:size] for size in range(first, len(whole), 41)), whole[:first] + bytes(99)):
        path.write_bytes(torn)
        assert read_replay(path).last_tick == 600
    assert main(["replay", str(path), "--verify"]) == 0
    assert "breaks off" in capsys.readouterr().out


def test_a_finished_replay_that_lost_its_end_plays_but_does_not_verify(copy, capsys):
    copy.write_bytes(copy.read_bytes()[:-20])

    assert read_replay(copy).last_tick == 1200
    assert main(["replay", str(copy), "--verify"]) == 1
    assert "cut short" in capsys.readouterr().err


def test_a_loaded_game_records_a_replay_of_its_own(recorded, tmp_path):
    match = load_match(recorded[0].with_name("save"))
    for _ in range(20):
        match.step()
    write_replay(match, tmp_path / "replay")

    playback = Playback(read_replay(tmp_path / "replay"))
    assert playback.world.tick == 333
    playback.seek(352)
    playback.step()
    assert playback.difference is None and playback.world.state_hash() == match.world.state_hash()


def test_it_runs_no_computer_player_until_someone_takes_control(tmp_path):
    seats = Overrides(players=[Player(credits=900), Player(control="hard", credits=900)])
    match = Match.start(open_scenario("two_fords", STOCK_ASSETS, seats), seed=9)
    for _ in range(100):
        match.step()
    write_replay(match, tmp_path / "replay")
    replay = read_replay(tmp_path / "replay")
    assert replay.seed == 9 and replay.log == match.log and {each.player for _, each in replay.log} == {2}

    playback = Playback(replay)
    playback.seek(60)
    assert playback.seat(2).give(Surrender(2))
    taken = playback.take_control(2)
    assert taken.world.state_hash() == playback.world.state_hash()
    save_match(taken, tmp_path / "save")
    loaded = load_match(tmp_path / "save")
    assert (loaded.human, list(loaded.bots)) == (taken.human, list(taken.bots)) == (2, [1])


def test_a_long_recording_stays_out_of_memory():
    match = Match.start(Playtest(size=(16, 16)).world.scenario)

    def blocks_after_a_keyframe():
        for tick in range(600):
            match.submit(SetCredits(1, tick + 0.5))
            match.step()
        match.recording.wait()
        gc.collect()
        return sys.getallocatedblocks()

    early, _, late = (blocks_after_a_keyframe() for _ in range(3))
    assert late - early < 600  # Two keyframes' commands would take 3,600.
    assert len(match.log) == 3 * 601


@pytest.mark.parametrize("seed", range(2))
def test_whatever_commands_were_given_the_files_are_sound_and_exact(tmp_path, seed):
    game, chance = busy_game(), random.Random(seed)
    for tick in range(240):
        for _ in range(5):
            with suppress(Refused):
                game.match.submit(random_command(chance, game.world))
        game.step()
        if tick % 60 == 0:
            save_match(game.match, tmp_path / "save")
            assert load_match(tmp_path / "save").world.state_hash() == game.state_hash()
    write_replay(game.match, tmp_path / "replay")

    assert main(["replay", str(tmp_path / "replay"), "--verify"]) == 0


def test_seeking_to_before_a_replay_of_no_length_finds_its_end(tmp_path):
    game = Playtest(size=(8, 8))
    game.step(3)
    game.save(tmp_path / "match.isosave")
    Playtest.load(tmp_path / "match.isosave").save_replay(tmp_path / "match.isoreplay")
    playback = Playback(read_replay(tmp_path / "match.isoreplay"))
    playback.seek(0)
    assert playback.at_end and playback.world.tick == 3
