"""One unit finds its way."""

import math
from itertools import pairwise

import numpy as np
import pytest

from game.sim.navigation.clearance import can_drive, clearance_of
from game.sim.navigation.reach import driving_distances
from game.sim.state.motion import Plan
from tests.movement.maps import come_to_rest, rows_of, scattered_rocks, wall_with_gap


def driven(game, unit, within):
    track = [unit.position[:2]]
    game.run_until(lambda: track.append(unit.position[:2]) or unit.idle, within=within)
    return np.array(track)


def length(track):
    return np.hypot(*np.diff(track, axis=0).T).sum()


@pytest.mark.parametrize("kind", ["buggy", "tank", "walker"])
def test_a_lone_unit_drives_straight_at_any_angle_and_stops_on_its_goal(playtest, kind):
    game = playtest(size=(40, 30))
    unit = game.spawn(kind, at=(3, 4), facing=200)
    game.move(unit, (33.3, 16.7))
    assert length(driven(game, unit, 15)) < 1.005 * math.dist((3, 4), (33.3, 16.7))
    game.run(1)
    assert unit.distance_to((33.3, 16.7)) < 0.05


def test_the_way_round_a_wall_is_nearly_a_taut_string(playtest):
    blocked = np.zeros((40, 60), bool)
    blocked[:30, 29:31] = True
    game = playtest(rows=rows_of(blocked))
    buggy = game.spawn("buggy", at=(5, 20))
    game.move(buggy, (55, 20))
    string = 2 * math.dist((5, 20), (29, 30.4)) + 2
    assert 0.99 * string < length(driven(game, buggy, 15)) < 1.02 * string


def test_a_buggy_follows_a_winding_corridor_one_cell_wide(playtest):
    blocked = np.zeros((31, 6), bool)
    blocked[1::4, :-1] = blocked[3::4, 1:] = True
    game = playtest(rows=rows_of(blocked))
    buggy = game.spawn("buggy", at=(0.5, 0.5))
    game.move(buggy, (0.5, 30.5))
    come_to_rest(game, [buggy], 40)
    assert buggy.distance_to((0.5, 30.5)) < 0.05


@pytest.mark.parametrize(("kind", "needs"), [("buggy", 1), ("tank", 2), ("walker", 3)])
def test_a_unit_passes_the_narrowest_gap_that_it_fits_and_no_narrower(playtest, kind, needs):
    for gap in (needs, needs - 1):
        game = playtest(rows=wall_with_gap((24, 16), 10, gap, thickness=4))
        unit = game.spawn(kind, at=(3, 3))
        game.move(unit, (20, 3))
        come_to_rest(game, [unit], 20)
        assert unit.distance_to((20, 3)) < 0.05 if gap == needs else unit.position[0] < 10


def test_a_vehicle_accelerates_and_turns_at_its_own_rates(playtest):
    game = playtest(size=(40, 10), rules={"tank": {"acceleration": 4, "turn_rate": 60}})
    tank = game.spawn("tank", at=(5, 5), facing=170)
    game.move(tank, (35, 5))
    headings, track = [], []
    for _ in range(100):
        headings.append(math.degrees(game.world.entities.heading[0]))
        track.append(tank.position[0])
        game.step()
    speeds = np.diff(track) * 20
    assert np.abs(np.diff(headings)).max() == pytest.approx(3)
    assert not speeds[:30].any()
    assert np.diff(speeds).max() * 20 == pytest.approx(4)
    assert speeds[-1] == pytest.approx(tank.speed)


@pytest.mark.parametrize(("kind", "width"), [("buggy", 1), ("tank", 2), ("walker", 3)])
def test_a_unit_facing_the_dead_end_of_a_pocket_gets_out(playtest, kind, width):
    blocked = np.zeros((14, 20), bool)
    blocked[4 : 6 + width, 8:15] = True
    blocked[5 : 5 + width, 8:14] = False
    game = playtest(rows=rows_of(blocked))
    unit = game.spawn(kind, at=(14 - width / 2, 5 + width / 2), facing=0)
    game.move(unit, (18, 6))
    come_to_rest(game, [unit], 20)
    assert unit.distance_to((18, 6)) < 0.05


