"""Triggers that wait, against the last release."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests.benchmarks.release import RELEASE, output_of, release_folder
from tests.benchmarks.timing import compare

TICKS = """
import sys, time
from game.testing import Playtest
game, times = Playtest(sys.argv[1]), []
for _ in range(120):
    start = time.process_time()
    game.step()
    times.append((time.process_time() - start) * 1000)
assert not game.credits(1), "no trigger may fire"
print(times[20:])
"""


def waiting_triggers(count=600, units=1000):
    """No two ask about one region, and of each one's eight conditions only the last fails."""
    random, lines = np.random.default_rng(0), ["format = 1", "terrain.size = [200, 200]"]
    for at in range(units):
        place = [5 + at % 40 * 4.5, 5 + at // 40 * 7]
        kind, name = ("tank", "buggy")[at % 2], f'name = "u{at % 100}"'
        lines.append(f'[[entities]]\nkind = "{kind}"\nplayer = 1\nat = {place}\n{name}')
    for at in range(count):
        place, size = random.integers(30, 160, 2).tolist(), random.integers(20, 60, 2).tolist()
        conditions = [
            f'entered = "r{at}"',
            f'entered = "r{at}", kind = "buggy"',
            f'count = "units", region = "r{at}", at_most = {900 + at}',
            f'count = "buildings", region = "r{at}", at_most = 0',
            f'count = "all", name = "u{at % 100}"',
            f'count = "units", player = 2, region = "r{at}", at_most = 0',
            f'count = "units", kind = "tank", at_least = {1 + at % 400}',
            f'entered = "r{at}", kind = "tank", at_least = {500 + at}',
        ]
        when = ", ".join(f"{{ {each} }}" for each in conditions)
        lines.append(f'[[regions]]\nname = "r{at}"\nat = {place}\nsize = {size}')
        lines.append(f"[[triggers]]\nwhen = [{when}]\ndo = [{{ grant = 1 }}]")
    return "\n".join(lines)


def triggers():
    with TemporaryDirectory() as folder:
        level = Path(folder) / "waiting.toml"
        level.write_text(waiting_triggers())
        ours = json.loads(output_of(TICKS, level))
        theirs = json.loads(output_of(TICKS, level, folder=release_folder()))
    compare("Tick, 600 waiting triggers of 8 conditions, 1,000 units", ours, RELEASE, theirs, 0.05)
