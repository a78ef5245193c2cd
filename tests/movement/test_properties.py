"""What holds on any map, under any orders."""

import heapq
import math

import numpy as np
import pytest

from game.sim.navigation.clearance import MAX_CLEARANCE, can_drive, clearance_of
from game.sim.navigation.grid import NavGrid, Navigation, true_grid
from game.sim.navigation.nearest import regions_at
from game.sim.navigation.reach import driving_distances, passable
from game.sim.shapes import free_squares
from game.sim.state.world import World
from game.sim.tick import advance
from tests.movement.maps import come_to_rest, flood, ranks, rows_of, scattered_rocks, wall_with_gap

WIDTHS = {"buggy": 1, "tank": 2, "walker": 3}


def open_ground(random, blocked, width):
    """The places that join up with a random one, from a part of the map that isn't a mere pocket."""
    while True:
        x, y = random.integers(0, np.subtract(blocked.shape[::-1], width))
        if not blocked[y : y + width, x : x + width].any():
            found = flood(blocked, width, (x + width / 2, y + width / 2))
            if len(found) > 200:
                return found


@pytest.mark.parametrize("seed", range(6))
def test_a_lone_unit_gets_as_near_to_any_goal_as_the_ground_allows(playtest, seed):
    random = np.random.default_rng(seed)
    blocked = scattered_rocks(random, (48, 40), 30) | (random.random((40, 48)) < 0.01 * (seed % 3))
    game = playtest(rows=rows_of(blocked))
    for kind, width in WIDTHS.items():
        reachable = open_ground(random, blocked, width)
        unit = game.spawn(kind, at=random.choice(reachable))
        for goal in random.uniform(0, (48, 40), (3, 2)):
            game.move(unit, goal)
            come_to_rest(game, [unit], 60)
            assert unit.distance_to(goal) < np.hypot(*(reachable - goal).T).min() + 0.1
        game.remove(unit)


@pytest.mark.parametrize("seed", [0, 1, 2, 3, 4, 23])
def test_under_random_orders_nobody_is_in_rock_or_stuck(playtest, seed):
    random = np.random.default_rng(seed)
    blocked = scattered_rocks(random, (56, 48), 30)
    game = playtest(rows=rows_of(blocked))
    reachable = {kind: open_ground(random, blocked, width) for kind, width in WIDTHS.items()}
    units = [
        unit
        for kind, count in (("buggy", 20), ("tank", 12), ("walker", 3))
        for unit in game.spawn_many(kind, random.choice(reachable[kind], count, replace=False))
    ]
    game.check_invariants()
    for _ in range(6):
        game.move([unit for unit in units if random.random() < 0.5], random.uniform(0, (56, 48)))
        game.run(random.uniform(0, 3))
    goals = {unit: random.choice(reachable[unit.kind]) for unit in units}
    for unit, goal in goals.items():
        game.move(unit, goal)
    short = {}

    def all_have_stopped():
        short.update(
            {unit: unit.distance_to(goals[unit]) for unit in units if unit not in short and unit.idle}
        )
        return len(short) == len(units)

    game.run_until(all_have_stopped, within=120)
    for unit, distance in short.items():
        # Another unit may have parked on its goal.
        assert distance < unit.radius + 3, f"{unit} stopped {distance:.1f} m short of {goals[unit]}"


def test_a_world_restored_in_a_jam_goes_on_bit_for_bit_with_empty_caches(playtest):
    game = playtest(rows=wall_with_gap((70, 40), 34, 4))
    west = game.spawn_many("buggy", ranks(16, 20, 200, 16, 0.6)) + game.spawn_many(
        "walker", ranks(8, 20, 4, 4, 3)
    )
    east = game.spawn_many("tank", ranks(42, 20, 80, 10, 1.0))
    game.move(west, (60, 8))
    game.move(east, (10, 30))
    for ticks in (2, 60, 7):
        game.step(ticks)
        game.spawn("wall", at=(38.5, 5.5 + ticks % 30))
        twin = World(game.world.scenario)
        twin.restore(game.world.arrays())
        for _ in range(40):
            game.step()
            advance(twin)
            assert twin.state_hash() == game.state_hash()


