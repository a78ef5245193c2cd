"""The technology tree: all that can come of some kinds, in however many steps."""

import numpy as np

from game.content.rules.abilities import Ability
from game.content.rules.effects import BecomeEffect, SpawnEffect
from game.content.rules.kinds import Weapon
from game.content.rules.ruleset import Rules
from game.geometry.arrays import Mask
from game.sim.state.stats import stats_for


def attainable(rules: Rules, owned: Mask) -> tuple[Mask, frozenset[str]]:
    """The kinds that can be made, spawned or become, and the upgrades that can be researched."""
    stats, made, upgrades = stats_for(rules), np.zeros_like(owned), frozenset[str]()
    while True:
        had, before = (owned | made).nonzero()[0], (made.sum(), len(upgrades))
        for kind in np.flatnonzero(stats.makes[had].any(axis=0) & ~made).tolist():
            made[kind] = not stats.unmet_requirements(rules.kind_at(kind), had, upgrades)
        offered = np.asarray(stats.researches[had[stats.building[had]]].any(axis=0))
        upgrades |= {
            name
            for (name, upgrade), there in zip(rules.upgrades.items(), offered, strict=True)
            if there and not stats.unmet_requirements(upgrade, had, upgrades)
        }
        usable = stats.upgraded(upgrades)["usable"]
        for kind in had.tolist():
            abilities = [
                rules.abilities[it]
                for slot, it in enumerate(stats.abilities[kind])
                if usable[kind] >> slot & 1
            ]
            specs: list[Weapon | Ability] = [*rules.kind_at(kind).arsenal, *abilities]
            for spec in specs:
                if not (isinstance(spec, Ability) and stats.unmet_requirements(spec, had, upgrades)):
                    names = [
                        it.spawn if isinstance(it, SpawnEffect) else it.become
                        for it in spec.effects
                        if isinstance(it, SpawnEffect | BecomeEffect)
                    ]
                    made[[rules.index(name) for name in names if name in rules.kinds]] = True
        if (made.sum(), len(upgrades)) == before:
            return made, upgrades
