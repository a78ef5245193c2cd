"""A move order against fast marching."""

import numpy as np
import skfmm

from game.testing import Playtest
from tests.benchmarks.levels import rows_of, strewn_rock
from tests.benchmarks.timing import compare, once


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
    compare("Move order across 512 x 512, with its tick", ours, "`skfmm.distance`", theirs, 0.05)
    worst = (ours / theirs).argmax()
    compare("The worst of those 20 runs", ours[[worst]], "`skfmm.distance`", theirs[[worst]], 0.05)
