"""Many units share the ground."""

import numpy as np
import pytest

from game.sim.movement import system
from tests.movement.maps import (
    come_to_rest,
    distances,
    nearest_neighbours,
    places,
    ranks,
    rows_of,
    wall_with_gap,
)

UNARMED = {"weapon": {"range": 0.01}, "sight": 0, "health": 1e6}


def test_a_thousand_buggies_flow_through_a_gap(playtest):
    game = playtest(rows=wall_with_gap((130, 60), 60, 6))
    buggies = game.spawn_many("buggy", ranks(15, 30, 1000, 32, 1.2))
    game.move(buggies, (105, 30))
    through, radius = [0], buggies[0].radius
    while through[-1] < 1000:
        assert game.tick < 1200
        game.step()
        points = game.world.entities.position
        through.append((points[:, 0] > 62).sum())
        assert not game.world.terrain.blocked[points[:, 1].astype(int), points[:, 0].astype(int)].any()
        assert np.percentile(nearest_neighbours(points), 1) >= 0.75 * 2 * radius
    assert 1000 / (np.count_nonzero(through) / 20) >= 0.5 * 6 * buggies[0].speed * 0.2887 / radius**2


def test_five_hundred_mixed_units_come_to_rest_and_stay(playtest):
    game = playtest(size=(120, 80))
    kinds = np.random.default_rng(1).choice(["buggy", "tank", "artillery", "harvester", "walker"], 500)
    points = ranks(5, 40, 500, 25, 2.5)
    units = [unit for kind in np.unique(kinds) for unit in game.spawn_many(str(kind), points[kinds == kind])]
    game.move(units, (85, 40))
    come_to_rest(game, units, 90)
    rested = places(game, units)
    game.run(10)
    assert np.hypot(*(places(game, units) - rested).T).max() < 0.05
    assert distances(game, units, (85, 40)).max() < 2 * np.sqrt(sum(unit.radius**2 for unit in units))


def test_nobody_gets_out_of_a_ring_with_diagonal_stretches(playtest):
    y, x = np.indices((50, 50))
    game = playtest(rows=rows_of(abs(x - 25) + abs(y - 25) == 16))
    units = game.spawn_many("buggy", ranks(19, 25.5, 200, 15, 0.9))
    for goal in ((45, 45), (2, 25)):
        game.move(units, goal)
        come_to_rest(game, units, 40)
        assert np.abs(places(game, units) - 25.5).sum(axis=1).max() < 16


def test_units_sent_to_an_island_stop_at_the_nearest_shore_and_search_no_more(playtest, monkeypatch):
    searches, plan_routes = [], system.plan_routes
    monkeypatch.setattr(system, "plan_routes", lambda *given: searches.append(plan_routes(*given)))
    y, x = np.indices((50, 70))
    moat = (np.hypot(x - 46, y - 25) < 14) & (np.hypot(x - 50, y - 25) > 4)
    game = playtest(rows=[line.replace("#", "~") for line in rows_of(moat)])
    units = game.spawn_many("tank", ranks(3, 25, 50, 7, 1.6))
    game.move(units, (51, 25.5))
    come_to_rest(game, units, 60)
    assert distances(game, units, (60.5, 25.5)).max() < 12
    assert 0 < len(searches) < game.tick / 3
    searches.clear()
    game.run(5)
    assert not searches


@pytest.mark.parametrize("parked", [None, "buggy", "tank"])
@pytest.mark.parametrize(("kind", "gap"), [("buggy", 2), ("tank", 3), ("tank", 2)])
def test_two_groups_swap_sides_through_a_narrow_gap(playtest, kind, gap, parked):
    game = playtest(rows=wall_with_gap((60, 30), 28, gap, thickness=4))
    west, east = (game.spawn_many(kind, ranks(x, 15, 16, 4, 1.6)) for x in (10, 45))
    if parked:
        game.spawn(parked, at=(30, 15))
    game.move(west, (48, 15))
    game.move(east, (12, 15))
    come_to_rest(game, west + east, 90)
    assert max(distances(game, west, (48, 15)).max(), distances(game, east, (12, 15)).max()) < 6


@pytest.mark.parametrize("other_player", [1, 2])
def test_opposing_streams_pass_each_other(playtest, other_player):
    game = playtest(size=(100, 50), rules={"buggy": UNARMED})
    west = game.spawn_many("buggy", ranks(15, 25, 60, 6, 1.5))
    east = game.spawn_many("buggy", ranks(71.5, 25, 60, 6, 1.5), other_player)
    game.move(west, (90, 25))
    game.move(east, (10, 25))
    assert come_to_rest(game, west + east, 30) < 1.7 * 75 / west[0].speed
    assert max(distances(game, west, (90, 25)).max(), distances(game, east, (10, 25)).max()) < 7


