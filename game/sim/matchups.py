"""What beats what at equal cost, estimated from the rules' numbers alone. `isofront duel` plays it out."""

from functools import lru_cache

import numpy as np

from game.geometry.arrays import Floats
from game.geometry.exact import exp, log
from game.sim.state.stats import Stats

RANK_GAP = 0.6
"""Metres between the units of a group."""
SPLASH_GAIN = 0.8
"""The extra victims of a blast that reaches just as far as the target's neighbours."""
MAX_EDGE = 1.0
MIN_PRICE = 10
HELPLESS = 1e-6


@lru_cache(maxsize=2)
def edges(stats: Stats) -> Floats:
    """Indexed [own, foe]: the log of how many credits' worth of `foe` one credit's worth of `own` matches.

    It is 0 where neither can harm the other, and `MAX_EDGE` where only `own` can.
    """
    price = np.maximum(stats.worth, MIN_PRICE)
    rates, ranges = fire_against(stats)
    numbers, endurance = price / price[:, None], stats.health + stats.shield
    # The longer range thins the other group while that closes in.
    free_seconds = np.maximum(ranges - ranges.T, 0) / np.maximum(stats.speed, 0.2)
    thinning = np.minimum(rates * free_seconds * numbers / endurance, 3)
    # By Lanchester's square law, a group fights with damage rate times health times its size squared.
    power = rates * endurance[:, None] * exp(2 * thinning) * numbers
    power = np.where(rates > 0, power, HELPLESS)
    return np.asarray(np.clip(log(power / power.T) / 2, -MAX_EDGE, MAX_EDGE))


def fire_against(stats: Stats) -> tuple[Floats, Floats]:
    """Indexed [own, foe]: the damage a second, and the range from which it begins."""
    rates, ranges = np.zeros((2, len(stats.records), len(stats.records)))
    for kind in np.flatnonzero(stats.armed).tolist():
        for payload in range(stats.first_payload[kind], stats.first_payload[kind] + stats.weapons[kind]):
            weapon, multiples = stats.payloads[payload], stats.multiples[payload]
            rate = weapon["damage"] * multiples / weapon["seconds"]
            if weapon["radius"]:
                spread = (weapon["radius"] + stats.radius) / (2 * stats.radius + RANK_GAP)
                rate *= 1 + SPLASH_GAIN * spread * spread
            if weapon["min_range"]:
                rate /= 1 + (stats.speed > 1.5 * stats.speed[kind])
            rates[kind] += rate
            ranges[kind] = np.maximum(ranges[kind], weapon["range"] * (multiples > 0))
    return rates, ranges
