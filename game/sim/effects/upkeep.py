"""What a tick does to each entity by itself: statuses run out, shields recharge, bodies heal and grow."""

import numpy as np

from game.compiled import entry_kernel
from game.content.rules.values import MAX_ABILITIES
from game.sim.economy.work import build_up
from game.sim.effects.deaths import clear_the_dead
from game.sim.health import change_health
from game.sim.state.effective_stats import refresh_stats, stats_of
from game.sim.state.ids import row_of
from game.sim.state.modifiers import Interruption
from game.sim.state.motion import Tactic
from game.sim.state.time import TICK_SECONDS, TICKS_PER_SECOND
from game.sim.state.world import World
from game.sim.statuses import expire_statuses
from game.sim.tables import Tables
from game.sim.vision.fog import mark_entities

SHIELD_DELAY_TICKS = 5 * TICKS_PER_SECOND
SHIELD_REFILL_TICKS = 10 * TICKS_PER_SECOND
NEW_STATUSES, DEATHS = 1, 2
"""What passing time leaves to Python, as bits."""


def clear_up(world: World, _: Tables, left: int) -> None:
    """All of a tick's hits count before the dead are cleared away, so two equals destroy each other."""
    promoted = left & DEATHS and clear_the_dead(world)
    if (promoted or left & NEW_STATUSES) and refresh_stats(world):
        mark_entities(world)


@entry_kernel
def pass_time(tables: Tables) -> int:
    changed = deaths = False
    for entity in tables.entities:
        own = stats_of(tables.stats, entity)
        if entity.health > 0 and entity.progress >= 1:
            if own.regeneration > 0 or (own.regeneration < 0 and not own.invulnerable):
                change_health(entity, own.regeneration * TICK_SECONDS)
            if entity.shield < entity.max_shield and tables.tick - entity.hurt_tick > SHIELD_DELAY_TICKS:
                entity.shield = min(
                    entity.shield + own.shield / SHIELD_REFILL_TICKS, np.float64(entity.max_shield)
                )
        elif entity.health > 0 and own.grows and not (entity.blueprint or own.stunned):
            build_up(tables, entity, own.work_factor)
        # An ability's `delay` counts from when its building is finished.
        for slot in range(MAX_ABILITIES if entity.progress < 1 else 0):
            entity.ability_ready[slot] += entity.ability_ready[slot] >= tables.tick
        if entity.statuses[0] >= 0:
            if entity.tactic == Tactic.CHASE or (entity.driving and entity.tactic == Tactic.NONE):
                entity.interruptions |= Interruption.MOVING.value
            expire_statuses(entity, tables.statuses, tables.tick)
        if entity.carrier:
            entity.position = tables.entities[row_of(tables.id_index, entity.carrier)].position
        changed, deaths = changed | entity.statuses_changed, deaths | (entity.health <= 0)
        entity.interruptions, entity.statuses_changed = 0, False
    return NEW_STATUSES * changed | DEATHS * deaths
