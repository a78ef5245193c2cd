"""What beats what at equal cost, estimated from the rules' numbers alone. `isofront duel` plays it out."""

from functools import lru_cache

import numpy as np

from game.geometry.arrays import Floats, Record
from game.geometry.exact import exp, log
from game.sim.state.payloads import EffectType
from game.sim.state.stats import Stats

MAX_EDGE = 1.0
MIN_PRICE = 10
HELPLESS = 1e-6

# These were fitted to the stock kinds' duels.
GROUP = 12
"""The size of a group, for a kind of the usual price."""
RANK_GAP = 0.7
"""Metres between the units of a group."""
SPLASH_GAIN = 2.0
"""The extra victims of a blast that reaches well past the target's neighbours."""
FIRST_STRIKE = 1.4
"""The weight of the losses that a group takes while it closes in."""
CROWDING = 0.34
"""How much the many, with short ranges, stand in one another's way."""
MENDING_SECONDS = 4.0
"""For how long regeneration helps a unit under fire."""
SMOTHERING = 0.15
"""The share of its fire that a weapon loses against those that get inside its minimum range."""
LINGERING = 0.2
"""The share of a status's harm that comes before its victim would have died anyway."""
BOMB_SECONDS = 7.5
"""The time over which the one blow of a unit that destroys itself is spread."""


@lru_cache(maxsize=2)
def edges(stats: Stats) -> Floats:
    """Indexed [own, foe]: the log of how many credits' worth of `foe` one credit's worth of `own` matches.

    It is 0 where neither can harm the other, and `MAX_EDGE` where only `own` can.
    """
    price = np.maximum(stats.worth, MIN_PRICE)
    rates, ranges = fire_against(stats)
    numbers, endurance = (
        price / price[:, None],
        stats.health + stats.shield + MENDING_SECONDS * stats.regeneration.clip(0),
    )
    # The longer range thins the other group while that closes in.
    free_seconds = np.maximum(ranges - ranges.T, 0) / np.maximum(stats.speed, 0.2)
    thinning = np.minimum(rates * free_seconds * numbers / endurance, 3)
    # Only those whose range reaches past the ranks in front of them can join in.
    counts = np.maximum(GROUP * np.median(price[stats.armed] if stats.armed.any() else 1) / price, 1)
    engaged = 1 / (1 + CROWDING * (counts * stats.radius)[:, None] / (ranges + stats.radius + 2))
    # A few large units keep all their guns until they die.
    engaged *= 1 + 1 / counts[:, None]
    # By Lanchester's square law, a group fights with damage rate times health times its size squared.
    power = rates * engaged * endurance[:, None] * exp(FIRST_STRIKE * thinning) * numbers
    power = np.where(rates > 0, power, HELPLESS)
    return np.asarray(np.clip(log(power / power.T) / 2, -MAX_EDGE, MAX_EDGE))


@lru_cache(maxsize=2)
def fire_against(stats: Stats) -> tuple[Floats, Floats]:
    """Indexed [own, foe]: the damage a second, and the range from which it begins."""
    rates, ranges = np.zeros((2, len(stats.records), len(stats.records)))
    for kind in np.flatnonzero(stats.armed).tolist():
        for payload in range(stats.first_payload[kind], stats.first_payload[kind] + stats.weapons[kind]):
            weapon, multiples = stats.payloads[payload], stats.multiples[payload]
            rates[kind] += _rate(stats, kind, weapon, multiples)
            ranges[kind] = np.maximum(ranges[kind], weapon["range"] * (multiples > 0))
    return rates, ranges


def _rate(stats: Stats, kind: int, weapon: Record, multiples: Floats) -> Floats:
    """One weapon's useful damage a second, against a group of each kind."""
    damage, seconds = weapon["damage"] * multiples, weapon["seconds"]
    for effect in stats.effects[weapon["first_effect"] : weapon["end_effect"]]:
        if effect["type"] == EffectType.DAMAGE and effect["on_user"]:
            seconds = max(seconds, BOMB_SECONDS * min(effect["amount"] / stats.health[kind], 1))
        elif effect["type"] == EffectType.DAMAGE:
            damage = damage + effect["amount"] * (multiples > 0)
        elif effect["type"] == EffectType.STATUS and not effect["on_user"]:
            burning = max(-stats.statuses[effect["index"]]["health_per_second"], 0)
            damage = damage + LINGERING * burning * seconds * (multiples > 0)
    rate = np.minimum(damage, stats.health + stats.shield) / seconds
    if weapon["radius"]:
        spread = (weapon["radius"] + stats.radius) / (2 * stats.radius + RANK_GAP)
        rate *= 1 + SPLASH_GAIN * spread * spread * np.minimum(
            weapon["radius"] / (stats.radius + RANK_GAP), 1
        )
    if weapon["min_range"]:
        rate *= 1 - SMOTHERING * ((stats.range < weapon["min_range"]) & (stats.speed > stats.speed[kind]))
    return np.asarray(rate)
