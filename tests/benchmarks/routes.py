"""A move order against fast marching, and hundreds of them against the last release."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import skfmm

from game.testing import Playtest
from tests.benchmarks.levels import rows_of, strewn_rock
from tests.benchmarks.release import RELEASE, output_of, release_folder
from tests.benchmarks.timing import compare

UNTIL_UNDER_WAY = """
import sys
import numpy as np
from game.testing import Playtest
rows, (starts, goals) = open(sys.argv[1]).read().split(), np.load(sys.argv[2])
game = Playtest(rows=rows)
units = game.spawn_many("buggy", starts)
for unit, goal in zip(units, goals):
    game.move(unit, goal)
while not all(unit.facing or unit.distance_to(start) for unit, start in zip(units, starts)):
    game.step()
print(game.tick * 50)
"""


def cpu_time(work):
    """Milliseconds, page faults included. One run can't be judged by the clock on a shared machine."""
    start = time.thread_time()
    work()
    return (time.thread_time() - start) * 1000


def cross_the_map(seed):
    """A new game each time, so that no field is ever reused."""
    rock = strewn_rock(512, seed)
    game = Playtest(rows=rows_of(rock))
    buggy = game.spawn("buggy", (3.5, 3.5))
    game.step()
    front = np.ma.MaskedArray(np.ones(rock.shape), rock)
    front[508, 508] = 0
    ours = cpu_time(lambda: (game.move(buggy, (508.5, 508.5)), game.step()))
    assert buggy.distance_to((3.5, 3.5)) > 0 or buggy.facing, "the order must have taken effect"
    return ours, cpu_time(lambda: skfmm.distance(front, order=1))


def routes():
    ours, theirs = np.array([cross_the_map(seed) for seed in range(21)])[1:].T
    compare("Move order across 512 x 512, with its tick", ours, "`skfmm.distance`", theirs, 0.05)
    worst = (ours / theirs).argmax()
    compare("The worst of those 20 runs", ours[[worst]], "`skfmm.distance`", theirs[[worst]], 0.05)


def separate_orders():
    """In game time, which is the same on any machine. A unit is under way once it has turned or moved."""
    for side, count in ((1024, 200), (1024, 500), (2048, 200), (2048, 500)):
        rock = strewn_rock(side, seed=5)
        free = np.argwhere(~rock[2::4, 2::4])[:, ::-1] * 4 + 2.5
        with TemporaryDirectory() as name:
            rows, ends = Path(name) / "rows.txt", Path(name) / "ends.npy"
            rows.write_text("\n".join(rows_of(rock)))
            np.save(ends, np.random.default_rng(side).choice(free, (2, count), replace=False))
            ours = float(output_of(UNTIL_UNDER_WAY, rows, ends))
            theirs = float(output_of(UNTIL_UNDER_WAY, rows, ends, folder=release_folder()))
        work = f"Game time until {count} separate orders on a rocky {side:,} map are all under way"
        compare(work, [ours], RELEASE, [theirs], 0.25)
