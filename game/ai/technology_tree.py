"""What a player can make now, and in the end, with the buildings and upgrades that they have."""

from dataclasses import dataclass

import numpy as np

from game.content.rules.ruleset import Rules
from game.geometry.arrays import Mask
from game.sim.state.stats import stats_for
from game.sim.technology import attainable, makeable, researchable, usable_abilities

MAX_CACHED = 256


@dataclass(frozen=True)
class Moult:
    """An ability by which one kind turns itself into another that is worth more."""

    source: int
    ability: str
    slot: int
    result: int
    cost: int


@dataclass(frozen=True)
class Options:
    makeable: Mask
    """The kinds for which it has the maker and all that they require."""
    moults: dict[int, Moult]
    """Those that it may order, by their result."""
    upgrades: list[str]
    """Those that it lacks, and has all that they require."""
    attainable: Mask
    """The kinds that it could come to have."""


class TechnologyTree:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._stats = rules, stats_for(rules)
        self._options: dict[tuple[bytes, frozenset[str], frozenset[str]], Options] = {}
        self.moults = self._find_moults()
        self._matters = self._stats.building | self._stats.builds

    def options(self, owned: Mask, upgrades: frozenset[str], forbidden: frozenset[str]) -> Options:
        """`forbidden` names what a mission's triggers keep from the player."""
        owned = owned & self._matters
        key = owned.tobytes(), upgrades, forbidden
        if key not in self._options:
            if len(self._options) >= MAX_CACHED:
                self._options.clear()
            self._options[key] = self._work_out(owned, upgrades, forbidden)
        return self._options[key]

    def _work_out(self, owned: Mask, upgrades: frozenset[str], forbidden: frozenset[str]) -> Options:
        rules, had = self._rules, np.flatnonzero(owned)
        allowed = np.array([name not in forbidden for name in rules.names])
        return Options(
            makeable=makeable(rules, had, upgrades) & allowed,
            moults={
                each.result: each
                for each in self.moults
                if each.ability in set(usable_abilities(rules, each.source, had, upgrades)) - forbidden
            },
            upgrades=[name for name in researchable(rules, had, upgrades) if name not in forbidden],
            attainable=attainable(rules, owned)[0] & allowed,
        )

    def _find_moults(self) -> list[Moult]:
        rules, stats, found = self._rules, self._stats, list[Moult]()
        for source, names in enumerate(stats.abilities):
            for slot, name in enumerate(names):
                ability = rules.abilities[name]
                if ability.use == "self" and ability.user_becomes:
                    result = rules.index(ability.user_becomes)
                    if ability.cost or stats.worth[result] > stats.worth[source]:
                        found.append(Moult(source, name, slot, result, ability.cost))
        return found
