"""Kinds and upgrades that can never be made, because nothing provides what they need."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import compress

import numpy as np

from game.checks.layout import LevelLayout
from game.content.files.partial_parse import Fault
from game.content.files.toml_positions import KeyPath
from game.content.levels.trigger_actions import Become, SpawnGroup
from game.content.problems import Problem, quoted
from game.content.rules.ruleset import Rules
from game.sim.technology import attainable


def check_prerequisites(layout: LevelLayout) -> Iterator[Problem]:
    """First for all the players together, and then for each faction by itself."""
    rules, kinds = layout.rules, layout.rules.kinds
    given = {
        entity.name
        for entity in layout.entities
        if entity.player or kinds[entity.name].category == "building"
    }
    given |= {each.spawn for each in layout.level.actions if isinstance(each, SpawnGroup)}
    given |= {each.become for each in layout.level.actions if isinstance(each, Become)}
    # Vital kinds count as given, or a level without a base would fault every kind in the rules.
    bases = {name for name, kind in kinds.items() if kind.vital}.union(
        *(it.starts_with for it in rules.factions.values())
    )
    faults = list(TreeCheck(rules, given | bases, None).faults())
    for name, faction in rules.factions.items() if not faults else ():
        theirs = {each for each in given & kinds.keys() if kinds[each].faction in (None, name)}
        faults += TreeCheck(rules, {*theirs, *faction.starts_with}, name).faults()
    for path, cause, fix in [*faults, *_exclusive_needs(rules)]:
        document, place = rules.origin(path)
        if place[1] != path[1]:  # Its base is not at fault for a need that only this kind can't meet.
            document, place = rules.origin(path[:2])
        yield document.problem(place, cause, fix)


def _exclusive_needs(rules: Rules) -> Iterator[Fault]:
    """What needs two upgrades that exclude one another, by itself or through the upgrades that it needs."""
    upgrades = rules.upgrades

    def rivals(names: list[str]) -> tuple[str, str] | None:
        needed = dict.fromkeys(it for it in names if it in upgrades)
        waiting = list(needed)
        while waiting:
            more = [it for it in upgrades[waiting.pop()].requires if it in upgrades and it not in needed]
            needed |= dict.fromkeys(more)
            waiting += more
        return next(((a, b) for a in needed for b in upgrades[a].excludes if b in needed and b != a), None)

    for section in ("kinds", "upgrades", "abilities"):
        for name, product in getattr(rules, section).items():
            pair = rivals([name] if section == "upgrades" else product.requires)
            # A fault further down is reported there.
            if pair and not any(rivals([it]) for it in product.requires if it != name):
                both = " and ".join(map(quoted, pair))
                cause = f"it can never be had: that takes {both}, which exclude one another."
                yield (section, name, "requires"), cause, "Take one out of `requires` or `excludes`."


@dataclass
class TreeCheck:
    """What can come of the `given` kinds, and why not the rest: of one faction's, or of all."""

    rules: Rules
    given: set[str]
    faction: str | None

    def __post_init__(self) -> None:
        rules = self.rules
        owned = np.isin(rules.names, list(self.given))
        made, upgrades = attainable(rules, owned)
        self.had = {*compress(rules.names, made | owned), *upgrades}

    def faults(self) -> Iterator[Fault]:
        for name in (*self.rules.kinds, *self.rules.upgrades):
            product = self.rules.product(name)
            if self.faction in (None, product.faction):
                for path, needed in self._needs(name):
                    if fault := self._fault(name, needed, path[2] == "built_at"):
                        yield path, *fault

    def _fault(self, name: str, needed: str, maker: bool) -> tuple[str, str] | None:
        rules, providers = self.rules, self._providers(name, needed, maker)
        if needed in rules.kinds:
            wanted = "unit" if maker and name in rules.kinds and not rules.kinds[name].mobile else "building"
            if all(rules.kinds[each].category != wanted for each in self._providers(name, needed, False)):
                return (
                    f"{quoted(needed)} is a {rules.kinds[needed].category}, so nothing provides this.",
                    f"Name a {wanted}.",
                )
        # What a faction starts with need not be something that it can make more of.
        if self.had.intersection(providers) or (self.faction and name in self.given):
            return None
        ours = [
            it
            for it in providers
            if self.faction is None or rules.product(it).faction in (None, self.faction)
        ]
        if not ours:
            faction = self.faction or rules.product(name).faction or ""
            cause = f"the faction {quoted(faction)} can't make this: it has no {quoted(needed)}."
            starters = rules.factions[faction].starts_with if faction in rules.factions else {}
            if others := [
                it for it in self._providers(name, needed, False) if it in starters and it != needed
            ]:
                return cause, f"Give {quoted(others[0])} faction = {quoted(faction)}."
            key = "built_at" if maker else "requires"
            return cause, f"Change this one's `{key}`, or base one of the faction's kinds on that."
        if not any(rules.product(each).built_at for each in ours):
            who = f"{quoted(self.faction)} starts with none" if self.faction else "no player is given one"
            return (
                f"nothing provides {quoted(needed)}: it can't be built, and {who}.",
                "Give it a `built_at`, or place one in the level.",
            )
        if name in self._all_lacking(ours):
            return (
                f"nothing provides {quoted(needed)}: it needs {quoted(name)} first, in a circle.",
                "Take one of those prerequisites out.",
            )
        return None  # The fault lies further down, and is reported there.

    def _needs(self, name: str) -> list[tuple[KeyPath, str]]:
        """Its prerequisites, with the fields that name them; none if it can't be ordered."""
        product, section = self.rules.product(name), "kinds" if name in self.rules.kinds else "upgrades"
        required = [((section, name, "requires", index), each) for index, each in enumerate(product.requires)]
        return [((section, name, "built_at"), product.built_at), *required] if product.built_at else []

    def _providers(self, name: str, needed: str, maker: bool) -> list[str]:
        """What meets a need: the upgrade, or the kind and those based on it. A maker's faction must suit."""
        kinds, faction = self.rules.kinds, self.rules.product(name).faction if maker else None
        based = [each for each, lineage in self.rules.lineages.items() if needed in lineage]
        return (
            [it for it in based if not faction or kinds[it].faction in (None, faction)] if based else [needed]
        )

    def _all_lacking(self, waiting: list[str]) -> set[str]:
        """Those, and all that they lack, directly or not."""
        found = set(waiting)
        while waiting:
            name = waiting.pop()
            for path, needed in self._needs(name):
                if not self.had.intersection(
                    providers := self._providers(name, needed, path[2] == "built_at")
                ):
                    waiting += set(providers) - found
                    found.update(providers)
        return found
