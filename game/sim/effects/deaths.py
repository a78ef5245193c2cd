"""Clears away what has no health left: counts it, rewards its killer, and uses its last abilities."""

from typing import Annotated

import numpy as np

from game.compiled import entry_kernel
from game.content.rules.values import MAX_ABILITIES, MAX_WEAPONS
from game.geometry.arrays import Floats, Ints, Mask
from game.sim.combat.shots import launch
from game.sim.lifecycle import remove, with_passengers
from game.sim.state.effective_stats import stats_of
from game.sim.state.events import EventType, report
from game.sim.state.ids import row_of
from game.sim.state.world import World
from game.sim.statuses import give_status, take_status
from game.sim.tables import Tables, tables_of


def clear_the_dead(world: World) -> bool:
    """Returns whether a survivor has a new rank."""
    entities, stats, tables = world.entities, world.stats, tables_of(world)
    dead = with_passengers(world, entities.health <= 0)
    promoted = _count(tables, dead, stats.rank_experience, stats.rank_statuses)
    tables.hand_back(world)
    if len(world.triggers):
        world.events.fallen.extend(entities.take(dead.nonzero()[0]), int(dead.sum()))
    remove(world, dead)
    return promoted


@entry_kernel
def _count(
    tables: Tables,
    dead: Annotated[Mask, np.bool_],
    experience: Annotated[Floats, np.float64, 2],
    rank_statuses: Annotated[Ints, np.int64, 2],
) -> bool:
    """Returns whether anything was promoted.

    Their last shots land on the next tick, so a chain of deaths takes one step a tick.
    """
    entities, players, promoted = tables.entities, tables.players, False
    for row in range(len(dead)):
        if not dead[row]:
            continue
        entity = entities[row]
        own, owner = stats_of(tables.stats, entity), players[entity.player]
        report(tables.reports, EventType.DESTROYED.value, entity, 0)
        if owner.defeated or entity.blueprint or not (own.mobile or own.building):
            continue
        for slot in range(MAX_ABILITIES if entity.progress >= 1 and not entity.carrier else 0):
            if (
                (own.usable & own.on_death) >> slot & 1
                and tables.tick >= entity.ability_ready[slot]
                and owner.credits >= tables.payloads[own.first_payload + own.weapons + slot].cost
            ):
                launch(tables, entity, MAX_WEAPONS + slot, -1, entity.position)
        owner.losses += 1
        hit = entities[row_of(tables.id_index, entity.carrier)] if entity.carrier else entity
        if hit.hurt_by_player == 0 or players[hit.hurt_by_player].side == owner.side:
            continue
        players[hit.hurt_by_player].kills += 1
        found = row_of(tables.id_index, hit.hurt_by)
        if found < 0 or dead[found]:
            continue
        killer = entities[found]
        theirs = stats_of(tables.stats, killer)
        killer.experience += max(own.worth, 1.0) / max(theirs.worth, 1.0)
        while killer.rank < theirs.ranks and killer.experience >= np.float32(
            experience[killer.kind, killer.rank]
        ):
            if killer.rank:
                take_status(killer, rank_statuses[killer.kind, killer.rank - 1])
            give_status(killer, tables.statuses, rank_statuses[killer.kind, killer.rank], tables.tick)
            killer.rank, killer.statuses_changed, promoted = killer.rank + 1, False, True
            report(tables.reports, EventType.PROMOTED.value, killer, 0)
    return promoted
