"""Measures, and prints the rows."""

import time

import numpy as np


def once(work):
    """Milliseconds."""
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def side_by_side(*works, repeats, warm_up=3):
    """Each one's times. They take turns, so that a busy moment slows them all alike."""
    return np.array([[once(work) for work in works] for _ in range(warm_up + repeats)])[warm_up:].T


def median(work, repeats=9):
    return np.median(side_by_side(work, repeats=repeats))


def compare(work, ours, peer, theirs, target):
    ratio = np.median(ours) / np.median(theirs)
    verdict = "met" if ratio <= target else "MISSED"
    print(
        f"| {work} | {figures(ours)} | {peer} | {figures(theirs)} | {ratio:.3g} | {target:g}, {verdict} |",
        flush=True,
    )


def figures(times):
    return "{:,g} ({:,g})".format(*(float(f"{each:.3g}") for each in np.percentile(times, (50, 99))))


def heading(*columns):
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)
