"""Whether memory stays flat in a long match. Linux only."""

import mmap
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from game.testing import Playtest

SECONDS_A_FRAME = 5


def resident_megabytes(minutes):
    """Every ten minutes of a match of eight that never ends, with one seat's view attached."""
    rules = {kind: {"health": 1e7} for kind in ("hq", "heart")} | {"crystal": {"amount": 1e6}}
    game = Playtest("high_table", bots=dict.fromkeys(range(1, 9), "normal"), rules=rules, window=(640, 360))
    sizes = []
    for _ in range(minutes // 10):
        for _ in range(600 // SECONDS_A_FRAME):
            game.run(SECONDS_A_FRAME)
            game.frame()
        sizes.append(int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20)
    assert not game.over
    return sizes


def memory(minutes=60):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        *earlier, last = (f"{each:.0f}" for each in pool.submit(resident_megabytes, minutes).result())
    print(f"| Memory in a match of eight, every ten minutes | {', '.join(earlier)} MB | {last} MB |")