def test_a_goal_in_rock_is_approached_as_nearly_as_can_be(playtest):
    game = playtest(rows=["..........###"] * 9)
    tank = game.spawn("tank", at=(2, 2))
    game.move(tank, (11.5, 6.3))
    come_to_rest(game, [tank], 10)
    assert tank.distance_to((10 - tank.radius, 6.3)) < 0.1


def test_a_unit_goes_round_a_building_that_goes_up_across_its_route(playtest):
    game = playtest(size=(40, 21))
    buggy = game.spawn("buggy", at=(2, 10.5))
    game.move(buggy, (38, 10.5))
    game.run(0.5)
    game.spawn("hq", at=(26.5, 10.5))
    game.run(0.5)
    assert abs(buggy.position[1] - 10.5) > 0.1, "it should turn at once, not when it gets there"
    assert come_to_rest(game, [buggy], 10) < 5
    assert buggy.distance_to((38, 10.5)) < 0.05


def test_a_unit_stops_when_its_only_route_closes_and_goes_on_if_it_opens_in_time(playtest):
    for reopens in (False, True):
        game = playtest(rows=wall_with_gap((40, 21), 25, 3))
        tank = game.spawn("tank", at=(2, 3))
        game.move(tank, (36, 3))
        game.run(1)
        depot = game.spawn("depot", at=(26.5, 10.5))
        game.run(1)
        if reopens:
            game.remove(depot)
        come_to_rest(game, [tank], 15)
        assert tank.distance_to((36, 3) if reopens else (25 - tank.radius, 3)) < 0.1


def test_a_unit_rolls_through_queued_waypoints(playtest):
    game = playtest(size=(50, 20))
    buggy, waypoints = game.spawn("buggy", at=(2, 5)), [(15, 8), (30, 6), (45, 12)]
    for waypoint in waypoints:
        game.move(buggy, waypoint, queue=True)
    track = driven(game, buggy, 12)
    for waypoint in waypoints:
        assert np.hypot(*(track - waypoint).T).min() < 0.3
    assert np.hypot(*np.diff(track[15:-15], axis=0).T).min() * 20 > 0.25 * buggy.speed


def planned(game, unit, goal):
    """The points of a unit's routes. It is put at the end of each in turn, which is quicker than driving."""
    game.move(unit, goal)
    entities, points = game.world.entities, [unit.position[:2]]
    while math.dist(points[-1], goal) > 0.01:
        assert game.tick < 100
        entities.position[0], entities.plan[0] = points[-1], Plan.NONE
        game.step()
        points += entities.route[0, : entities.waypoints[0]][::-1].tolist()
    return np.array(points)


@pytest.mark.parametrize("seed", range(3))
def test_a_long_route_among_rocks_is_no_longer_than_the_best_of_eight_directions(playtest, seed):
    random = np.random.default_rng(seed)
    blocked = scattered_rocks(random, (300, 200), 700) | scattered_rocks(random, (30, 20), 6).repeat(
        10, 0
    ).repeat(10, 1)
    blocked[:, :4] = blocked[:, -4:] = False
    game, (start, end) = playtest(rows=rows_of(blocked)), random.integers(0, 200, 2).tolist()
    route = planned(game, game.spawn("buggy", (1.5, start + 0.5)), (298.5, end + 0.5))
    assert length(route) <= driving_distances(blocked, 0.4, (1.5, start + 0.5))[end, 298]
    room = clearance_of(blocked)
    assert all(can_drive(room, *one, *other, 0.3) for one, other in pairwise(route))


def test_a_way_of_many_kilometres_is_planned_a_stretch_at_a_time(playtest):
    blocked = np.zeros((96, 700), bool)
    blocked[7::16, :-3] = blocked[15::16, 3:] = True
    game = playtest(rows=rows_of(blocked))
    route = planned(game, game.spawn("buggy", (1.5, 1.5)), (1.5, 91.5))
    assert 12 * 694 < length(route) < 12 * 705


def test_hundreds_of_separate_orders_across_rocks_are_under_way_in_a_second(playtest):
    random = np.random.default_rng(0)
    blocked = scattered_rocks(random, (300, 300), 900)
    blocked[:, :4] = False
    game = playtest(rows=rows_of(blocked))
    for unit in game.spawn_many("buggy", [(2, y + 0.5) for y in range(300)]):
        game.move(unit, random.uniform((150, 0), 300))
    game.run(1)
    assert game.world.entities.waypoints.all()
