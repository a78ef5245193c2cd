"""The technology tree of a set of rules: what makes, needs and unlocks what, and the tiers."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress

from game.content.rules.effects import BecomeEffect, SpawnEffect
from game.content.rules.ruleset import Rules
from game.sim.state.stats import Stats
from game.ui.descriptions import rivals_of

MAX_TIER = 9
SECTIONS = ("Units", "Buildings", "Upgrades")


class TechTree:
    """The links between kinds and upgrades, by their names."""

    def __init__(self, rules: Rules, stats: Stats) -> None:
        self._rules = rules
        self.names = [name for name, kind in rules.kinds.items() if kind.category != "prop"]
        self.names += rules.upgrades
        self._makes: dict[str, list[str]] = defaultdict(list)
        self._yields: dict[str, list[str]] = defaultdict(list)
        """What a kind spawns or turns into."""
        self._makers: dict[str, list[str]] = defaultdict(list)
        self._sources: dict[str, list[str]] = defaultdict(list)
        self._needs = {name: list(rules.product(name).requires) for name in self.names}
        for index, name in enumerate(rules.kinds):
            self._makes[name] += compress(rules.kinds, stats.makes[index])
            self._makes[name] += compress(rules.upgrades, stats.researches[index])
            for product in self._makes[name]:
                self._makers[product].append(name)
        for name in rules.kinds:
            for product, needs in self._offspring(name):
                self._yields[name].append(product)
                self._sources[product].append(name)
                if not self._makers[product] and product in self._needs:
                    self._needs[product] += needs
        self.tiers = self._find_tiers()

    def faction_of(self, name: str) -> str | None:
        """Its own, or else the one that all of its makers have."""
        makers = {self._rules.kinds[maker].faction for maker in self._makers[name]}
        return self._rules.product(name).faction or (makers.pop() if len(makers) == 1 else None)

    def section_of(self, name: str) -> str:
        kind = self._rules.kinds.get(name)
        return SECTIONS[2 if kind is None else 0 if kind.mobile else 1]

    def links(self, name: str) -> dict[str, list[str]]:
        """Its neighbours in the tree, under their headings."""
        rules, upgrade = self._rules, self._rules.upgrades.get(name)
        family = rules.lineages.get(name, {name})
        gains = [other for other, each in rules.upgrades.items() if not upgrade and rules.gains(name, each)]
        links = {
            "Researched at" if upgrade else "Made by": self._makers[name],
            "Comes from": self._sources[name],
            "Needs": self._needs[name],
            "Shuts out": rivals_of(name, rules) if upgrade else [],
            "Makes": self._makes[name],
            "Gives rise to": self._yields[name],
            "Unlocks": [other for other, needs in self._needs.items() if other != name and family & {*needs}],
            "Improves": [kind for kind in rules.kinds if upgrade and rules.gains(kind, upgrade)],
            "Improved by": gains,
        }
        faction = self.faction_of(name)

        def belongs(other: str) -> bool:
            return other in self._needs and (faction is None or self.faction_of(other) in (faction, None))

        kept = {heading: list(dict.fromkeys(filter(belongs, names))) for heading, names in links.items()}
        return {heading: names for heading, names in kept.items() if names}

    def _offspring(self, name: str) -> Iterator[tuple[str, list[str]]]:
        """The kinds that its weapons and abilities bring about, each with what that takes."""
        rules = self._rules
        abilities = [rules.abilities[each] for each in rules.ability_slots[name]]
        causes = [(each.effects, each.requires) for each in abilities]
        for effects, needs in causes + [(each.effects, []) for each in rules.kinds[name].arsenal]:
            for effect in effects:
                if isinstance(effect, BecomeEffect | SpawnEffect):
                    yield effect.become if isinstance(effect, BecomeEffect) else effect.spawn, needs

    def _find_tiers(self) -> dict[str, int]:
        """A building that unlocks more is a tier above what it needs. All else is as high as its needs."""
        tiers: dict[str, int] = defaultdict(lambda: 1)
        keys = {need for needs in self._needs.values() for need in needs if need in self._rules.kinds}
        for _ in range(2 * MAX_TIER):
            for name, needs in self._needs.items():
                origin = min((tiers[each] for each in self._makers[name] or self._sources[name]), default=1)
                needed = max((tiers[each] + (name in keys) for each in needs), default=1)
                tiers[name] = min(max(origin, needed), MAX_TIER)
        return tiers