@pytest.mark.parametrize("standing", ["idle friends", "holding friends", "enemies"])
def test_only_idle_friends_step_aside(playtest, standing):
    game = playtest(size=(50, 30))
    line = game.spawn_many("harvester", ranks(25, 15, 9, 9, 1.15), 2 if standing == "enemies" else 1)
    if standing == "holding friends":
        game.hold(line)
    before, mover = places(game, line), game.spawn("harvester", at=(10, 15.2))
    game.move(mover, (40, 15))
    come_to_rest(game, [mover], 20)
    assert mover.distance_to((40, 15)) < 0.05
    moved = np.abs(places(game, line) - before).max()
    assert moved > 0.3 if standing == "idle friends" else moved < 0.01


def test_light_units_do_not_shove_a_heavy_one(playtest):
    game = playtest(size=(60, 30))
    walker, buggies = game.spawn("walker", at=(30, 15)), game.spawn_many("buggy", ranks(8, 15, 40, 5, 1))
    for goal in ((52, 15), (30, 15)):
        game.move(buggies, goal)
        come_to_rest(game, buggies, 20)
        assert distances(game, buggies, goal).max() < 6
    assert walker.distance_to((30, 15)) < 0.1


@pytest.mark.parametrize("count", [2, 12, 150])
def test_units_spawned_on_one_spot_by_a_wall_part_and_stay_on_their_side(playtest, count):
    game = playtest(rows=wall_with_gap((50, 50), 30, 0, thickness=1))
    tanks = game.spawn_many("tank", [(29.3, 25)] * count)
    game.run(10)
    assert nearest_neighbours(places(game, tanks)).min() > 1.15
    assert places(game, tanks)[:, 0].max() < 29.45


def test_units_under_a_new_building_get_out_and_drive_on(playtest):
    game = playtest(size=(40, 30))
    tanks = game.spawn_many("tank", ranks(12, 15, 25, 5, 1.4))
    game.check_invariants()
    game.spawn("hq", at=(14.5, 15.5))
    game.run(2)
    assert np.abs(places(game, tanks) - (14.5, 15.5)).max(axis=1).min() > 2.5
    game.move(tanks, (32, 15))
    come_to_rest(game, tanks, 20)
    assert distances(game, tanks, (32, 15)).max() < 5


def test_a_buggy_wedged_between_a_building_and_a_ring_of_idle_tanks_gets_out(playtest):
    game = playtest(size=(40, 20))
    game.spawn("factory", at=(10, 10))
    game.spawn_many("tank", [(7 + 1.2 * x, 7 + 1.2 * y) for x, y in np.ndindex(6, 6) if {x, y} & {0, 5}])
    buggy = game.spawn("buggy", at=(12.45, 10))
    game.move(buggy, (30, 10))
    come_to_rest(game, [buggy], 8)
    assert buggy.distance_to((30, 10)) < 0.05


def test_a_mining_line_keeps_moving(playtest):
    def income(count):
        game = playtest(size=(40, 24))
        game.spawn("hq", at=(8.5, 12.5))
        crystals = game.spawn_many("crystal", [(22.5 + y % 2, y + 0.5) for y in range(7, 18, 2)])
        game.gather(game.spawn_many("harvester", ranks(14, 12, count, min(count, 6), 1.4)), crystals[2])
        game.run(20)
        before = game.credits(1)
        game.run(60)
        return game.credits(1) - before

    assert income(16) > 0.65 * 16 * income(1)


def test_mirrored_armies_take_as_long_over_mirrored_ways(playtest):
    """A crowd in a gap is chaotic, so one run says little about a bias."""
    seconds = [0, 0]
    for player, mirror in ((1, lambda points: points), (2, lambda points: np.subtract((70, 40), points))):
        for start in (6, 6.5, 7, 7.5):
            game, places = playtest(rows=wall_with_gap((70, 40), 34, 6)), ranks(start, 9, 30, 5, 1.6)
            tanks = game.spawn_many("tank", mirror(places), player, facing=180 * (player - 1))
            game.move(tanks, mirror((60, 10)))
            seconds[player - 1] += come_to_rest(game, tanks, 40)
    assert seconds[0] == pytest.approx(seconds[1], rel=0.04)
