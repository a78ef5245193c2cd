"""An entity's stats as they stand: its kind's, with its owner's upgrades. Every system reads them here."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Record, Records
from game.sim.state.world import World

MAX_MULTIPLIER = 1e9
"""However many upgrades are stacked, the numbers stay finite."""
UPGRADED = {"damage": "damage", "toughness": "toughness", "gathering": "gather_rate"}
"""The stat that each key of an upgrade multiplies."""


class EffectiveStats:
    def __init__(self, world: World) -> None:
        self.records = np.tile(world.stats.records, (len(world.players), 1))
        """Indexed [player, kind]."""
        self.upgrades: list[frozenset[str]] = [frozenset()] * len(world.players)
        """The names of each player's."""
        self._multipliers = {stat: np.ones(self.records.shape) for stat in UPGRADED.values()}
        self._applied = 0

    def apply_new_research(self, world: World) -> None:
        research, stats = world.research, world.stats
        for row in range(self._applied, len(research)):
            player = research.player[row]
            name, upgrade = list(world.rules.upgrades.items())[research.upgrade[row]]
            kinds = np.any([stats.counts_as(each) for each in upgrade.applies_to] or [stats.mobile], axis=0)
            for key, stat in UPGRADED.items():
                multipliers = self._multipliers[stat]
                multipliers[player, kinds] *= getattr(upgrade, key)
                multipliers.clip(1 / MAX_MULTIPLIER, MAX_MULTIPLIER, out=multipliers)
                self.records[stat] = stats.records[stat] * multipliers
            self.upgrades[player] |= {name}
        self._applied = len(research)


def effective_stats(world: World) -> EffectiveStats:
    found = world.derived(EffectiveStats)
    found.apply_new_research(world)
    return found


@kernel
def stats_of(stats: Records, entity: Record) -> Record:
    """`stats` is `EffectiveStats.records`. A shot or a memory has those of what it stands for."""
    return stats[np.uint32(entity.player), np.uint32(entity.kind)]
