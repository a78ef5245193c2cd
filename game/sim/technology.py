"""The technology tree: all that can come of some kinds, in however many steps."""

from itertools import compress

import numpy as np

from game.content.rules.abilities import Ability
from game.content.rules.effects import BecomeEffect, SpawnEffect
from game.content.rules.kinds import Weapon
from game.content.rules.ruleset import Rules
from game.geometry.arrays import Ints, Mask
from game.sim.state.stats import stats_for


def makeable(rules: Rules, had: Ints, upgrades: frozenset[str]) -> Mask:
    """The kinds for which the owner of some kinds and upgrades has a maker, and all that they require."""
    stats = stats_for(rules)
    kinds = np.asarray(stats.makes[had].any(axis=0))
    for kind in np.flatnonzero(kinds).tolist():
        kinds[kind] = not stats.unmet_requirements(rules.kind_at(kind), had, upgrades)
    return kinds


def researchable(rules: Rules, had: Ints, upgrades: frozenset[str]) -> list[str]:
    """The same for the upgrades that they lack."""
    stats = stats_for(rules)
    offered = np.asarray(stats.researches[had[stats.building[had]]].any(axis=0))
    return [
        name
        for name, upgrade in compress(rules.upgrades.items(), offered)
        if name not in upgrades and not stats.unmet_requirements(upgrade, had, upgrades)
    ]


def usable_abilities(rules: Rules, kind: int, had: Ints, upgrades: frozenset[str]) -> list[str]:
    """Those of one kind that are unlocked, and whose requirements are met."""
    stats = stats_for(rules)
    unlocked = stats.upgraded(upgrades)["usable"][kind]
    return [
        name
        for slot, name in enumerate(stats.abilities[kind])
        if unlocked >> slot & 1 and not stats.unmet_requirements(rules.abilities[name], had, upgrades)
    ]


def attainable(rules: Rules, owned: Mask) -> tuple[Mask, frozenset[str]]:
    """The kinds that can be made, spawned or become, and the upgrades that can be researched."""
    made, upgrades = np.zeros_like(owned), frozenset[str]()
    while True:
        had, before = (owned | made).nonzero()[0], (made.sum(), len(upgrades))
        made |= makeable(rules, had, upgrades)
        upgrades = upgrades.union(researchable(rules, had, upgrades))
        for kind in had.tolist():
            abilities = [rules.abilities[name] for name in usable_abilities(rules, kind, had, upgrades)]
            sources: list[Weapon | Ability] = [*rules.kind_at(kind).arsenal, *abilities]
            names = [
                it.spawn if isinstance(it, SpawnEffect) else it.become
                for source in sources
                for it in source.effects
                if isinstance(it, SpawnEffect | BecomeEffect)
            ]
            made[[rules.index(name) for name in names if name in rules.kinds]] = True
        if (made.sum(), len(upgrades)) == before:
            return made, upgrades
