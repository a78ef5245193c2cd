"""Classifies kinds as army, builder, prop and so on, from the rules, so that new kinds need no code."""

import numpy as np

from game.content.rules.ruleset import Rules
from game.sim.state.stats import Stats


class Roles:
    """Masks that say, for each kind, whether it has a role."""

    def __init__(self, rules: Rules, stats: Stats) -> None:
        names = np.array([*rules.kinds, *rules.upgrades])
        self.products: list[list[str]] = [
            names[made].tolist() for made in np.hstack([stats.makes, stats.researches])
        ]
        """The kinds and upgrades that each kind makes."""
        self.mobile, self.building, self.resource = stats.mobile, stats.building, stats.resource
        self.armed, self.gatherer = stats.armed, stats.gathers
        self.prop = ~(stats.mobile | stats.building | stats.resource)
        self.army = stats.mobile & ~stats.gathers
        self.builder = stats.builds | (stats.mobile & (stats.repair_rate > 0))
        self.trainer = stats.building & stats.makes.any(axis=1)
        self.rank = np.select([self.army, self.mobile], [0, 1], 2)
        """A box takes only the lowest rank in it: the army, or else harvesters, or else buildings."""
