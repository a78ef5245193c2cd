"""Files as users stored them with the first release. They must open in every later one: never remake them."""

import math
from pathlib import Path

import pytest

from game.content.settings import read_settings
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay
from game.sim.commands import Build, Checkpoint, Gather, Move, Train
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


def test_the_replay_holds_its_commands():
    replay = read_replay(STORED / "outpost.isoreplay")
    assert (replay.seed, [each.tick for each in replay.keyframes]) == (7, [0, 600, 658])
    assert replay.log == [
        (0, Gather(1, (2,), 4)),
        (2, Train(2, 5, "harvester")),
        (162, Train(2, 5, "harvester")),
        (182, Gather(2, (6,), 4)),
        (182, Build(2, (6,), "factory", (33, 21))),
        (362, Gather(2, (8,), 4)),
        (600, Checkpoint()),
        (620, Train(1, 1, "harvester")),
        (620, Move(1, (3,), (20, 12))),
        (620, Move(1, (3,), (24, 6), queued=True)),
        (625, Checkpoint()),
    ]


def test_the_replay_is_simulated_between_its_keyframes():
    """A keyframe puts right whatever came before it, so each check is on a tick before one.

    They ask only what the commands must bring about, since pace and routes may change between releases.
    """
    playback = Playback(read_replay(STORED / "outpost.isoreplay"))
    world = playback.world
    entities = world.entities

    playback.seek(3)
    assert world.players.credits.tolist() == [0, 500, 250]
    assert world.production.building.tolist() == [5]
    playback.seek(599)
    mined = 400 - entities.cargo[entities.rows_of(4)]
    assert mined >= world.players.earned[1] == world.players.credits[1] - 500 > 0
    assert "harvester" in [world.rules.names[kind] for kind in entities.kind[entities.player == 2]]

    playback.seek(620)
    before, start = world.players.credits[1], entities.position[entities.rows_of(3)].copy()
    playback.step()
    assert world.players.credits[1] == before - 50
    assert world.queued_orders.unit.tolist() == [3]
    playback.seek(645)
    assert math.dist(entities.position[entities.rows_of(3)], (24, 6)) < math.dist(start, (24, 6)) - 3

    playback.seek(658)
    assert playback.at_end and world.players.won.tolist() == [False, True, False]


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
