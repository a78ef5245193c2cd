"""A group takes one route, keeps one pace where it expects a fight, and parks with room to spare."""

import random

import numpy as np
import pytest

from game.sim.state.motion import Plan
from tests.movement.maps import come_to_rest, places, ranks, rows_of


def gaps(game, units):
    points, radii = places(game, units), np.array([unit.radius for unit in units])
    apart = np.hypot(*(points[:, None] - points).T) - radii - radii[:, None]
    return (apart + np.diag(np.full(len(units), np.inf))).min(axis=1)


def mixed_army(game, west=8):
    """With the long ranges in front, and the quickest behind."""
    kinds = ["buggy"] * 8 + ["tank"] * 8 + ["artillery"] * 8
    return [game.spawn(kind, at) for kind, at in zip(kinds, ranks(west, 30, 24, 4, 1.8), strict=True)]


@pytest.mark.parametrize("order", ["move", "attack_move"])
@pytest.mark.parametrize(
    ("fords", "kinds"), [(30, ["tank"]), (16, ["tank"]), (30, ["buggy", "tank", "walker"])]
)
def test_a_group_between_two_fords_takes_one(playtest, order, fords, kinds):
    river = np.zeros((60, 90), bool)
    river[:, 43:47] = abs(abs(np.arange(60) + 0.5 - 30) - fords / 2)[:, None] > 3
    game = playtest(rows=rows_of(river))
    points = ranks(20, 30, 25, 5, 2.6 if len(kinds) > 1 else 1.8)
    units = [game.spawn(kinds[index % len(kinds)], at) for index, at in enumerate(points)]
    getattr(game, order)(units, (70, 30))
    crossings = {}
    while not all(unit.idle for unit in units):
        assert game.seconds < 60
        game.step(4)
        crossings |= {index: y > 30 for index, (x, y) in enumerate(places(game, units)) if 43 < x < 47}
    assert len(crossings) == 25 and len(set(crossings.values())) == 1


def test_a_group_still_passes_a_boulder_on_both_sides(playtest):
    game = playtest(size=(80, 60))
    game.spawn("boulder", (40, 30))
    units = game.spawn_many("tank", ranks(10, 30, 25, 5, 1.8))
    game.move(units, (70, 30))
    game.run_until(lambda: places(game, units)[:, 0].mean() > 40, within=10)
    assert 5 <= np.count_nonzero(places(game, units)[:, 1] > 30) <= 20


@pytest.mark.parametrize("order", ["attack_move", "patrol"])
def test_a_group_that_expects_a_fight_keeps_one_pace_with_short_ranges_in_front(playtest, order):
    game = playtest(size=(160, 60))
    army = mixed_army(game)
    getattr(game, order)(army, (140, 30))
    game.always(lambda: np.ptp(places(game, army)[:, 0]) < 16, "they keep together")
    game.run(18)
    buggies, tanks, guns = (places(game, army[first : first + 8])[:, 0].mean() for first in (0, 8, 16))
    assert buggies > tanks > guns > 60
    assert game.run_until(lambda: places(game, army)[:, 0].mean() > 138, within=30) + 18 < 130 / 3.2 + 6
    if order == "patrol":
        game.run(30)
        buggies, tanks, guns = (places(game, army[first : first + 8])[:, 0].mean() for first in (0, 8, 16))
        assert buggies < tanks < guns < 100


def test_a_plain_move_is_at_full_speed(playtest):
    game = playtest(size=(160, 60))
    army = mixed_army(game)
    scouts = game.spawn_many("buggy", ranks(22, 30, 4, 4, 1.8))
    game.move(army + scouts, (140, 30))
    assert game.run_until(lambda: all(unit.idle for unit in scouts), within=40) < 122 / 7 + 2


