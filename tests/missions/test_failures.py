"""A scripted action happens, or it is reported."""

import pytest

from game.testing import Playtest
from tests.rules.arena import write_level


def test_a_scripted_attack_is_not_skipped_under_fog(tmp_path):
    level = """
        fog = true
        terrain.size = [64, 32]
        entities = [{ kind = "tank", player = 1, at = [6, 16], name = "Vanguard" }]
        [[triggers]]
        do = [
            { spawn = "buggy", player = 2, at = [58, 16], group = "raiders" },
            { order = "attack", name = "raiders", to = "Vanguard" },
        ]"""
    with Playtest(write_level(tmp_path, level)) as game:
        game.run(30)
        assert game.events("fired")


def test_a_trigger_spawns_all_that_it_was_asked_for(tmp_path):
    level = """
        terrain.size = [128, 128]
        triggers = [{ do = [{ spawn = "walker", count = 200, at = [64, 2] }] }]"""
    with Playtest(write_level(tmp_path, level)) as game:
        game.step(2)
        assert len(game.entities("walker")) == 200


CELL = 'terrain.rows = """#####\n#...#\n#####"""\n'


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ('{ spawn = "buggy", count = 9, at = [2.5, 1.5] }', "room for only"),
        ('{ spawn = "hq", at = [2.5, 1.5] }', "room for only 0 of 1"),
        ('{ order = "gather", to = [1, 1] }', "nothing to mine"),
        ('{ order = "guard", name = "Scout", to = "Scout" }', "guard itself"),
        ('{ order = "move", name = "later", to = [1, 1] }', 'Nothing called "later"'),
        ('{ order = "attack", name = "Scout", to = "later" }', 'Nothing called "later"'),
        ('{ camera = "later" }', 'Nothing called "later"'),
        ('{ reveal = "later" }', 'Nothing called "later"'),
    ],
)
def test_an_action_that_cannot_be_done_is_reported_with_its_line_and_the_rest_go_on(tmp_path, action, reason):
    text = f"""entities = [{{ kind = "buggy", player = 1, at = [1.5, 1.5], name = "Scout" }}]
        [[triggers]]
        when = [{{ time = 999 }}]
        do = [{{ spawn = "buggy", at = [2, 1], group = "later" }}]
        [[triggers]]
        do = [{action}, {{ grant = 5 }}]"""
    game = Playtest(write_level(tmp_path, CELL + text))
    game.step(2)
    (failure,) = game.events("action_failed")
    assert failure.text.startswith("level.toml:10: ") and reason in failure.text
    assert game.credits(1) == 5


def test_a_group_of_which_none_was_placed_is_not_destroyed(tmp_path):
    text = """triggers = [
        { do = [{ spawn = "walker", player = 2, at = [2.5, 1.5], group = "giants" }] },
        { when = [{ destroyed = "giants" }], do = [{ win = 1 }] },
    ]"""
    game = Playtest(write_level(tmp_path, CELL + text))
    game.run(1)
    assert not game.over and game.events("action_failed")


def test_a_group_stays_destroyed_when_another_is_spawned(tmp_path):
    text = """terrain.size = [20, 20]
    triggers = [
        { do = [{ spawn = "buggy", at = [5, 5], group = "first" }] },
        { when = [{ time = 1 }], do = [{ spawn = "tank", at = [5, 5], group = "second" }] },
        { when = [{ time = 2 }, { destroyed = "first" }], do = [{ grant = 5 }] },
    ]"""
    game = Playtest(write_level(tmp_path, text))
    game.step(2)
    game.remove(game.entities("buggy"))
    game.run(3)
    assert game.credits(1) == 5


def test_a_kind_counts_as_its_base_in_a_trigger(tmp_path):
    text = """terrain.size = [40, 20]
    kinds.ranger.based_on = "buggy"
    entities = [{ kind = "ranger", player = 1, at = [5, 5] }]
    [[triggers]]
    when = [{ count = "units", kind = "buggy" }]
    do = [{ order = "move", kind = "buggy", to = [30, 5] }]"""
    game = Playtest(write_level(tmp_path, text))
    game.run_until(lambda: game.entities("ranger")[0].distance_to((30, 5)) < 1, within=8)
