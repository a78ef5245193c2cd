"""Weapons and abilities as one sort of record. A payload is what a shot delivers, to whom, and how often.

Each kind's lie together, weapons first. A shot names its own by a slot: abilities start at `MAX_WEAPONS`.
"""

import math
from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from game.compiled import kernel
from game.content.files.partial_parse import leading_key
from game.content.rules.abilities import Ability
from game.content.rules.effects import CaptureEffect, Effect, RevealEffect, SpawnEffect, TeleportEffect
from game.content.rules.kinds import Weapon
from game.content.rules.ruleset import Rules
from game.content.rules.values import INSTANT_SHOTS, MAX_WEAPONS
from game.geometry.arrays import Record, Records
from game.sim.state.modifiers import HULL_REACH
from game.sim.state.table import Table, column, enum_column
from game.sim.state.time import ticks_in


class Activation(IntEnum):
    WEAPON = 0
    POINT = 1
    UNIT = 2
    SELF = 3
    AURA = 4
    DEATH = 5


class Affects(IntEnum):
    ENEMIES = 0
    FRIENDS = 1
    SELF = 2
    ALL = 3


class EffectType(IntEnum):
    """Those up to CAPTURE happen to each entity that is affected, and the rest once."""

    DAMAGE = 0
    HEAL = 1
    STATUS = 2
    CURE = 3
    BECOME = 4
    CAPTURE = 5
    CREDITS = 6
    SPAWN = 7
    TELEPORT = 8
    REVEAL = 9


EFFECT = np.dtype(
    [("amount", np.float64), ("index", np.int32), ("type", np.uint8), ("on_user", np.bool_)], align=True
)
"""`index` is that of a status or a kind."""


class Payloads(Table):
    damage = column(np.float64)
    range = column(np.float64)
    min_range = column(np.float64)
    radius = column(np.float64)
    seconds = column(np.float64)
    """Its reload or cooldown."""
    shot_speed = column(np.float64, default=math.inf)
    least_flight = column(np.int32)
    """In ticks: 1 for a shot that is to be seen."""
    homing = column(np.bool_, default=True)
    fires_moving = column(np.bool_, default=True)
    turns_body = column(np.bool_)
    """Whether a unit that stands also turns to face its target."""
    activation = enum_column(Activation)
    affects = enum_column(Affects)
    high_ground = column(np.float64)
    turret_rate = column(np.float64)
    first_effect = column(np.int32)
    end_effect = column(np.int32)
    touches_entities = column(np.bool_)
    captures = column(np.bool_)
    """Whether neutral things in its radius count as enemies."""
    has_one_offs = column(np.bool_)
    """Whether it spawns, teleports or reveals, which no kernel can do."""
    autocast = column(np.bool_)
    cost = column(np.float64)
    windup_ticks = column(np.int32)


def payload_records(rules: Rules, specs: Sequence[Weapon | Ability]) -> tuple[Records, Records]:
    """The payloads, and all their effects."""
    payloads, effects = Payloads(), list[Effect]()
    for spec in specs:
        payloads.add(
            1,
            range=spec.range,
            first_effect=len(effects),
            end_effect=len(effects) + len(spec.effects),
            captures=any(isinstance(each, CaptureEffect) for each in spec.effects),
            has_one_offs=any(
                isinstance(it, SpawnEffect | TeleportEffect | RevealEffect) for it in spec.effects
            ),
            **(_weapon_columns(spec) if isinstance(spec, Weapon) else _ability_columns(spec)),
        )
        effects += spec.effects
    return payloads.records, effect_records(rules, effects)


def effect_records(rules: Rules, effects: Sequence[Effect]) -> Records:
    records, statuses = np.zeros(len(effects), EFFECT), list(rules.statuses)
    for row, effect in enumerate(effects):
        key = leading_key(type(effect))
        value, index = getattr(effect, key), 0
        if isinstance(value, str):
            names = statuses if key in ("status", "cure") else rules.names
            # A level is looked at, though never played, while it names what doesn't exist.
            value, index = getattr(effect, "count", 1), names.index(value) if value in names else 0
        records[row] = value, index, EffectType[key.upper()], getattr(effect, "on", "") == "user"
    return records


def _weapon_columns(weapon: Weapon) -> dict[str, float]:
    instant = weapon.shot in INSTANT_SHOTS
    return {
        "damage": weapon.damage,
        "min_range": weapon.min_range,
        "radius": weapon.splash,
        "seconds": weapon.reload,
        "shot_speed": math.inf if instant else weapon.shot_speed,
        "least_flight": 1,
        "homing": weapon.homing or instant,
        "fires_moving": weapon.fires_moving,
        "high_ground": 0 if weapon.shot == "melee" else weapon.high_ground,
        "turns_body": weapon.turns_body or weapon.shot == "melee",
        "turret_rate": math.radians(weapon.turn_rate),
    }


def _ability_columns(ability: Ability) -> dict[str, float]:
    return {
        "activation": Activation[ability.use.upper()],
        "affects": Affects[ability.affected.upper()],
        "radius": ability.radius,
        "seconds": ability.cooldown,
        "shot_speed": ability.shot_speed or math.inf,
        "least_flight": ability.shot is not None or ability.use == "death",
        "touches_entities": ability.touches_entities,
        "autocast": ability.autocast,
        "cost": ability.cost,
        "windup_ticks": ticks_in(ability.windup),
    }


@kernel
def payload_in(stats: Record, slot: int) -> int:
    """The row of the payload in one of a kind's slots."""
    return int(
        np.int64(stats.first_payload)
        + np.int64(slot)
        + (np.int64(stats.weapons) - MAX_WEAPONS) * (slot >= MAX_WEAPONS)
    )


@kernel
def range_of(stats: Record, payload: Record) -> float:
    """Metres from the user's centre to its target's edge."""
    factor = stats.range_factor if payload.activation == Activation.WEAPON else 1.0
    return float(max(payload.range * factor, stats.radius + HULL_REACH))
