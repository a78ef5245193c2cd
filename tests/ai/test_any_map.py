import json

import pytest

from game.ai.stock import stock_bots
from game.sim.commands import AttackMove, Build, Gather, GroundOrder, PlayerCommand
from game.testing import Playtest
from tests.ai.arena import AWAY, HOME, base, commands, squad, thing, trained

MOAT = "\n".join(["." * 44 + "~~~" + "." * 43] * 41)
NOTHING_ARMED = {
    "buggy": {"speed": 0},
    "tank": {"speed": 0},
    "artillery": {"speed": 0},
    "walker": {"speed": 0},
}
FREE = {
    name: {"cost": 0, "supply": 0, "build_seconds": 3}
    for name in ("harvester", "buggy", "tank", "depot", "factory")
}
BOTH = base() + base(2, AWAY)
ODD_LEVELS = {
    "nothing at all": {"entities": []},
    "one cell": {"entities": [thing("buggy", (0.5, 0.5), 1)], "terrain": {"size": [1, 1]}},
    "no room": {
        "entities": [thing("hq", (2.5, 2.5), 1), thing("harvester", (6, 2), 1)],
        "terrain": {"size": [8, 5]},
    },
    "only harvesters": {"entities": squad("harvester", HOME, 1, 2) + squad("harvester", AWAY, 2, 2)},
    "only a wall": {"entities": [thing("wall", HOME, 1)]},
    "no crystal": {"entities": [thing("hq", HOME, 1), thing("hq", AWAY, 2)]},
    "unreachable enemy": {"entities": BOTH + squad("tank", (25, 5), 1, 3), "terrain": {"rows": MOAT}},
    "no fighters in the rules": {"entities": BOTH, "kinds": NOTHING_ARMED},
    "everything free": {"entities": BOTH, "kinds": FREE},
    "huge": {"entities": base() + base(2, (1000.5, 1000.5)), "terrain": {"size": [1024, 1024]}},
}
FIGHTERS = {"buggy", "tank", "artillery", "walker"}


def given(game, of_type=PlayerCommand):
    return [each for each in commands(game, of_type) if each.player == 1]


def has(game, kind):
    return any(each.complete for each in game.entities(kind, player=1))


def does_nothing(game):
    assert given(game) == []


def only_looks_around(game):
    assert given(game) == given(game, GroundOrder) and len(given(game)) <= game.seconds + 1
    assert game.world.scenario.level.fog or given(game) == []


def wastes_nothing_on_what_cannot_fit(game):
    assert given(game, Build) == [] and game.credits(1) == 2000


def founds_a_base_first(game):
    assert given(game, Build)[0].kind == "hq" and has(game, "hq")
    assert len(game.entities("hq", player=1)) == 1


def spends_on_an_army_and_not_on_miners(game):
    assert given(game, Gather) == [] and trained(game).count("harvester") == 1
    assert has(game, "factory") and FIGHTERS & set(trained(game))


def mines_and_arms(game):
    assert game.world.players.earned[1] > 0
    assert has(game, "factory") and FIGHTERS & set(trained(game))


def arms_and_stays_on_its_own_bank(game):
    mines_and_arms(game)
    assert all(each.at[0] < 44 for each in given(game, Build))
    assert all(each.position[0] < 44 for each in game.entities(player=1))


def digs_in_and_trains_nothing_that_cannot_move(game):
    assert game.world.players.earned[1] > 0 and has(game, "turret")
    assert not FIGHTERS & set(trained(game)) and given(game, AttackMove) == []


def arms_without_building_endlessly(game):
    assert has(game, "factory") and FIGHTERS & set(trained(game))
    assert len(game.entities("factory", player=1)) <= 4 and not game.entities("depot", player=1)


EXPECTED = {
    "nothing at all": does_nothing,
    "one cell": only_looks_around,
    "no room": wastes_nothing_on_what_cannot_fit,
    "only harvesters": founds_a_base_first,
    "only a wall": does_nothing,
    "no crystal": spends_on_an_army_and_not_on_miners,
    "unreachable enemy": arms_and_stays_on_its_own_bank,
    "no fighters in the rules": digs_in_and_trains_nothing_that_cannot_move,
    "everything free": arms_without_building_endlessly,
    "huge": mines_and_arms,
}


