"""What each kind is for, and what beats what, worked out from the rules' numbers alone."""

import numpy as np

from game.content.rules.ruleset import Rules
from game.sim.matchups import edges
from game.sim.state.stats import stats_for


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

        self.price = np.maximum(stats.worth, 10)
        self.size = np.maximum(stats.supply, 1)
        """What it adds to a wave."""
        self.worth = np.where(self.fighter | self.turret, self.price, 0)
        """What it brings to a fight."""
        self.edge = edges(stats)
        """[own, foe]: the log of how many credits' worth of `foe` one credit's worth of `own` matches."""
