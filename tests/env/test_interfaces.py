"""The two libraries' own tests and vector environments, and what both environments add."""

import copy
import runpy
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test
from pettingzoo.utils import parallel_to_aec

from game.cli.main import main
from game.env import Feature, parallel_env, rewards
from game.match.replay.playback import Playback
from game.match.replay.replays import read_replay
from game.sim.commands import Surrender
from game.testing import Bot

ID = "game.env:Isofront-v0"
LONG = pytest.mark.long


def play_out(env, seed, act=None):
    seen, _ = env.reset(seed=seed)
    env.action_space.seed(seed)
    total, ended = 0, False
    while not ended:
        action = env.action_space.sample() if act is None else act(seen)
        seen, reward, terminated, truncated, info = env.step(action)
        assert seen in env.observation_space
        total, ended = total + reward, terminated or truncated
    return total, terminated, info


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("level", ["drill_5v6", pytest.param("tutorial", marks=LONG)])
def test_gymnasiums_checker_passes(level):
    check_env(gymnasium.make(ID, level=level, render_mode="rgb_array").unwrapped, skip_close_check=True)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_tests_pass():
    parallel_api_test(parallel_env("drill_5v6"))
    parallel_api_test(parallel_env("two_fords", max_seconds=2))
    parallel_seed_test(lambda: parallel_env("drill_27v30", max_seconds=5))
    api_test(parallel_to_aec(parallel_env("drill_5v6")), num_cycles=20)


@pytest.mark.parametrize("mode", ["sync", pytest.param("async", marks=LONG)])
def test_a_vector_environment_plays_as_its_members_would_alone(mode):
    alone = gymnasium.make(ID, max_seconds=2)
    envs = gymnasium.make_vec(ID, 2, mode, max_seconds=2)
    envs.reset(seed=5), alone.reset(seed=6)
    for _ in range(4):
        actions = envs.action_space.sample()
        together, single = envs.step(actions), alone.step(actions[1])
        assert data_equivalence({key: each[1] for key, each in together[0].items()}, single[0])
    assert together[3].all()
    assert envs.step(actions)[0]["player"][:, 0].tolist() == [0, 0]
    envs.close()


@pytest.mark.parametrize("level", ["drill_5v6", pytest.param("two_fords", marks=LONG)])
def test_a_deep_copy_goes_on_by_itself_as_the_original_does(level):
    env = gymnasium.make(ID, level=level)
    env.reset(seed=0)
    actions = [env.action_space.sample() for _ in range(5)]
    env.step(actions[0])
    twin = copy.deepcopy(env)
    for _ in range(2):
        assert data_equivalence(*([each.step(it) for it in actions] for each in (env, twin)), exact=True)
        env.reset(seed=1), twin.reset(seed=1)


def test_a_drill_has_its_numbers_and_starts_that_follow_the_seed():
    env = gymnasium.make(ID, level="drill_27v30")
    first, again, other = (env.reset(seed=seed)[0]["entities"] for seed in (1, 1, 2))
    assert (first[:, Feature.OWN].sum(), first[:, Feature.ENEMY].sum()) == (27, 30)
    assert len(set(first[:, Feature.KIND])) == 1
    assert np.array_equal(first, again)
    assert 1 < abs(first - other)[:, Feature.X].max() <= 2


@pytest.mark.parametrize(("opponent", "ends"), [("easy", False), ("normal", True), ("hard", True)])
def test_the_opponent_of_a_drill_comes_for_those_who_wait(opponent, ends):
    env = gymnasium.make(ID, opponent=opponent, max_seconds=20)
    total, terminated, info = play_out(env, 0, lambda _: np.zeros((5, 4), int))
    assert (total, terminated, info["won"]) == (-ends, ends, False)
    with pytest.raises(ResetNeeded):
        env.step(env.action_space.sample())


class Quitter(Bot):
    def take_turn(self, seat):
        seat.give(Surrender(seat.player))