@pytest.mark.parametrize("order", ["move", "attack_move"])
@pytest.mark.parametrize("count", [9, 40, 150])
def test_a_group_comes_to_rest_with_room_between_its_units(playtest, order, count):
    game, kinds = (
        playtest(size=(100, 60)),
        random.Random(count).choices(["buggy", "tank", "artillery"], k=count),
    )
    units = [game.spawn(kind, at) for kind, at in zip(kinds, ranks(4, 30, count, 12, 1.4), strict=True)]
    getattr(game, order)(units, (70, 35))
    come_to_rest(game, units, 50)
    game.run(1)
    assert gaps(game, units).min() > 0.25


def test_units_park_with_room_at_a_rally_point(playtest):
    game = playtest(size=(60, 40), rules={"tank": {"build_seconds": 0.7, "supply": 0}})
    game.set_credits(1, 10_000)
    factories = game.spawn_many("factory", [(6, 10), (6, 30)])
    game.rally(factories, (40, 20))
    for factory in factories * 15:
        game.train(factory, "tank")
    game.run(32)
    tanks = game.entities("tank")
    assert len(tanks) == 30 and all(tank.idle and tank.distance_to((40, 20)) < 8 for tank in tanks)
    assert gaps(game, tanks).min() > 0.25


@pytest.mark.parametrize("order", ["attack", "guard"])
def test_a_group_that_is_sent_to_an_entity_takes_one_ford_too(playtest, order):
    river = np.zeros((60, 90), bool)
    river[:, 43:47] = abs(abs(np.arange(60) + 0.5 - 30) - 15)[:, None] > 3
    game = playtest(rows=rows_of(river))
    units = game.spawn_many("tank", ranks(20, 30, 25, 5, 1.8))
    getattr(game, order)(units, game.spawn("hq", (80.5, 30.5), 2 if order == "attack" else 1))
    crossings = {}
    while len(crossings) < 25:
        assert game.seconds < 40
        game.step(4)
        crossings |= {index: y > 30 for index, (x, y) in enumerate(places(game, units)) if 43 < x < 47}
    assert len(set(crossings.values())) == 1


@pytest.mark.parametrize("queued", [False, True])
def test_ranks_face_the_way_that_the_group_arrives(playtest, queued):
    """It ends up driving west: round the end of a wall, or on the second leg of its orders."""
    wall = np.zeros((70, 110), bool)
    wall[44:46, :80] = not queued
    game = playtest(rows=rows_of(wall))
    army = mixed_army(game)
    if queued:
        game.attack_move(army, (95, 40))
    game.attack_move(army, (40, 56), queue=queued)
    come_to_rest(game, army, 90)
    buggies, tanks, guns = (places(game, army[first : first + 8])[:, 0].mean() for first in (0, 8, 16))
    assert buggies < tanks < guns


def test_a_group_still_gets_routes_when_one_members_goal_says_that_its_target_has_moved(playtest):
    wall = np.zeros((40, 60), bool)
    wall[:30, 29:31] = True
    game = playtest(rows=rows_of(wall))
    units = game.spawn_many("tank", ranks(5, 10, 6, 3, 1.8))
    game.attack(units, game.spawn("hq", (50.5, 10.5), 2))
    entities = game.world.entities
    for moved in range(6):
        game.step(2)
        entities.plan[:6], entities.waypoints[:6] = Plan.NONE, 0
        entities.goal[moved] += (0, 10)
        game.step()
        assert entities.waypoints[:6].all()


def test_all_of_many_factories_that_finish_at_once_deliver_within_a_moment(playtest):
    game = playtest(size=(100, 60), rules={"tank": {"build_seconds": 1, "supply": 0}})
    game.set_credits(1, 100_000)
    for factory in game.spawn_many("factory", ranks(6, 30, 30, 5, 9)):
        game.train(factory, "tank")
    game.run(1.25)
    assert len(game.entities("tank")) == 30


def test_guards_park_with_room_round_their_charge(playtest):
    game = playtest(size=(60, 60))
    units = game.spawn_many("tank", ranks(5, 30, 25, 5, 1.8))
    game.guard(units, game.spawn("depot", (40.5, 30.5)))
    game.run(30)
    assert gaps(game, units).min() > 0.2
