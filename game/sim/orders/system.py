"""Runs the orders. `Order` is their table: each of its members names a module in this folder."""

from importlib import import_module

import numpy as np

from game.compiled import entry_kernel
from game.sim.movement.driving import drive_to
from game.sim.orders.base import OrderType
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Order
from game.sim.systems import System
from game.sim.tables import Tables

ORDERS: dict[Order, OrderType] = {
    order: import_module(f"game.sim.orders.{order.name.lower()}").TYPE for order in Order
}
DRIVES = np.array([each.drives for each in ORDERS.values()])
ENGAGEMENTS = np.array([each.engagement for each in ORDERS.values()], np.uint8)


@entry_kernel
def start_orders(tables: Tables) -> None:
    """Start those that were given since anything last moved."""
    for unit in tables.entities:
        if unit.order_is_new:
            unit.order_is_new, unit.engagement = False, ENGAGEMENTS[unit.order]
            if DRIVES[unit.order] and stats_of(tables.stats, unit).mobile:
                drive_to(unit, unit.order_goal.x, unit.order_goal.y, 0.0)


@entry_kernel
def _sort_by_order(tables: Tables) -> None:
    """The stunned, and buildings with no order, are left out."""
    starts, keys, tables.orders = tables.order_starts, tables.listed, 1 << len(DRIVES)
    for key in range(len(starts)):
        starts[key] = 0
    for each, row in enumerate(tables.actors):
        entity = tables.entities[row]
        own = stats_of(tables.stats, entity)
        stepped = (entity.order != Order.NONE or own.mobile) and not own.stunned
        keys[each] = entity.order if stepped else len(DRIVES)
        starts[keys[each] + 2] += 1
        # A stun holds up a wind-up.
        entity.windup_end += own.stunned and entity.windup_end >= tables.tick
    for key in range(2, len(starts)):
        tables.orders |= (starts[key] > 0) << key - 2
        starts[key] += starts[key - 1]
    for each, row in enumerate(tables.actors):
        tables.by_order[starts[keys[each] + 1]] = row
        starts[keys[each] + 1] += 1


ORDER_SYSTEMS = (
    System(_sort_by_order),
    *(system._replace(orders=1 << order) for order, each in ORDERS.items() for system in each.systems),
)