@pytest.mark.parametrize("fog", [False, True])
@pytest.mark.parametrize("name", ODD_LEVELS)
def test_it_does_what_an_odd_level_allows_without_a_flood_of_orders(arena, hard, name, fog):
    hard(first_wave_at=3, first_wave=1, researches_at=0, expands_at=0)
    game = arena(**ODD_LEVELS[name], controls=("hard", "hard"), credits=2000, victory="none", fog=fog)
    game.run(15)

    EXPECTED[name](game)
    assert len(game.match.log) < 150


def test_with_only_harvesters_it_founds_a_base(arena):
    game = arena([each for each in base() if each["kind"] != "hq"], credits=500, victory="none")

    game.run_until(lambda: any(each.complete for each in game.entities("hq")), within=20)


def test_it_commands_what_is_spawned_for_it_later(arena):
    game = arena([thing("depot", (30.5, 20.5), 2)], victory="none")
    game.run(2)
    game.spawn_many("tank", [(10, 18), (10, 20), (10, 22)])

    game.run_until(lambda: not game.entities("depot"), within=30)


def test_a_loaded_game_goes_on_like_the_one_that_saved(arena, hard, tmp_path):
    hard(first_wave_at=12, first_wave=4)
    live = arena(BOTH, controls=("hard", "hard"), credits=2000, fog=True, seed=5)
    live.run(22.35)
    live.save(tmp_path / "game.save")

    with Playtest.load(tmp_path / "game.save") as loaded:
        live.run(20)
        loaded.run(20)
        assert live.match.bots[1].memory["waves"] > 0
        assert loaded.state_hash() == live.state_hash()
        assert loaded.match.bots[1].memory == json.loads(json.dumps(live.match.bots[1].memory))


def test_the_seed_varies_its_play(arena):
    logs = []
    for seed in (1, 2):
        game = arena(BOTH, credits=2000, seed=seed)
        game.run(10)
        logs.append(game.match.log)

    assert logs[0] != logs[1]


@pytest.mark.parametrize(
    "memory", [{"waves": -1}, {"start": "here"}, {"visited": [float("nan")]}, {"scout": 2**40}]
)
def test_nonsense_from_a_save_is_refused(arena, memory):
    with pytest.raises(ValueError, match=next(iter(memory))):
        stock_bots(arena(BOTH).world.scenario, 0)[1].recall(memory)


def test_the_memory_of_a_format_1_save_keeps_its_wave(arena):
    game = arena(BOTH + squad("tank", (25, 5), 1, 3))
    old = {"start": [12.5, 20.5], "visited": [], "enemy_army": {"tank": 240.0}, "taste": {"tank": 0.2}}
    old |= {"postponed": {"build": 0.1}, "scout": 0, "scout_again_at": 0, "waves": 1, "wave_left_at": 0}
    old |= {"wave_last_id": 8, "wave_goal": [77.5, 20.5], "wave_stalled": 0}
    game.match.bots[1].recall(old)
    assert old.items() <= game.match.bots[1].memory.items()

    game.run_until(lambda: all(tank.position[0] > 55 for tank in game.entities("tank")), within=15)


def test_a_memory_of_another_match_does_no_harm(arena):
    game = arena(BOTH + squad("tank", (25, 5), 1, 3), fog=True, credits=2000)
    foreign = {
        "start": [-1e9, 1e9],
        "visited": [5.0],
        "enemy_army": {"dragon": 1e12},
        "scout": 1,
        "wave_last_id": 2**31 - 1,
        "wave_goal": [1e12, 0],
        "wave_stalled": 2**31 - 1,
        "waves": 2**31 - 1,
        "raid": {"members": [1, 2, 7, 99], "carrier": 1, "goal": [-1e12, 1e12], "until": 1e12},
        "flank": {"members": [], "goal": [1e12, 0], "until": 5},
    }
    game.match.bots[1].recall(foreign)
    game.run(10)

    assert game.entities("factory", player=1)
