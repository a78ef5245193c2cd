"""What each kind is for, and what beats what, worked out from the rules' numbers alone."""

from collections.abc import Callable

import numpy as np

from game.ai.effect_worth import Appraisal, appraise
from game.ai.technology_tree import TechnologyTree
from game.content.rules.ruleset import Rules
from game.geometry.arrays import Mask
from game.sim.matchups import MIN_PRICE, edges, fire_against
from game.sim.state.stats import stats_for


class KindAnalysis:
    """Every array is indexed by kind."""

    def __init__(self, rules: Rules) -> None:
        self._rules, self._stats, self.names = rules, stats_for(rules), rules.names
        self.tree = TechnologyTree(rules)
        self._price_kinds()
        self.appraisals = {name: appraise(rules, each, self.price) for name, each in rules.abilities.items()}
        self._sort_units()
        self._sort_buildings()
        stats = self._stats
        self.worth = np.where(stats.armed & ~self.miner, self.price, 0)
        """What it brings to a fight."""
        self.edge = edges(stats)
        """[own, enemy]: the log of how many credits' worth of `enemy` one credit's worth of `own` matches."""
        self.fire = fire_against(stats)[0]
        """[own, enemy]: the damage a second."""
        self.fires_moving = np.array(
            [all(it.fires_moving for it in each.arsenal) for each in rules.kinds.values()]
        )
        self.hits = stats.versus > 0
        """[own, enemy]."""
        self.upgraded = np.array(
            [[rules.gains(name, each) for name in self.names] for each in rules.upgrades.values()], bool
        )
        """[upgrade, kind]."""

    def _price_kinds(self) -> None:
        stats = self._stats
        self.price = np.maximum(stats.worth, MIN_PRICE)
        for moult in self.tree.moults:
            if not stats.worth[moult.result]:
                self.price[moult.result] = self.price[moult.source] + moult.cost
        sold = stats.fights & stats.makes.any(axis=0)
        shares = self.price[sold] / np.maximum(stats.supply[sold], 1)
        self.unit_price = float(np.median(shares)) if len(shares) else MIN_PRICE
        """What a point of supply in fighters usually costs. Sums of credits are judged by it."""
        self.size = self.price / self.unit_price
        """What it adds to a wave."""

    def _sort_units(self) -> None:
        stats = self._stats
        self.miner = stats.gathers & stats.drives
        self.fighter = stats.fights
        free = stats.army & stats.drives & ~stats.armed & ~stats.builds
        self.caster = free & self._with_ability(lambda each: each.useful_in_a_fight)
        self.detector = stats.army & stats.drives & stats.detects
        self.transport = stats.army & stats.drives & stats.carries
        self.escort = self.caster | (free & stats.detects) | (self.fighter & ~stats.hits_ground)
        """Goes with an army, but can't lead an attack on a base."""
        summoned = (stats.regeneration < 0) & (stats.worth == 0)
        self.soldier = (self.fighter | self.escort) & ~summoned

    def _sort_buildings(self) -> None:
        rules, stats = self._rules, self._stats
        self.turret = stats.building & stats.armed
        self.wall = stats.building & stats.in_lines & ~stats.armed
        self.drop_off = stats.building & stats.drop_off
        self.supplier = stats.building & (stats.supply_given > 0)
        self.breeds = stats.makes.copy()
        """[building, kind]: whether it trains that kind, or one that turns into it."""
        for moult in self.tree.moults:
            self.breeds[:, moult.result] |= stats.makes[:, moult.source]
        self.factory = stats.building & self.breeds[:, self.fighter].any(axis=1)

        needed = {name for kind in rules.kinds.values() if kind.built_at for name in kind.requires}
        needed |= {name for each in rules.abilities.values() for name in each.requires}
        needed |= {name for each in rules.upgrades.values() for name in (each.built_at, *each.requires)}
        unlocking = np.array([name in needed for name in self.names], bool)
        useful = self._with_ability(lambda each: each.ability.ordered or each.credits > 0)
        self.laboratory = stats.building & ~self.wall & (unlocking | self.factory | useful)
        """The buildings of which one is needed in order to make and do everything."""

    def _with_ability(self, wanted: Callable[[Appraisal], bool]) -> Mask:
        return np.array([any(wanted(self.appraisals[it]) for it in names) for names in self._stats.abilities])
