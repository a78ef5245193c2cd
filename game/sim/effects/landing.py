"""Lands the shots that are due. A shot lands even if its shooter has died."""

from typing import Annotated

import numpy as np

from game.compiled import Struct, entry_kernel, kernel
from game.geometry.arrays import Mask, Record, Records
from game.geometry.heightfield import ground_at
from game.sim.combat.entity_grid import EntityGrid, entities_near
from game.sim.combat.shots import can_affect, owners_affected
from game.sim.effects.changes import change_kinds_and_owners
from game.sim.effects.one_offs import do_one_offs
from game.sim.effects.outcomes import OUTCOME, affect, apply_outcomes, hurt
from game.sim.shapes import gap_to
from game.sim.state.effective_stats import kind_stats, stats_of
from game.sim.state.events import EventType, report_at
from game.sim.state.ids import row_of
from game.sim.state.payloads import Activation, Affects, EffectType, payload_in
from game.sim.state.world import World
from game.sim.tables import Tables, tables_of
from game.sim.vision.sight import sides_seeing

FULL_ADVANTAGE = 2.0
"""The metres of height at which high ground counts in full."""
RIM_SHARE = 0.4
"""The share of a blast's damage that is left at its rim."""
DIRECT_HIT = 0.3
"""How far a shot with no blast may land from a target's edge, and still hit."""
CHANGES, ONE_OFFS = 1, 2
"""What a landing leaves to Python, as bits."""


class Outcomes(Struct):
    records: Annotated[Records, OUTCOME]

    def __init__(self, tables: Tables) -> None:
        super().__init__(records=np.empty(tables.capacity, OUTCOME))


def finish_landing(world: World, _: Tables, left: int, __: EntityGrid, outcomes: Outcomes) -> None:
    if left & CHANGES:
        change_kinds_and_owners(world, outcomes.records[: len(world.entities)])
    if left & ONE_OFFS:
        _find_one_offs(tables_of(world), chosen := np.empty(len(world.shots), bool))
        do_one_offs(world, world.shots.take(chosen.nonzero()[0]))


@entry_kernel
def _find_one_offs(tables: Tables, chosen: Annotated[Mask, np.bool_]) -> None:
    for index, shot in enumerate(tables.shots[: tables.flying]):
        payload = tables.payloads[payload_in(kind_stats(tables.stats, shot), shot.slot)]
        chosen[index] = shot.arrival_tick <= tables.tick and payload.has_one_offs


@entry_kernel
def drop_landed_shots(tables: Tables) -> None:
    kept = 0
    for shot in tables.shots[: tables.flying]:
        if shot.arrival_tick > tables.tick:
            tables.shots[kept] = shot
            kept += 1
    tables.flying = kept


@entry_kernel
def land_shots(tables: Tables, grid: EntityGrid, room: Outcomes) -> int:
    entities, outcomes, landed, left = tables.entities, room.records[: len(tables.entities)], False, 0
    for shot in tables.shots[: tables.flying]:
        number = payload_in(kind_stats(tables.stats, shot), shot.slot)
        payload, target = tables.payloads[number], row_of(tables.id_index, shot.target)
        if payload.homing and target >= 0 and entities[target].seen_by & tables.players[shot.player].side:
            shot.aim.x, shot.aim.y = entities[target].position.x, entities[target].position.y
        if shot.arrival_tick > tables.tick:
            continue
        for outcome in outcomes[: 0 if landed else len(outcomes)]:
            outcome.harm = outcome.healing = outcome.new_kind = outcome.new_owner = 0
        landed, left = True, left | ONE_OFFS * payload.has_one_offs
        user, own_effects = (
            row_of(tables.id_index, shot.shooter),
            tables.effects[payload.first_effect : payload.end_effect],
        )
        # What happens around the user tells where that is.
        around_user = payload.activation >= Activation.SELF and user >= 0
        shot.seen_by = entities[user].seen_by if around_user else sides_seeing(tables.fog, shot.aim, 0)
        # Nor may a landing give away a cloaked target, or a cloaked user that touches no enemy with it.
        if target >= 0 and entities[target].cloaked and shot.radius == 0:
            shot.seen_by &= entities[target].seen_by
        if user >= 0 and entities[user].cloaked and payload.activation != Activation.WEAPON:
            quiet = Affects.FRIENDS <= payload.affects <= Affects.SELF or not payload.touches_entities
            shot.seen_by &= entities[user].seen_by if quiet else shot.seen_by
        report_at(tables.reports, EventType.LANDED.value, shot, shot.slot, shot.aim)
        count = _find_affected(tables, grid, shot, number, target, user)
        for each in range(count):
            row = grid.found[each]
            if payload.activation == Activation.WEAPON:
                share = _blast_share(tables, shot, payload, entities[row], np.float64(grid.gaps[each]))
                damage = shot.damage * (share * tables.multiples[number, entities[row].kind])
                hurt(tables, shot, entities[row], outcomes[row], damage)
            for effect in own_effects:
                if effect.type <= EffectType.CAPTURE and not effect.on_user:
                    affect(tables, shot, effect, row, outcomes)
        for effect in own_effects:
            if effect.type == EffectType.CREDITS and shot.player:
                owner = tables.players[shot.player]
                owner.credits = max(owner.credits + effect.amount, 0.0)
                owner.earned += max(effect.amount, 0.0)
            elif effect.on_user and user >= 0 and not entities[user].carrier:
                affect(tables, shot, effect, user, outcomes)
    return left | CHANGES if landed and apply_outcomes(tables, outcomes) else left


@kernel
def _find_affected(
    tables: Tables, grid: EntityGrid, shot: Record, number: int, target: int, user: int
) -> int:
    """Fill `grid.found` with the rows that a shot affects, and `grid.gaps` with how near it came."""
    payload, x, y, candidates = tables.payloads[number], np.float64(shot.aim.x), np.float64(shot.aim.y), 0
    owners = owners_affected(payload, tables.players[shot.player].side)
    if payload.affects == Affects.SELF:
        target, owners = user, 0
    elif shot.radius > 0:
        candidates = entities_near(grid, owners, x, y, np.float64(shot.radius))
    if target >= 0 and (shot.radius == 0 or not owners >> tables.entities[target].player & 1):
        grid.found[candidates] = target
        candidates += 1
    count = 0
    for each in range(candidates):
        row = grid.found[each]
        other = tables.entities[row]
        gap = gap_to(other.position.x - x, other.position.y - y, stats_of(tables.stats, other))
        gap = 0.0 if row == target and payload.homing else gap
        if gap <= max(shot.radius, DIRECT_HIT) and can_affect(tables, number, shot.player, other):
            grid.found[count], grid.gaps[count] = row, gap
            count += 1
    return count


@kernel
def _blast_share(tables: Tables, shot: Record, weapon: Record, victim: Record, gap: float) -> float:
    """What the blast's rim and the lie of the land make of a weapon's damage."""
    share = 1 - (1 - RIM_SHARE) * gap / max(shot.radius, DIRECT_HIT)
    if kind_stats(tables.stats, shot).flies or stats_of(tables.stats, victim).flies:
        return float(share)
    above = ground_at(tables.heights, np.float64(shot.origin.x), np.float64(shot.origin.y))[0]
    below = ground_at(tables.heights, victim.position.x, victim.position.y)[0]
    return float(share * (1 + weapon.high_ground * min(max((above - below) / FULL_ADVANTAGE, -1.0), 1.0)))
