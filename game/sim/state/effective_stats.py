"""An entity's stats as they stand: its kind's, with upgrades and statuses. Every system reads them here."""

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Ints, Record, Records, Rows
from game.sim.state.entities import EntityRecords
from game.sim.state.modifiers import ModifierRecords, modify
from game.sim.state.stats import StatsRecords
from game.sim.state.world import World


class EffectiveStats:
    """A record for each kind of each player, and then one for each entity that has a status."""

    def __init__(self, world: World) -> None:
        self.records = world.stats.records[:0]
        self._research = -1
        self.refresh(world)

    def outdate(self) -> None:
        """Have the next refresh work out every kind again, as new research does."""
        self._research = -1

    def refresh(self, world: World, rows: Ints | None = None) -> bool:
        entities, stats, players = world.entities, world.stats, len(world.players)
        shared = players * len(stats.records)
        if len(self.records) < shared + len(entities):
            kept, self.records = self.records, np.empty(shared + 2 * len(entities), stats.records.dtype)
            self.records[: len(kept)] = kept
        if len(world.research) != self._research:
            for player in range(players):
                own = self.records[player * len(stats.records) :][: len(stats.records)]
                own[:] = stats.upgraded(world.upgrades_of(player))
                for name in world.forbidden_to(player) & world.rules.abilities.keys():
                    slots, usable = stats.ability_slots(name), own["usable"]
                    usable[slots >= 0] &= ~(1 << slots[slots >= 0]).astype(usable.dtype)
            self._research = len(world.research)
        rows = np.arange(len(entities)) if rows is None else rows
        return _refresh(entities.records, rows, self.records, stats.statuses, len(stats.records), shared)


def effective_stats(world: World) -> EffectiveStats:
    return world.derived(EffectiveStats)


def refresh_stats(world: World, rows: Ints | None = None) -> bool:
    """Call after a change of research, statuses, kinds or owners; or with the `rows` of new entities.

    Returns whether anything has cloaked or uncloaked.
    """
    return effective_stats(world).refresh(world, rows)


@kernel
def stats_of(stats: Records, entity: Record) -> Record:
    """`stats` is `EffectiveStats.records`."""
    return stats[entity.stats_row]


@kernel
def kind_stats(stats: Records, thing: Record) -> Record:
    """Those of its kind, as the rules give them: for a shot or a memory, which has none of its own."""
    return stats[np.uint32(thing.kind)]


@entry_kernel
def _refresh(
    entities: EntityRecords,
    rows: Rows,
    stats: StatsRecords,
    statuses: ModifierRecords,
    kinds: int,
    spare: int,
) -> bool:
    cloaks_changed = False
    for row in rows:
        entity = entities[row]
        entity.stats_row = entity.player * kinds + entity.kind
        if entity.statuses[0] >= 0 or entity.invulnerable:
            stats[spare] = stats[entity.stats_row]
            stats[spare].invulnerable |= entity.invulnerable
            entity.stats_row, spare = spare, spare + 1
            for status in entity.statuses:
                if status >= 0:
                    modify(stats[entity.stats_row], statuses[status])
        own = stats[entity.stats_row]
        full, full_shield = np.float32(own.health), np.float32(own.shield)
        if entity.max_health != full and entity.max_health > 0:
            entity.health = full * (np.float64(entity.health) / entity.max_health)
        if entity.max_shield != full_shield and entity.progress >= 1:
            entity.shield = min(entity.shield + max(full_shield - entity.max_shield, 0.0), full_shield)
        if entity.cloaked != own.cloaked:
            cloaks_changed, entity.detected_by = True, 0
        entity.max_health, entity.max_shield, entity.cloaked = full, full_shield, own.cloaked
        if own.mobile and entity.cargo > own.capacity:
            entity.cargo = own.capacity
    return cloaks_changed
