"""A world that holds only what one observation does, so that the rules' own refusals can run on a guest."""

import numpy as np

from game.geometry.arrays import Ints
from game.sim.economy.purchases import supply
from game.sim.observation import Observation, Sight
from game.sim.state.effective_stats import refresh_stats
from game.sim.state.fog import EXPLORED_SHIFT
from game.sim.state.table import Table
from game.sim.state.world import World


class KnownWorld(World):
    """A world that is filled from an observation. It must never be stepped."""

    _forbidden: frozenset[str] = frozenset()

    def forbidden_to(self, player: int) -> frozenset[str]:
        return self._forbidden

    def fill_from(self, seen: Observation) -> None:
        """It keeps its caches, since the navigation grids are slow to make."""
        self._forbidden = seen.direction.forbidden
        side, remembered = int(seen.players.side[seen.player]), seen.entities.remembered
        in_sight = seen.entities.take(np.flatnonzero(~remembered))
        in_sight.extend(seen.passengers, len(seen.passengers))
        _copy(self.entities, in_sight)
        _copy(self.memories, seen.entities.take(np.flatnonzero(remembered)))
        self.entities.seen_by[:] = self.memories.held_by[:] = side
        for name in ("players", "production", "rallies", "queued_orders"):
            getattr(self, name).become(getattr(seen, name))
        if seen.sight is not None:
            cells = np.zeros(len(Sight), np.uint16)
            cells[Sight.REMEMBERED :] = side << EXPLORED_SHIFT
            cells[Sight.VISIBLE] |= side
            self.fog.cell[:] = cells[seen.sight.ravel()]
        upgrades = [index for index, name in enumerate(self.rules.upgrades) if name in seen.upgrades]
        self.research.head(0).add(len(upgrades), player=seen.player, upgrade=upgrades)
        self.clock.tick[0], self.clock.over[0] = seen.tick, seen.over
        self.entity_changes += 1
        refresh_stats(self)
        self.entities.free_of_supply[_free_of_supply(self, seen)] = True


def _copy(table: Table, source: Table) -> None:
    table.restore({name: getattr(source, name) for name in source.columns if name in table.columns})


def _free_of_supply(world: World, seen: Observation) -> Ints:
    """An observation has only the total, so any rows that add up will do. In doubt, the host decides."""
    used, queued, _ = supply(world, seen.player)
    rows = np.flatnonzero(world.entities.player == seen.player)
    needs = world.stats.supply[world.entities.kind[rows]]
    return rows.compress(needs.cumsum() - needs < used + queued - seen.supply_used)
