"""Statuses and upgrades as records, and the one way in which either changes a record of stats."""

from collections.abc import Collection
from enum import IntEnum
from typing import Annotated

import numpy as np

from game.compiled import kernel
from game.content.rules.statuses import Modifiers, Status
from game.content.rules.values import MAX_RANGE, MAX_SPEED, MAX_STAT
from game.geometry.arrays import Record, Records
from game.sim.state.time import ticks_in

MAX_MULTIPLIER = 1e9
"""However many are stacked, the numbers stay finite."""
TOP_SPEED = 2.0 * MAX_SPEED
HULL_REACH = 0.6
"""Range counts from the centre, so even the shortest reaches this far past the hull."""


class Interruption(IntEnum):
    """A bit for each thing that can end a status early."""

    MOVING = 1
    FIRING = 2
    HURT = 4


_KEYS = {
    key: field.annotation for key, field in Modifiers.model_fields.items() if field.annotation is not str
}
MODIFIER = np.dtype([*_KEYS.items(), ("ticks", np.int32), ("until", np.uint8)], align=True)
"""A status lasts for `ticks`, or for ever with 0, or `until` an `Interruption`."""
ModifierRecords = Annotated[Records, MODIFIER]


def modifier_records(specs: Collection[Modifiers]) -> Records:
    return np.array([(*(getattr(spec, key) for key in _KEYS), *_ending(spec)) for spec in specs], MODIFIER)


def _ending(spec: Modifiers) -> tuple[int, int]:
    if not isinstance(spec, Status):
        return 0, 0
    until = sum(Interruption[each.upper()] for each in set(spec.until))
    return max(ticks_in(spec.seconds), 1) if spec.seconds else 0, until


@kernel
def modify(stats: Record, by: Record) -> None:
    stats.speed = 0.0 if by.stunned else min(stats.speed * by.speed, TOP_SPEED)
    stats.acceleration, stats.turn_rate = (
        _times(stats.acceleration, by.agility),
        _times(stats.turn_rate, by.agility),
    )
    stats.sight = min(stats.sight * by.sight, MAX_RANGE)
    stats.health = min(max(stats.health * by.health, 1.0), 100.0 * MAX_STAT)
    stats.shield = min((stats.shield + by.extra_shield) * by.shield, 100.0 * MAX_STAT)
    stats.toughness = _times(stats.toughness, by.toughness)
    stats.regeneration += by.health_per_second
    stats.gather_rate = min(stats.gather_rate * by.gathering, MAX_MULTIPLIER)
    stats.capacity = min(stats.capacity * by.capacity, 100.0 * MAX_STAT)
    stats.work_factor = _times(stats.work_factor, by.work)
    stats.damage_factor = min(stats.damage_factor * by.damage, MAX_MULTIPLIER)
    stats.reload_factor = min(stats.reload_factor * by.reload, 100.0)
    stats.cooldown_factor = min(stats.cooldown_factor * by.cooldown, 100.0)
    stats.splash_factor = min(stats.splash_factor * by.splash, 4.0)
    if stats.armed:
        longer = min(by.range, 2 * MAX_RANGE / stats.range)
        stats.range_factor *= longer
        stats.range = max(stats.range * longer, stats.radius + HULL_REACH)
    stats.stunned |= by.stunned
    stats.cloaked |= by.cloaked
    stats.detects |= by.detects
    stats.invulnerable |= by.invulnerable


@kernel
def _times(value: float, multiplier: float) -> float:
    return min(max(value * multiplier, 1 / MAX_MULTIPLIER), MAX_MULTIPLIER)