def test_ground_that_was_patched_equals_ground_that_is_measured_afresh(playtest):
    random = np.random.default_rng(0)
    game = playtest(rows=["." * 60] * 47 + ["#...." * 12] * 3)
    for kind in WIDTHS:
        game.spawn(kind, at=(30, 25))
    buildings = []
    for _ in range(40):
        if buildings and random.random() < 0.4:
            game.remove(buildings.pop(random.integers(len(buildings))))
        else:
            buildings.append(
                game.spawn(str(random.choice(["wall", "depot", "hq"])), random.uniform((3, 6), (57, 47)))
            )
        (fresh := Navigation(game.world)).update(game.world)
        patched = true_grid(game.world)
        assert np.array_equal(patched.blocked, fresh.grid_of(0).blocked)
        assert np.array_equal(patched.clearance, clearance_of(patched.blocked))
        for width in WIDTHS.values():
            centres = np.argwhere(np.ones((60, 50))) + width / 2
            one, other = (
                regions_at(it.lattices(width), centres, width) for it in (patched, fresh.grid_of(0))
            )
            assert np.array_equal(one, other)


def test_a_straight_drive_is_allowed_just_when_a_sampled_one_touches_nothing():
    random = np.random.default_rng(0)
    blocked = scattered_rocks(random, (40, 40), 8)
    room, cells = clearance_of(blocked), np.argwhere(np.pad(blocked, 1, constant_values=True))[:, ::-1] - 0.5
    verdicts = []
    for start, end, radius in zip(
        *random.uniform(0, 40, (2, 300, 2)), random.uniform(0.2, 1.5, 300), strict=True
    ):
        outside = np.maximum(np.abs(np.linspace(start, end, 300)[:, None] - cells) - 0.5, 0)
        clearance = np.sqrt((outside**2).sum(axis=2).min())
        if abs(clearance - radius) > 0.03:
            verdicts.append(can_drive(room, *start, *end, radius))
            assert verdicts[-1] == (clearance > radius)
    assert 30 < sum(verdicts) < 270


def test_driving_distances_match_a_plain_dijkstra():
    blocked = scattered_rocks(np.random.default_rng(3), (40, 30), 25)
    blocked[15, 20] = False
    free, expected, queue = np.pad(~blocked, 1), np.full((32, 42), np.inf), [(0.0, 16, 21)]
    while queue:
        cost, y, x = heapq.heappop(queue)
        if cost < expected[y, x]:
            expected[y, x] = cost
            for north, east in np.argwhere(np.ones((3, 3))) - 1:
                if free[y + north, x + east] and free[y, x + east] and free[y + north, x]:
                    heapq.heappush(queue, (cost + math.hypot(east, north), y + north, x + east))
    assert np.isfinite(expected).sum() > 400
    assert driving_distances(blocked, 0.4, (20.5, 15.5)) == pytest.approx(expected[1:-1, 1:-1], rel=0.011)


@pytest.mark.parametrize("radius", [0.4, 0.6, 1.2])
def test_a_mirrored_map_has_mirrored_reach(radius):
    blocked = scattered_rocks(np.random.default_rng(4), (40, 30), 12)
    blocked[8:21, 14:27], blocked[12:17, 18:23] = False, True
    turned = blocked[::-1, ::-1]
    assert np.array_equal(passable(blocked, radius), passable(turned, radius)[::-1, ::-1])
    for x, y in ((20.5, 14.5), (16.5, 10.5)):
        there = driving_distances(turned, radius, (40 - x, 30 - y))[::-1, ::-1]
        assert np.array_equal(driving_distances(blocked, radius, (x, y)), there)


@pytest.mark.parametrize("width", [1, 2, 3, 8])
def test_a_region_is_all_that_a_flood_reaches(width):
    random = np.random.default_rng(width)
    blocked = scattered_rocks(random, (61, 45), 40 // width) | (random.random((45, 61)) < 0.3 / width**3)
    lattices = NavGrid(blocked, clearance_of(blocked), width).lattices(width)
    reached = open_ground(random, blocked, width)
    region = regions_at(lattices, reached[:1], width)[0]
    centres = np.argwhere(free_squares(blocked, width).T).copy() + width / 2
    assert np.array_equal(centres[regions_at(lattices, centres, width) == region], reached)
    assert lattices.patches["area"][width, region] == len(reached)


def test_clearance_is_the_kings_moves_to_the_nearest_obstacle():
    blocked = scattered_rocks(np.random.default_rng(1), (67, 53), 6)
    obstacles, cells = np.argwhere(np.pad(blocked, 1, constant_values=True)) - 1, np.argwhere(blocked | True)
    moves = abs(cells[:, None] - obstacles).max(axis=2).min(axis=1)
    assert np.array_equal(clearance_of(blocked).ravel(), np.minimum(moves, MAX_CLEARANCE))
