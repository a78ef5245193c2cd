"""What each kind is for, and what beats what, worked out from the rules' numbers alone."""

import numpy as np

from game.content.rules.kinds import Kind
from game.content.rules.ruleset import Rules
from game.geometry.exact import exp, log
from game.sim.state.stats import stats_for

RANK_GAP = 0.6
"""Metres between the units of a group."""
SPLASH_GAIN = 0.8
"""The extra victims of a blast that reaches just as far as the target's neighbours."""
MAX_EDGE = 1.0


class KindAnalysis:
    """Every array is indexed by kind."""

    def __init__(self, rules: Rules) -> None:
        kinds, stats = list(rules.kinds.values()), stats_for(rules)
        self.names = rules.names
        self.miner = stats.gathers & (stats.speed > 0)
        self.fighter = stats.fights
        self.turret = stats.building & stats.armed
        self.wall = stats.building & stats.in_lines & ~stats.armed
        self.drop_off = stats.building & stats.drop_off
        self.supplier = stats.building & (stats.supply_given > 0)
        self.factory = np.asarray(stats.makes[:, self.fighter].any(axis=1))

        required = {name for kind in kinds if kind.built_at for name in kind.requires}
        unlocking = np.isin(self.names, list(required))
        for upgrade in rules.upgrades.values():
            unlocking |= np.isin(self.names, [upgrade.built_at, *upgrade.requires])
        self.laboratory = stats.building & (unlocking | self.factory)
        """The buildings of which one is needed in order to make everything."""

        self.price = np.maximum(stats.cost, 10)
        self.size = np.maximum(stats.supply, 1)
        """What it adds to a wave."""
        self.worth = np.where(self.fighter | self.turret, self.price, 0)
        """What it brings to a fight."""
        armed = np.flatnonzero(self.fighter | self.turret)
        power = np.ones((len(kinds), len(kinds)))
        for own in armed:
            for foe in armed:
                power[own, foe] = _power(kinds[own], kinds[foe], self.price[foe] / self.price[own])
        self.edge = np.clip(log(power / power.T) / 2, -MAX_EDGE, MAX_EDGE)
        """[own, foe]: the log of how many credits' worth of `foe` one credit's worth of `own` matches."""


def _power(own: Kind, foe: Kind, price_ratio: float) -> float:
    """By Lanchester's square law, a group fights with damage rate times health times its size squared."""
    weapon, answer = own.weapon, foe.weapon
    assert weapon and answer
    rate = weapon.damage * max(weapon.versus.get(foe.armour, 1), 0.01) / weapon.reload
    if weapon.splash:
        spread = (weapon.splash + foe.extent) / (2 * foe.extent + RANK_GAP)
        rate *= 1 + SPLASH_GAIN * spread * spread
    if weapon.min_range and foe.speed > 1.5 * own.speed:
        rate /= 2
    # The longer range thins the other group while that closes in.
    free_seconds = max(weapon.range - answer.range, 0) / max(foe.speed, 0.2)
    thinning = min(rate * free_seconds * price_ratio / foe.health, 3)
    return rate * own.health * float(exp(2 * thinning)) * price_ratio
