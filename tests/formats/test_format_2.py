"""Files as users stored them with release 0.2.0. They must open in every later one: never remake them."""

import tomllib
from pathlib import Path

import pytest

from game.content.campaigns.campaign import read_campaign
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay
from game.sim.commands import Board, Checkpoint, Unload, Use
from game.testing import Playtest

STORED = Path(__file__).with_name("format_2")


def test_the_level_opens_and_is_won_at_dawn(playtest):
    game = playtest(STORED / "ferry.toml")
    assert game.entities("hq", 1) and game.entity("Ferry").shield == 40
    assert game.run_until(lambda: game.winner == 1, within=13) == pytest.approx(12, abs=0.2)


def test_the_save_keeps_passengers_statuses_cooldowns_waits_and_clocks():
    game = Playtest.load(STORED / "ferry.isosave")
    game.check_invariants()
    ferry, rider, mark = map(game.entity, ("Ferry", "Rider", "Mark"))
    assert (game.seconds, rider.carrier, mark.statuses) == (4, ferry, {"chilled"})
    assert (game.variable("downed"), game.variable("late")) == (1, False)
    assert game.run_until(lambda: game.variable("late"), within=3) == pytest.approx(2, abs=0.2)
    assert game.run_until(lambda: not mark.statuses, within=3) == pytest.approx(2, abs=0.5)
    assert "ready" in game.seat(1).refusal(Use(1, (ferry.id,), "frost", mark.id))
    game.run_until(lambda: game.winner == 1, within=4.2)


def test_the_replay_is_simulated_from_its_commands():
    replay = read_replay(STORED / "ferry.isoreplay")
    log = [(tick, type(command)) for tick, command in replay.log]
    assert log == [(0, Use), (0, Board), (80, Checkpoint), (80, Unload)]
    playback, carried = Playback(replay), []
    for tick in (79, 150):
        playback.seek(tick)
        carried.append(int((playback.world.entities.carrier > 0).sum()))
    assert carried == [1, 0]


def test_the_campaign_opens_whole():
    path = STORED.with_name("campaign_1") / "errands.toml"
    assert read_campaign(path)[0].model_dump(exclude_unset=True) == tomllib.loads(path.read_text())
