"""Matches between computer players: their cost against the last release's, and their slowest ticks."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import tomlkit
from PIL import Image

from tests.benchmarks.release import RELEASE, ROOT, output_of, release_folder
from tests.benchmarks.timing import compare

SEEDS, SECONDS = (1, 2, 3), 480
SIDE, PLAYERS, HITCH_MS = 2048, 8, 25
TICKS = """
import sys, time
from pathlib import Path
from game.match.match import Match
from game.match.tournament import Tournament

def timed(match, step=Match.step):
    start = time.thread_time()
    step(match)
    times.append((time.thread_time() - start) * 1000)

def play(level, seed, seconds):
    Tournament(level, Path("assets").resolve(), seconds, {0: "hard"}).play(seed)

play("two_fords", 0, 150)
Match.step, times = timed, []
play(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
print(times)
"""
"""The first match loads the kernels."""


def tick_times(level, seed, seconds, folder=ROOT):
    return np.array(json.loads(output_of(TICKS, level, seed, seconds, folder=folder)))


def matches():
    """Each seed's two matches are timed until the shorter one ends."""
    costs = []
    for seed in SEEDS:
        both = [tick_times("two_fords", seed, SECONDS, folder) for folder in (ROOT, release_folder())]
        span = min(map(len, both))
        costs.append([20 * times[:span].mean() for times in both])
    ours, theirs = np.transpose(costs)
    compare("A second of `hard` against `hard` on `two_fords`", ours, RELEASE, theirs, 0.5)


def write_wide_level(folder):
    """Hills with cliffs, and eight bases in a ring, each with three fields of crystal."""
    y, x = np.mgrid[: SIDE + 1, : SIDE + 1]
    angles = np.arange(PLAYERS) * 2 * np.pi / PLAYERS
    starts = (SIDE / 2 + 0.3 * SIDE * np.column_stack([np.cos(angles), np.sin(angles)])).round() + 0.5
    heights = np.sin(x / 13) * np.cos(y / 17) > 0.8
    crystals = []
    for east, north in starts.tolist():
        heights &= np.hypot(x - east, y - north) > 70
        for dx, dy in ((-9, 0), (45, 10), (5, -50)):
            crystals += [[east + dx, north + dy + 2 * index - 7] for index in range(8)]
    Image.fromarray(heights.astype(np.uint16) * 65535).save(folder / "wide.png")
    level = {
        "format": 1,
        "fog": True,
        "victory": "hq",
        "terrain": {"size": [SIDE, SIDE], "heightmap": "wide.png", "max_height": 6},
        "players": [
            {"control": "hard", "credits": 400, "start": start, "faction": ("colony", "brood")[seat % 2]}
            for seat, start in enumerate(starts.tolist())
        ],
        "entities": [{"kind": "crystal", "at": at, "amount": 1500} for at in crystals],
    }
    (folder / "wide.toml").write_text(tomlkit.dumps(level))
    return folder / "wide.toml"


def hitches():
    with TemporaryDirectory() as folder:
        times = tick_times(write_wide_level(Path(folder)), SEEDS[0], SECONDS)
    limit = max(HITCH_MS, 5 * np.median(times))
    work = "A tick of eight `hard` players on a 2,048 map"
    verdict = "met" if times.max() <= limit else "MISSED"
    print(f"| {work} | {times.mean():.2f} ms | slowest {times.max():.0f} ms | {limit:.0f} ms, {verdict} |")
