"""Runs the orders. `Order` is their table: each of its members names a module in this folder."""

from importlib import import_module

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Records
from game.sim.movement.driving import drive_to
from game.sim.orders.base import OrderType
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Order
from game.sim.state.world import World
from game.sim.tables import Tables

ORDERS: dict[Order, OrderType] = {
    order: import_module(f"game.sim.orders.{order.name.lower()}").TYPE for order in Order
}
STARTS = np.array(
    [(each.drives, each.engagement) for each in ORDERS.values()],
    [("drives", np.bool_), ("engagement", np.uint8)],
)


def start_orders(tables: Tables) -> None:
    """Start those that were given since anything last moved."""
    start_new(tables.entities, tables.stats, STARTS)


def step_orders(world: World, tables: Tables) -> None:
    starts, rows = rows_by_order(tables, len(ORDERS))
    bounds = starts.tolist()
    for number, order in enumerate(ORDERS.values()):
        if bounds[number] < bounds[number + 1]:
            order.step(world, tables, rows[bounds[number] : bounds[number + 1]])


@kernel
def start_new(entities: Records, stats: Records, starts: Records) -> None:
    for unit in entities:
        if unit.order_is_new:
            start = starts[unit.order]
            unit.order_is_new, unit.engagement = False, start.engagement
            if start.drives and stats_of(stats, unit).mobile:
                drive_to(unit, unit.order_goal.x, unit.order_goal.y, 0.0)


@kernel
def rows_by_order(tables: Tables, orders: int) -> tuple[Ints, Ints]:
    """Where each order starts, and the rows. The stunned, and buildings with no order, are left out."""
    starts, rows = np.zeros(orders + 3, np.int64), np.empty(len(tables.actors), np.int64)
    keys = np.empty(len(tables.actors), np.uint8)
    for each, row in enumerate(tables.actors):
        entity = tables.entities[row]
        own = stats_of(tables.stats, entity)
        stepped = (entity.order != Order.NONE or own.mobile) and not own.stunned
        keys[each] = entity.order if stepped else orders
        starts[keys[each] + 2] += 1
    for key in range(1, len(starts)):
        starts[key] += starts[key - 1]
    for each, row in enumerate(tables.actors):
        rows[starts[keys[each] + 1]] = row
        starts[keys[each] + 1] += 1
    return starts, rows
