"""Finds which of the selected have an ability, and which of those can use it now."""

from dataclasses import dataclass

import numpy as np

from game.geometry.arrays import Ints, Mask
from game.sim.orders.use import ready_within
from game.sim.state.entities import Order
from game.ui.player.selection import Selected


@dataclass(frozen=True, eq=False)
class AbilityUsers:
    rows: Ints
    waits: Ints
    """The ticks until each of the `rows` has cooled down."""
    ready: Ints
    """The rows of those that could use it now."""
    sent: Mask
    """Which of the `ready` have the order to use it already."""
    autocasting: bool
    """Whether any has autocast on."""


def find_users(selected: Selected, name: str) -> AbilityUsers:
    seen, entities, queue = selected.seen, selected.seen.entities, selected.seen.queued_orders
    slot_of, usable = seen.stats.ability_slots(name), seen.stats.upgraded(seen.upgrades)["usable"]
    has = (slot_of >= 0) & (usable >> slot_of.clip(0) & 1 > 0)
    rows = selected.rows[has[selected.row_kinds]]
    rows = rows[entities.progress[rows] >= 1]
    slots = slot_of[entities.kind[rows]]
    waits = entities.ability_ready[rows, slots] - seen.tick
    waits *= waits > ready_within(seen.rules.abilities[name])
    stunning = np.append(seen.stats.statuses["stunned"], False)  # The last is for an empty slot.
    ready = (waits == 0) & ~stunning[entities.statuses[rows]].any(axis=1)
    sent = (entities.order[rows] == Order.USE) & (entities.order_ability[rows] == slots)
    if len(later := np.flatnonzero(queue.order == Order.USE)):
        queuers = entities.rows_of(queue.unit[later])
        sent |= np.isin(rows, queuers[queue.ability[later] == slot_of[entities.kind[queuers]]])
    autocasting = bool((entities.autocast_off[rows] >> slots & 1 == 0).any())
    return AbilityUsers(rows, waits, rows[ready], sent[ready], autocasting)
