"""Runs each benchmark beside its peer: `uv run --group bench python -m tests.benchmarks [NAME...]`."""

import argparse
import importlib
import os
import platform

from tests.benchmarks.timing import heading

AGAINST_PEERS = {
    "ticks": "simulation",
    "routes": "routes",
    "separate_orders": "routes",
    "matches": "matches",
    "triggers": "missions",
    "picks": "graphics",
    "crowd_frames": "graphics",
    "actor_frames": "graphics",
    "animated_frames": "graphics",
    "skirmish_frames": "graphics",
    "presets": "graphics",
    "first_start": "command_line",
    "start_up": "command_line",
    "drills": "learning",
}
ALONE = {"features": "wide", "commands": "command_line", "memory": "memory"}
AGAINST_TARGETS = {"network": "network", "hitches": "matches"}
AGAINST_LIMITS = {"hitches": "hitches"}
ALL = AGAINST_PEERS | ALONE | AGAINST_LIMITS | AGAINST_TARGETS

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(ALL))
    names = parser.parse_args().names or [*ALL]
    if unknown := set(names) - {*ALL}:
        parser.error(f"there is no benchmark called {unknown.pop()}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for group, columns in (
        (AGAINST_PEERS, ("Work", "Median ms (99th percentile)", "Peer", "Its ms", "Ratio", "Target")),
        (ALONE, ("Work", "Usual", "Large")),
        (AGAINST_LIMITS, ("Work", "Median ms of the next 40 ticks", "The worst", "Limit")),
        (AGAINST_TARGETS, ("Work", "Mean", "Worst second, or 99th percentile", "Target")),
    ):
        if chosen := [name for name in group if name in names]:
            heading(*columns)
        for name in chosen:
            getattr(importlib.import_module(f"tests.benchmarks.{group[name]}"), name)()
