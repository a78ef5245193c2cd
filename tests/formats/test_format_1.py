"""Files as users stored them with the first release. They must open in every later one: never remake them."""

from pathlib import Path

import pytest

from game.content.settings import read_settings
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay
from game.testing import Playtest

STORED = Path(__file__).with_name("format_1")


def test_the_level_opens_and_can_be_won(playtest):
    game = playtest(STORED / "outpost.toml")
    ranger = game.entity("Vanguard")
    assert (ranger.kind, ranger.health, ranger.speed, ranger.facing) == ("ranger", 80, 7.5, 90)
    assert (game.credits(1), game.credits(2), game.entities("crystal")[0].cargo) == (500, 300, 400)
    assert game.height_at(12, 5) == pytest.approx(1)
    assert game.world.terrain.blocked[[16, 31, 0], [0, 21, 21]].tolist() == [True, True, False]

    game.move(ranger, (24, 6))
    game.run_until(lambda: game.winner == 1, within=10)


def test_the_save_opens_whole_and_goes_on():
    with Playtest.load(STORED / "outpost.isosave", window=(320, 200)) as game:
        game.check_invariants()
        assert (game.tick, game.credits(1), game.objectives()) == (625, 530, {"Reach the ridge": "open"})
        assert game.entity("Vanguard").position[:2] == pytest.approx((16.17, 15.83), abs=0.01)
        assert (game.entity(2).order, game.entity(2).cargo) == ("gather", 9)
        assert not game.entity(1).idle
        assert (game.entity(7).kind, game.entity(7).complete) == ("factory", False)
        assert "enemy_army" in game.match.bots[2].memory
        assert game.pick(*game.screen_of(game.entity(1))).entity == game.entity(1)

        # Only the order that was queued leads to the ridge.
        game.run_until(lambda: game.winner == 1, within=10)


def test_the_replay_plays_to_its_end():
    replay = read_replay(STORED / "outpost.isoreplay")
    assert (replay.seed, replay.last_tick, len(replay.log)) == (7, 658, 11)
    playback = Playback(replay)
    while not playback.at_end:
        playback.step()
    assert playback.world.players.won.tolist() == [False, True, False]
    assert playback.world.players.credits[1] == 530


def test_the_settings_open():
    stored = {
        "volume": 0.4,
        "quality": "medium",
        "ui_scale": 1.25,
        "fullscreen": True,
        "edge_scroll": False,
        "invert_zoom": True,
        "hints": False,
        "controls": "trackpad",
        "keys": {"stop": ["ctrl+s"]},
    }
    assert read_settings(STORED).model_dump(include=set(stored)) == stored
