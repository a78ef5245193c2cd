"""Launches the shots of weapons and abilities, and says whom a payload can affect."""

import numpy as np

from game.compiled import inline_kernel, kernel
from game.content.rules.values import MAX_WEAPONS
from game.geometry.arrays import Record
from game.geometry.exact import length
from game.sim.combat.entity_grid import NEUTRAL, enemies_of, friends_of
from game.sim.state.effective_stats import stats_of
from game.sim.state.events import EventType, report
from game.sim.state.modifiers import Interruption
from game.sim.state.payloads import Activation, Affects, payload_in
from game.sim.state.time import TICK_SECONDS, ticks_in
from game.sim.tables import Tables
from game.sim.vision.sight import sides_seeing

_ticks_in = kernel(ticks_in)


@kernel
def can_act(entity: Record, stats: Record) -> bool:
    return bool(entity.progress >= 1 and not stats.stunned and entity.carrier == 0)


@inline_kernel
def launch(tables: Tables, user: Record, slot: int, target: int, at: Record) -> None:
    """Launch a shot at a point, and start the reload or the cooldown. `target` is a row there, or -1."""
    own, shot = stats_of(tables.stats, user), tables.shots[tables.flying]
    tables.flying += 1
    payload, weapon = tables.payloads[payload_in(own, slot)], slot < MAX_WEAPONS
    seconds = length(at.x - user.position.x, at.y - user.position.y) / payload.shot_speed
    flight = max(payload.least_flight, _ticks_in(seconds))
    shot.kind, shot.slot, shot.player, shot.generation = user.kind, slot, user.player, user.generation
    shot.shooter, shot.fired_tick, shot.arrival_tick = user.id, tables.tick, tables.tick + flight
    shot.origin.x, shot.origin.y, shot.aim.x, shot.aim.y = user.position.x, user.position.y, at.x, at.y
    shot.damage, shot.radius = (
        payload.damage * own.damage_factor,
        payload.radius * (own.splash_factor if weapon else 1.0),
    )
    # A shot shows where both of its ends are.
    shot.target, shot.seen_by = (
        0,
        user.seen_by & (sides_seeing(tables.fog, at, 0) | tables.players[user.player].side),
    )
    if target >= 0:
        other, lead = tables.entities[target], 0.0 if payload.homing else flight * TICK_SECONDS
        shot.aim.x, shot.aim.y = at.x + other.velocity.x * lead, at.y + other.velocity.y * lead
        shot.target, shot.seen_by = other.id, user.seen_by & other.seen_by

    wait = payload.seconds * (own.reload_factor if weapon else own.cooldown_factor)
    ready = tables.tick + max(1, _ticks_in(wait))
    if weapon:
        user.ready_tick = user.weapon_ready[slot] = ready
        user.interruptions |= Interruption.FIRING.value
    else:
        user.ability_ready[slot - MAX_WEAPONS] = ready
        tables.players[user.player].credits -= payload.cost
    report(tables.reports, EventType.FIRED.value if weapon else EventType.USED.value, user, slot)


@kernel
def owners_affected(payload: Record, side: int) -> int:
    """A bit for each player whose entities a payload's radius touches."""
    if payload.affects == Affects.ENEMIES:
        return enemies_of(side) | NEUTRAL * (payload.captures and side != 0)
    return -1 if payload.affects == Affects.ALL else friends_of(side)


@inline_kernel
def can_affect(tables: Tables, payload: int, player: int, other: Record) -> bool:
    """Whether a player's payload affects an entity that it is aimed at, or whose owner its radius touches."""
    if tables.multiples[payload, other.kind] == 0 or other.blueprint or other.carrier:
        return False
    affects = tables.payloads[payload].affects
    friendly = tables.players[other.player].side == tables.players[player].side
    return bool(affects == Affects.ALL or friendly == (affects != Affects.ENEMIES))


@inline_kernel
def weapon_against(tables: Tables, own: Record, other: Record) -> int:
    """The payload of the first weapon that can hit an entity. With none, its multiple is 0."""
    payload = np.int64(own.first_payload)
    while payload < own.first_payload + own.weapons - 1 and tables.multiples[payload, other.kind] == 0:
        payload += 1
    return int(payload)


@kernel
def is_aimed(payload: Record) -> bool:
    return bool(payload.activation == Activation.POINT or payload.activation == Activation.UNIT)
