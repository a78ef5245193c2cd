"""A tick against RVO2, and a move order against fast marching."""

import numpy as np
import pyrvo
import skfmm

from game.testing import Playtest
from tests.benchmarks.armies import BOTH_FACTIONS, VEHICLES, battle, facing_blocks
from tests.benchmarks.timing import compare, once, side_by_side


def crowd(count):
    west, east, _ = facing_blocks(count)
    peer = pyrvo.RVOSimulator()
    peer.set_time_step(0.05)
    peer.set_agent_defaults(3.0, 10, 1.5, 1.5, 0.5, 4.0)
    for points, speed in ((west, 4.0), (east, -4.0)):
        for point in points.tolist():
            peer.set_agent_pref_velocity(peer.add_agent(tuple(point)), (speed, 0.0))
    return peer


def ticks():
    rows = [
        (count, VEHICLES, target)
        for count, target in ((200, 0.25), (1000, 0.15), (5000, 0.15), (10_000, 0.15))
    ]
    for count, armies, target in (*rows, (10_000, BOTH_FACTIONS, 0.5)):
        game, peer = battle(count, armies, fog=True), crowd(count)
        ours, theirs = side_by_side(game.step, peer.do_step, repeats=300, warm_up=40)
        assert game.events("damaged", since=game.tick - 20), "the armies must be fighting"
        compare(
            f"Tick, {count:,} {'vehicles' if armies is VEHICLES else 'of both factions'} fighting",
            ours,
            "RVO2 step",
            theirs,
            target,
        )


def strewn_rock(side, seed):
    """South row first."""
    random, rock = np.random.default_rng(seed), np.zeros((side, side), bool)
    for x, y, width, height in random.integers(
        (12, 12, 2, 2), (side - 40, side - 40, 26, 26), (side**2 // 900, 4)
    ):
        rock[y : y + height, x : x + width] = True
    return rock


def rows_of(rock):
    return ["".join(row) for row in np.where(rock, "#", ".")[::-1]]


def cross_the_map(seed):
    """A new game each time, so that no field is ever reused."""
    rock = strewn_rock(512, seed)
    game = Playtest(rows=rows_of(rock))
    buggy = game.spawn("buggy", (3.5, 3.5))
    game.step()
    front = np.ma.MaskedArray(np.ones(rock.shape), rock)
    front[508, 508] = 0
    ours = once(lambda: (game.move(buggy, (508.5, 508.5)), game.step()))
    assert buggy.distance_to((3.5, 3.5)) > 0 or buggy.facing, "the order must have taken effect"
    return ours, once(lambda: skfmm.distance(front, order=1))


def routes():
    ours, theirs = np.array([cross_the_map(seed) for seed in range(21)])[1:].T
    compare("Move order across 512 x 512, with its tick", ours, "`skfmm.distance`", theirs, 0.25)
