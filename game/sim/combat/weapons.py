"""Turns turrets, and fires the weapons that are loaded and have a target."""

import math

import numpy as np

from game.compiled import entry_kernel, inline_kernel, kernel
from game.geometry.arrays import Record
from game.geometry.exact import bearing, wrapped
from game.sim.combat.entity_grid import EntityGrid, enemies_of, entities_near
from game.sim.combat.shots import can_act, launch, weapon_against
from game.sim.combat.targeting import SCAN_TICKS
from game.sim.shapes import distance, gap_between
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Engagement, Stance
from game.sim.state.ids import row_of
from game.sim.state.motion import Tactic
from game.sim.state.payloads import range_of
from game.sim.state.world import TICK_SECONDS
from game.sim.tables import Tables

ON_TARGET = math.radians(4)


@entry_kernel
def fire_weapons(tables: Tables, grid: EntityGrid) -> None:
    for row in tables.actors:
        entity = tables.entities[row]
        own = stats_of(tables.stats, entity)
        if not (own.armed and can_act(entity, own)):
            continue
        found, shelling = row_of(tables.id_index, entity.target), entity.engagement == Engagement.GROUND
        at, aimed = entity.order_goal if shelling else tables.entities[found].position, shelling or found >= 0
        main = weapon_against(tables, own, tables.entities[found]) - own.first_payload if found >= 0 else 0
        main = np.int64(own.bombard_slot) if shelling else main
        on_target = _turn_turret(entity, own, tables.payloads[own.first_payload + main], at, aimed)
        moving = entity.tactic == Tactic.CHASE or (entity.tactic == Tactic.NONE and entity.driving)
        for slot in range(np.int64(own.weapons) if aimed or own.weapons > 1 else 0):
            payload = own.first_payload + slot
            weapon = tables.payloads[payload]
            if tables.tick < entity.weapon_ready[slot] or (moving and not weapon.fires_moving):
                continue
            target, fires = found, False
            if shelling and slot == main:
                fires = weapon.min_range <= distance(entity.position, at) <= range_of(own, weapon)
            elif found >= 0:
                fires = _can_hit(tables, entity, payload, tables.entities[found])
            if aimed and slot == main:
                fires &= on_target
            elif not fires and (tables.tick % SCAN_TICKS == 0 or tables.tick == entity.weapon_ready[slot]):
                target = _nearest_target(tables, grid, entity, payload)
                fires = target >= 0
            if fires:
                launch(tables, entity, slot, target, tables.entities[target].position if target >= 0 else at)


@kernel
def _turn_turret(entity: Record, own: Record, weapon: Record, at: Record, aimed: bool) -> bool:
    """Towards a point if it is `aimed`, and otherwise to the front. Returns whether it is on target."""
    if not aimed and (entity.turret == 0 or not own.mobile):
        return False
    wanted = bearing(at.x - entity.position.x, at.y - entity.position.y) - entity.heading if aimed else 0.0
    if aimed and weapon.turns_body and own.drives and entity.tactic == Tactic.STAND:
        most = own.turn_rate * TICK_SECONDS
        turned = min(max(wrapped(wanted), -most), most)
        entity.heading, wanted = wrapped(entity.heading + turned), wanted - turned
    error, most = wrapped(wanted - entity.turret), weapon.turret_rate * TICK_SECONDS
    entity.turret = wrapped(wanted if abs(error) <= most else entity.turret + math.copysign(most, error))
    return bool(abs(error) <= most + ON_TARGET)


@inline_kernel
def _can_hit(tables: Tables, entity: Record, payload: int, other: Record) -> bool:
    weapon, gap = tables.payloads[payload], gap_between(entity, other, stats_of(tables.stats, other))
    in_range = weapon.min_range <= gap <= range_of(stats_of(tables.stats, entity), weapon)
    return bool(in_range and tables.multiples[payload, other.kind] > 0)


@kernel
def _nearest_target(tables: Tables, grid: EntityGrid, entity: Record, payload: int) -> int:
    """For a weapon that can't fire at the entity's own target. -1 if there is none."""
    side, best, least = tables.players[entity.player].side, -1, math.inf
    if side == 0 or entity.stance == Stance.HOLD_FIRE:
        return -1
    reach = range_of(stats_of(tables.stats, entity), tables.payloads[payload])
    for each in range(entities_near(grid, enemies_of(side), entity.position.x, entity.position.y, reach)):
        other = tables.entities[grid.found[each]]
        if (
            grid.gaps[each] < least
            and other.seen_by & side
            and not stats_of(tables.stats, other).invulnerable
            and _can_hit(tables, entity, payload, other)
        ):
            best, least = grid.found[each], grid.gaps[each]
    return best
