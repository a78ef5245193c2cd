"""Fog hides everything: twin worlds that differ only in what a side can't see look the same to it."""

import dataclasses
import random
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pytest

from game.sim import commands
from game.sim.navigation.grid import known_grid
from game.sim.state.table import Table
from game.testing import Playtest, Refused
from tests.movement.maps import ranks, rows_of
from tests.rules.arena import level, view, write_level


def test_sight_does_not_shrink_as_an_army_grows():
    with Playtest(size=(128, 128), fog=True) as game:
        game.spawn_many("harvester", [(100 + 2 * (i % 12), 100 + 2 * (i // 12)) for i in range(120)])
        game.spawn_many("tank", [(40.5, 40.5), (43.5, 43.5)])
        game.step(8)
        ring = [(43.5 + 12.5 * np.cos(a), 43.5 + 12.5 * np.sin(a)) for a in np.radians(range(0, 360, 15))]
        assert all(game.sees(1, point) for point in ring)


def test_an_army_sees_just_what_its_units_would_see_one_by_one(playtest, tmp_path):
    path = level(tmp_path, (90, 60), lambda x, y: np.clip(4 * np.sin(x / 9) * np.cos(y / 7), 0, 10))
    chance, army, lone = np.random.default_rng(0), playtest(path, fog=True), playtest(path, fog=True)
    points = chance.uniform((30, 20), (55, 40), (300, 2))
    army.spawn_many("tank", points)
    seen = np.zeros((60, 90), bool)
    for point in points:
        tank = lone.spawn("tank", point)
        seen |= view(lone).sight == 2
        lone.remove(tank)
    assert np.array_equal(view(army).sight == 2, seen)


def plain(value):
    """An observation, or any part of one, as values that compare."""
    if isinstance(value, Table):
        return {name: array.tolist() for name, array in value.arrays().items()}
    if dataclasses.is_dataclass(value):
        skipped = ("stats", "rules", "terrain", "assets", "folder", "document")
        return {
            it.name: plain(getattr(value, it.name))
            for it in dataclasses.fields(value)
            if it.name not in skipped
        }
    return (
        [*map(plain, value)]
        if isinstance(value, Sequence) and not isinstance(value, str)
        else value.tolist()
        if isinstance(value, np.ndarray)
        else value
    )


HIDDEN = (110, 4), (156, 76)
"""The corners of the ground that the twins differ on. A lake keeps player 1 from ever seeing it."""


def twin(folder, chance):
    """Player 1's base and the enemies near it are the same in every twin. The far bank is left to chance."""
    folder.mkdir()
    blocked = np.zeros((80, 160), bool)
    blocked[:, 70:104] = blocked[20:60, 40:42] = True

    def somewhere():
        return [chance.randrange(*each) + 0.5 for each in zip(*HIDDEN, strict=True)]

    hidden = [
        f'{{ kind = "{kind}", player = {2 * (kind != "crystal")}, at = {somewhere()}, name = "Secret" }},'
        for kind in chance.choices(
            ["tank", "harvester", "crystal", "wall", "depot"], k=chance.randrange(3, 30)
        )
    ]
    wave = f'{{ spawn = "buggy", player = 2, count = {chance.randrange(1, 99)}, at = [130, 40] }}'
    rows = "\n".join(rows_of(blocked)).replace("#", "~")
    text = f'''fog = true
        players = [{{ credits = 9000 }}, {{ control = "none", credits = {chance.randrange(5000, 9000)} }}]
        entities = [{"".join(hidden)}
            {{ kind = "hq", player = 1, at = [10.5, 10.5], name = "Home" }},
            {{ kind = "factory", player = 1, at = [10, 30] }},
            {{ kind = "crystal", at = [20.5, 8.5], amount = 30 }},
            {{ kind = "crystal", at = [24.5, 4.5] }},
        ]
        triggers = [{{ do = [{wave}] }}]
        terrain.rows = """{rows}"""'''
    game = Playtest(
        write_level(folder, text), rules={"tank": {"build_seconds": 1}, "depot": {"build_seconds": 2}}
    )
    crowd = game.spawn_many("buggy", [somewhere()] * chance.randrange(2, 300), 2)
    game.spawn_many("harvester", [(16, 5), (16, 8), (16, 14)])
    game.spawn_many("tank", ranks(20, 40, 40, 8, 1.1))
    game.spawn_many("buggy", ranks(20, 60, 40, 8, 0.7))
    game.spawn_many("tank", ranks(55, 70, 6, 3, 1.5), 2)
    game.spawn("depot", (60.5, 20.5), 2)
    return game, crowd, somewhere


def any_command(chance, seen):
    own, everything = seen.id[seen.player == 1].tolist(), seen.id.tolist()
    units, queued = tuple(chance.sample(own, chance.randrange(1, len(own)))), chance.random() < 0.3
    point = chance.uniform(0, 160), chance.uniform(0, 80)
    return chance.choice(
        [
            *(
                order(1, units, point, queued)
                for order in (commands.Move, commands.AttackMove, commands.Patrol)
            ),
            *(
                order(1, units, chance.choice(everything), queued)
                for order in (commands.Attack, commands.Guard)
            ),
            commands.Gather(1, tuple(own), chance.choice(seen.id[seen.player == 0].tolist())),
            commands.Build(1, tuple(own), "depot", (point[0] / 3, point[1] / 2), queued),
            commands.SetRally(1, tuple(own), point),
            commands.Train(1, own[1], "tank"),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_twin_worlds_give_equal_observations_and_refusals(tmp_path, seed):
    twins = [twin(tmp_path / str(number), random.Random(2 * seed + number)) for number in range(2)]
    chance, games = random.Random(seed), [game for game, _, _ in twins]
    for turn in range(100):
        assert plain(view(games[0])) == plain(view(games[1])), f"on turn {turn}"
        command = any_command(chance, view(games[0]).entities)
        assert games[0].match.seat(1).give(command) == games[1].match.seat(1).give(command)
        for game, crowd, somewhere in twins:
            if turn % 10 == 0:
                game.attack_move(crowd, somewhere())
                with suppress(Refused):
                    game.spawn("depot", somewhere(), 2)
            game.step(7)
    assert games[0].state_hash() != games[1].state_hash() and games[0].events("destroyed")


def twins_but_for(playtest, hide):
    """Two games in which player 1 has explored the east, but only the second has something hidden there."""
    games = [playtest(size=(120, 40), fog=True) for _ in range(2)]
    for game in games:
        game.set_credits(1, 500)
        game.remove(game.spawn("buggy", (100, 20)))
        game.spawn("harvester", (5, 5))
        game.spawn_many("tank", ranks(5, 20, 16, 4, 1.6))
    hide(games[1])
    return games


@pytest.mark.parametrize(
    "order",
    [
        lambda game: game.move(game.entities("tank", 1), (100, 20)),
        lambda game: game.attack_move(game.entities("tank", 1), (115, 20)),
        lambda game: game.build(game.entities("harvester", 1), "depot", (100.5, 20.5)),
        lambda game: game.build(game.entities("harvester", 1), "depot", (105.5, 28.5)),
    ],
)
def test_no_place_route_or_site_heeds_what_is_hidden_until_it_is_seen(playtest, order):
    def hide(game):
        game.spawn("hq", (100.5, 20.5), 2)
        game.spawn_many("wall", [(92.5, y + 0.5) for y in range(30)], 2)
        game.hold(game.spawn("harvester", (105.5, 28.5), 2))

    bare, held = games = twins_but_for(playtest, hide)
    for game in games:
        order(game)
    while not (view(held).entities.player == 2).any():
        assert plain(view(bare)) == plain(view(held))
        bare.step(4), held.step(4)
    assert held.seconds > 12 and held.entities("harvester", 2)[0].distance_to((105.5, 28.5)) == 0


def test_a_route_goes_round_a_building_that_is_remembered_and_finds_its_way_past_one_that_is_found(playtest):
    game = playtest(size=(120, 60), fog=True)
    game.spawn_many("wall", [(60.5, y + 0.5) for y in range(50)], 2)
    tank = game.spawn("tank", (10, 10))
    game.set_stance(tank, "hold_fire")
    game.move(tank, (110, 10))
    exploring = game.run_until(lambda: tank.idle, within=60)
    assert tank.distance_to((110, 10)) < 0.5
    game.move(tank, (10, 10))
    assert game.run_until(lambda: tank.idle, within=60) < exploring - 3


def test_a_building_stays_in_a_sides_plans_on_the_tick_that_it_goes_out_of_sight(playtest):
    game = playtest(size=(60, 20), fog=True)
    depot, scout = game.spawn("depot", (10.5, 10.5), 2), game.spawn("harvester", (18, 10))
    game.step(4)
    game.move(scout, (50, 10))
    while game.sees(1, depot):
        game.step()
        assert known_grid(game.world, 1).blocked[10, 10]
    assert game.seconds > 0.5


def test_eight_players_each_have_their_own_fog_and_the_last_can_win(playtest, tmp_path):
    game = playtest(level(tmp_path, (330, 20), players=[""] * 8, top='victory = "hq"'), fog=True)
    bases = [game.spawn("hq", (40 * player - 20.5, 10.5), player) for player in range(1, 9)]
    game.step(4)
    assert [[game.sees(player, base) for base in bases] for player in range(1, 9)] == np.eye(
        8, dtype=bool
    ).tolist()
    game.save(tmp_path / "eight.isosave")
    assert Playtest.load(tmp_path / "eight.isosave").state_hash() == game.state_hash()
    game.remove(bases[:7])
    game.run_until(lambda: game.winner == 8, within=1)


def test_a_queued_attack_does_not_tell_whether_a_target_that_was_lost_has_died(playtest):
    views = []
    for dies in (False, True):
        game = playtest(size=(120, 20), fog=True)
        tank, prey = game.spawn("tank", (10, 10)), game.spawn("harvester", (22, 10), 2)
        game.set_stance(tank, "hold_fire")
        for x in (11, 8, 12, 8, 12):
            game.move(tank, (x, 10), queue=True)
        game.attack(tank, prey, queue=True)
        game.move(prey, (110, 10))
        game.run(2)
        assert not game.sees(1, prey)
        if dies:
            game.remove(prey)
        game.run(12)
        views.append(plain(view(game)))
    assert views[0] == views[1]


def test_a_levels_own_kinds_do_not_bring_its_forces_into_an_observation(playtest, tmp_path):
    path = tmp_path / "ambush.toml"
    path.write_text(
        """format = 1
        fog = true
        victory = "none"
        terrain = { size = [64, 32] }
        kinds.raider = { based_on = "buggy", health = 77 }
        entities = [
            { kind = "tank", at = [5, 5], player = 1 },
            { kind = "raider", at = [58, 27], player = 2, name = "lurker" },
        ]"""
    )
    rules = view(playtest(path), 1).rules
    assert rules.kinds["raider"].health == 77
    assert "lurker" not in repr(rules.layers)
