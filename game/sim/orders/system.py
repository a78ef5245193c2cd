"""Runs the orders. `Order` is their table: each of its members names a module in this folder."""

from functools import cache
from importlib import import_module
from typing import Annotated

import numpy as np

from game.compiled import Struct, entry_kernel
from game.geometry.arrays import Ints, Rows
from game.sim.movement.driving import drive_to
from game.sim.orders.base import OrderType, Step
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Order
from game.sim.state.world import World
from game.sim.tables import Tables

ORDERS: dict[Order, OrderType] = {
    order: import_module(f"game.sim.orders.{order.name.lower()}").TYPE for order in Order
}
DRIVES = np.array([each.drives for each in ORDERS.values()])
ENGAGEMENTS = np.array([each.engagement for each in ORDERS.values()], np.uint8)


class _ByOrder(Struct):
    """The actors' rows, sorted by their orders."""

    rows: Rows
    starts: Rows
    keys: Annotated[Ints, np.uint8]

    def __init__(self, tables: Tables) -> None:
        super().__init__(rows=np.empty(tables.capacity, np.int64), keys=np.empty(tables.capacity, np.uint8))
        self.starts = np.empty(len(ORDERS) + 3, np.int64)


@entry_kernel
def start_orders(tables: Tables) -> None:
    """Start those that were given since anything last moved."""
    for unit in tables.entities:
        if unit.order_is_new:
            unit.order_is_new, unit.engagement = False, ENGAGEMENTS[unit.order]
            if DRIVES[unit.order] and stats_of(tables.stats, unit).mobile:
                drive_to(unit, unit.order_goal.x, unit.order_goal.y, 0.0)


def step_orders(world: World, tables: Tables) -> None:
    by_order = tables.scratch(_ByOrder)
    present = _sort(tables, by_order)
    rows, starts = by_order.rows, by_order.starts.tolist()
    for number, step in _steps_among(present):
        step(world, tables, rows[starts[number] : starts[number + 1]])


@cache
def _steps_among(bits: int) -> list[tuple[int, Step]]:
    return [(int(order), each.step) for order, each in ORDERS.items() if bits >> order & 1]


@entry_kernel
def _sort(tables: Tables, by_order: _ByOrder) -> int:
    """Returns a bit for each order that is there. The stunned, and buildings with no order, are left out."""
    starts, keys, present = by_order.starts, by_order.keys, 0
    for key in range(len(starts)):
        starts[key] = 0
    for each, row in enumerate(tables.actors):
        entity = tables.entities[row]
        own = stats_of(tables.stats, entity)
        stepped = (entity.order != Order.NONE or own.mobile) and not own.stunned
        keys[each] = entity.order if stepped else len(DRIVES)
        starts[keys[each] + 2] += 1
    for key in range(2, len(starts)):
        present |= (starts[key] > 0) << key - 2
        starts[key] += starts[key - 1]
    for each, row in enumerate(tables.actors):
        by_order.rows[starts[keys[each] + 1]] = row
        starts[keys[each] + 1] += 1
    return present
