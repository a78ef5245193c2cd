"""Where a group ends up."""

from itertools import combinations

import numpy as np
import pytest

from game.sim.movement.agents import ELBOW_ROOM
from tests.movement.maps import come_to_rest, distances, nearest_neighbours, places, ranks, wall_with_gap


def crossings(starts, ends):
    def turn(a, b, c):
        return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])

    return sum(
        turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
        for (a, b), (c, d) in combinations(zip(starts, ends, strict=True), 2)
    )


@pytest.mark.parametrize("count", [2, 7, 30, 120])
def test_a_group_arrives_compact_without_detours_and_a_repeated_order_moves_nobody(playtest, count):
    game = playtest(size=(80, 60))
    starts = ranks(5, 25, count, int(count**0.5), 2) + np.random.default_rng(0).uniform(-0.3, 0.3, (count, 2))
    tanks = game.spawn_many("tank", starts)
    game.move(tanks, (60, 35))
    seconds = come_to_rest(game, tanks, 30)
    ends = places(game, tanks)
    assert seconds < np.hypot(*(ends - starts).T).max() / tanks[0].speed + 1.5
    assert np.hypot(*(ends.mean(axis=0) - (60, 35))) < 0.2
    assert distances(game, tanks, (60, 35)).max() < 1.8 * 0.6 * count**0.5
    assert nearest_neighbours(ends).min() > 1.2
    for axis in range(2):
        assert count < 30 or np.corrcoef(starts[:, axis], ends[:, axis])[0, 1] > 0.8

    game.move(tanks, (60, 35))
    come_to_rest(game, tanks, 5)
    assert np.abs(places(game, tanks) - ends).max() < 0.1


def test_a_formation_beside_a_wall_stays_on_the_side_of_its_goal(playtest):
    game = playtest(rows=wall_with_gap((50, 60), 30, 4, thickness=1))
    tanks = game.spawn_many("tank", ranks(5, 12, 40, 6, 1.6))
    game.move(tanks, (29, 10))
    come_to_rest(game, tanks, 20)
    assert places(game, tanks)[:, 0].max() < 30
    assert distances(game, tanks, (29, 10)).max() < 10


def test_those_that_can_reach_the_goal_do_although_the_rest_cannot(playtest):
    game = playtest(rows=wall_with_gap((50, 21), 25, 1))
    buggies, tanks = (
        game.spawn_many("buggy", ranks(10, 10, 3, 3, 2)),
        game.spawn_many("tank", ranks(4, 10, 6, 3, 2)),
    )
    game.move(buggies + tanks, (44, 4))
    come_to_rest(game, buggies + tanks, 20)
    assert distances(game, buggies, (44, 4)).max() < 2
    assert distances(game, tanks, (24, 4)).max() < 5


def test_a_drawn_line_is_filled_evenly_without_crossing(playtest):
    game = playtest(size=(50, 40))
    starts = np.random.default_rng(2).permutation(ranks(5, 20, 9, 9, 2))
    tanks = game.spawn_many("tank", starts)
    game.move(tanks, (40, 32), line=[(40, 32), (40, 20), (40, 8)])
    come_to_rest(game, tanks, 20)
    ends = places(game, tanks)
    assert ends[ends[:, 1].argsort()] == pytest.approx(ranks(40, 20, 9, 9, 3), abs=0.05)
    assert crossings(starts, ends) == 0


def test_a_line_too_short_for_the_group_gets_more_ranks_behind_it(playtest):
    game = playtest(size=(50, 40))
    tanks = game.spawn_many("tank", ranks(5, 20, 24, 4, 2))
    game.move(tanks, (40, 14), line=[(40, 14), (40, 26)])
    come_to_rest(game, tanks, 20)
    ends = places(game, tanks)
    assert nearest_neighbours(ends).min() > 1.2
    assert (ends.min(axis=0), ends.max(axis=0)) == (
        pytest.approx((40 - 2 * (1.2 + ELBOW_ROOM), 14), abs=0.1),
        pytest.approx((40, 26), abs=0.1),
    )
