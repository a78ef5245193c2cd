"""What finished research does for each player's kinds."""

import numpy as np

from game.sim.state.world import World

MAX_MULTIPLIER = 1e9
"""However many upgrades are stacked, the numbers stay finite."""


class Bonuses:
    """Multipliers, indexed [player, kind]."""

    def __init__(self, world: World) -> None:
        shape = (len(world.players), len(world.rules.kinds))
        self.damage, self.toughness, self.gathering = np.ones(shape), np.ones(shape), np.ones(shape)
        self.names: list[frozenset[str]] = [frozenset()] * len(world.players)
        """Each player's upgrades."""
        self._counted = 0

    def catch_up(self, world: World) -> None:
        research, stats = world.research, world.stats
        for row in range(self._counted, len(research)):
            player = research.player[row]
            name, upgrade = list(world.rules.upgrades.items())[research.upgrade[row]]
            kinds = np.any([stats.counts_as(each) for each in upgrade.applies_to] or [stats.mobile], axis=0)
            self.damage[player, kinds] *= upgrade.damage
            self.toughness[player, kinds] *= upgrade.toughness
            self.gathering[player, kinds] *= upgrade.gathering
            for multipliers in (self.damage, self.toughness, self.gathering):
                multipliers.clip(1 / MAX_MULTIPLIER, MAX_MULTIPLIER, out=multipliers)
            self.names[player] |= {name}
        self._counted = len(research)


def bonuses(world: World) -> Bonuses:
    found = world.derived(Bonuses)
    found.catch_up(world)
    return found
