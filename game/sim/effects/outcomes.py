"""Adds up what a tick's effects do to each entity, so that the order of the hits makes no difference."""

import numpy as np

from game.compiled import inline_kernel, kernel
from game.geometry.arrays import Record, Records
from game.sim.health import change_health
from game.sim.state.effective_stats import kind_stats, stats_of
from game.sim.state.events import EventType, report
from game.sim.state.ids import row_of
from game.sim.state.modifiers import Interruption
from game.sim.state.payloads import EffectType, payload_in
from game.sim.statuses import give_status, take_status
from game.sim.tables import Tables

OUTCOME = np.dtype(
    [
        ("harm", np.float64),
        ("healing", np.float32),
        ("price", np.float32),
        ("new_kind", np.int16),
        ("new_owner", np.int8),
    ],
    align=True,
)
"""One for each entity. The new kind and owner are 1 more than their numbers, or 0 for no change.

The price is what it paid to become that kind, which it gets back if it can't.
"""


@inline_kernel
def hurt(tables: Tables, shot: Record, victim: Record, outcome: Record, damage: float) -> None:
    theirs = stats_of(tables.stats, victim)
    if theirs.invulnerable:
        return
    if damage > 0:
        outcome.harm += damage / theirs.toughness
        victim.interruptions |= Interruption.HURT.value
    victim.hurt_by, victim.hurt_by_player = shot.shooter, shot.player
    side, shooter = tables.players[victim.player].side, row_of(tables.id_index, shot.shooter)
    if side != tables.players[shot.player].side:
        victim.attacker, victim.hit_tick = shot.shooter, tables.tick
        if shooter >= 0:
            tables.entities[shooter].exposed_to |= side


@kernel
def affect(tables: Tables, shot: Record, effect: Record, row: int, outcomes: Records) -> None:
    """Do one effect of a shot to one entity."""
    entity, outcome = tables.entities[row], outcomes[row]
    hostile = tables.players[entity.player].side != tables.players[shot.player].side
    if hostile and stats_of(tables.stats, entity).invulnerable:
        return
    if effect.type == EffectType.DAMAGE:
        hurt(tables, shot, entity, outcome, effect.amount)
    elif effect.type == EffectType.HEAL:
        outcome.healing += effect.amount
    elif effect.type == EffectType.STATUS:
        give_status(entity, tables.statuses, effect.index, tables.tick)
        if hostile and tables.statuses[effect.index].health_per_second < 0:
            hurt(tables, shot, entity, outcome, 0.0)
    elif effect.type == EffectType.CURE:
        take_status(entity, effect.index)
    elif effect.type == EffectType.BECOME:
        outcome.new_kind, outcome.price = effect.index + 1, 0
        if shot.shooter == entity.id:
            ability = tables.payloads[payload_in(kind_stats(tables.stats, shot), shot.slot)]
            outcome.price = ability.cost * (ability.end_effect - ability.first_effect == 1)
    elif effect.type == EffectType.CAPTURE and hostile:
        outcome.new_owner = shot.player + 1


@kernel
def apply_outcomes(tables: Tables, outcomes: Records) -> bool:
    """Change shields and health. Returns whether anything is also to change its kind or its owner."""
    changes = False
    for row, outcome in enumerate(outcomes):
        changes |= outcome.new_kind + outcome.new_owner > 0
        if outcome.harm > 0 or outcome.healing > 0:
            entity = tables.entities[row]
            absorbed = min(outcome.harm, np.float64(entity.shield))
            healing = outcome.healing * (entity.health > 0 and entity.progress >= 1)
            if healing > 0 and entity.health < entity.max_health:
                report(tables.reports, EventType.HEALED.value, entity, 0)
            entity.shield -= absorbed
            change_health(entity, healing - (outcome.harm - absorbed))
            if outcome.harm > 0:
                entity.hurt_tick = tables.tick
                report(tables.reports, EventType.DAMAGED.value, entity, 0)
    return changes
