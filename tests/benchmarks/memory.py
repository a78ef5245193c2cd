"""Whether memory stays flat in a long match. Linux only."""

import mmap
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from game.content.files.sources import STOCK_ASSETS
from game.sim.state.world import TICKS_PER_SECOND
from game.testing import Playtest
from game.testing.window import Window

SECONDS_A_FRAME = 5


def resident_megabytes(minutes, every=10):
    """Of a match of eight that never ends, run by the screen that shows one seat's view."""
    rules = {kind: {"health": 1e7} for kind in ("hq", "heart")} | {"crystal": {"amount": 1e6}}
    match = Playtest("high_table", bots=dict.fromkeys(range(1, 9), "normal"), rules=rules).match
    match.after_tick.clear()  # The kit's log of events is no part of the game.
    window, sizes = Window.playing(match, (640, 360), STOCK_ASSETS), []
    for _ in range(minutes // every):
        for _ in range(60 * every // SECONDS_A_FRAME):
            for _ in range(4 * SECONDS_A_FRAME):
                window.shell.advance(0.25)
            window.frame()
        sizes.append(int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20)
    assert match.world.tick == minutes * 60 * TICKS_PER_SECOND
    return sizes


def memory(minutes=60):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        *earlier, last = (f"{each:.0f}" for each in pool.submit(resident_megabytes, minutes).result())
    print(f"| Memory in a match of eight, every ten minutes | {', '.join(earlier)} MB | {last} MB |")