@pytest.mark.parametrize("opponent", [Quitter, Quitter()])
def test_a_bot_of_ones_own_is_an_opponent(opponent):
    total, terminated, info = play_out(gymnasium.make(ID, opponent=opponent, player=2), 0)
    assert (total, terminated, info["won"]) == (1, True, True)


def test_rewards_can_be_replaced():
    env = gymnasium.make(ID, reward=lambda before, after: after.tick - before.tick, max_seconds=3)
    assert play_out(env, 0)[0] == 60
    env = gymnasium.make(ID, reward=rewards.kills)
    total = play_out(env, 0, lambda _: np.zeros((5, 4), int))[0]
    assert total == (6 - len(env.unwrapped.seat(1).observe().entities)) - 5


def test_an_agent_that_is_out_leaves_while_the_others_go_on():
    env = parallel_env("four_shores", ticks_per_step=1)
    env.reset(seed=0)
    env.seat(3).give(Surrender(3))
    _, reward, terminated, _, _ = env.step({})
    assert (reward["player_3"], reward["player_1"], terminated["player_3"]) == (-1, 0, True)
    assert list(env.step({})[0]) == env.agents == ["player_1", "player_2", "player_4"]
    assert parallel_env("last_light").possible_agents == ["player_1"]


@pytest.mark.parametrize(("level", "seconds"), [("drill_5v6", 60), ("two_fords", 1.5)])
def test_the_replay_of_an_episode_ends_as_it_did(level, seconds, tmp_path):
    env = gymnasium.make(ID, level=level, max_seconds=seconds).unwrapped
    play_out(env, 1)
    play_out(env, 2, lambda seen: env.action_space.sample(seen))
    env.save_replay(tmp_path / "replay")

    playback = Playback(read_replay(tmp_path / "replay"))
    playback.seek(10**6)
    assert playback.difference is None
    assert playback.world.state_hash() == env._engine.episode.world.state_hash()
    assert main(["replay", str(tmp_path / "replay"), "--to-test", str(tmp_path / "test_it.py")]) == 0
    runpy.run_path(str(tmp_path / "test_it.py"))["test_it"]()


def test_the_picture_shows_each_unit_where_it_is():
    env = gymnasium.make(ID, render_mode="rgb_array")
    seen, picture = env.reset(seed=0)[0]["entities"], env.render()
    for x, y, own in seen[:, [Feature.X, Feature.Y, Feature.OWN]]:
        red, _, blue = picture[int((32 - y) * 20), int(x * 20)]
        assert (blue > red) == own


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"ticks_per_step": 0}, "ticks_per_step must be"),
        ({"max_seconds": float("nan")}, "max_seconds must be"),
        ({"opponent": "hrad"}, 'Did you mean "hard"'),
        ({"players": [3]}, "no player 3"),
        ({"render_mode": "human"}, "rgb_array"),
    ],
)
def test_a_wrong_option_is_named(options, said):
    with pytest.raises(ValueError, match=said):
        parallel_env(**{"players": [1], **options})


def test_an_action_outside_the_space_is_named_and_changes_nothing():
    env = parallel_env()
    env.reset(seed=0)
    good, bad = np.ones((6, 4), int), np.ones((6, 4), int)
    bad[2, 3] = -1
    for action, said in ((bad, "The y of slot 2 is -1"), (good[:2], "shape"), (good / 2, "whole numbers")):
        with pytest.raises(ValueError, match=said):
            env.step({"player_1": good, "player_2": action})
    assert not env.seat(1).observe().entities.order.any()


@pytest.fixture
def example():
    return runpy.run_path(str(Path(__file__).parents[2] / "docs/examples/learn_drill.py"))


def test_the_learning_example_runs(example):
    weights = example["learn"](generations=1, population=2, elite=2, episodes=1)
    assert example["play"](example["policy"](weights), 0)[1] > -30


@LONG
def test_the_learning_example_beats_attack_move(example):
    learned = example["win_rate"](example["policy"](example["learn"]()))
    assert learned > example["win_rate"](example["attack_move"]) + 0.3
