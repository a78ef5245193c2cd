"""Gives, queues and finishes orders, whatever they are."""

from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats, Ints, Mask, Record, Records, Rows
from game.sim.movement.driving import halt
from game.sim.state.entities import LEASH, Engagement, EntityRecords, Order, QueuedOrders
from game.sim.state.ids import IdIndex, row_of
from game.sim.state.motion import NO_SPEED_LIMIT, Tactic
from game.sim.state.world import World

QueueRecords = Annotated[Records, QueuedOrders.record_type]


def give(
    world: World, rows: Ints, order: Order, goals: ArrayLike, queued: bool = False, **columns: ArrayLike
) -> None:
    """Give some units an order, now or after those that they have. `columns` are more of `QueuedOrders`."""
    entities, queue = world.entities, world.queued_orders
    orders = QueuedOrders(len(rows), unit=entities.id[rows], order=int(order), goal=goals, **columns)
    if queued:
        busy = (entities.order[rows] != Order.NONE) | entities.has_queue[rows]
        queue.extend(waiting := orders.take(busy.nonzero()[0]), len(waiting))
        entities.has_queue[rows[busy]] = True
        rows, orders = rows[~busy], orders.take((~busy).nonzero()[0])
    elif len(queue) and entities.has_queue[rows].any():
        entities.has_queue[rows] = False
        queue.drop(np.isin(queue.unit, entities.id[rows]))
    assign(entities.records, rows, orders.records)


def last_goals(world: World, rows: Ints) -> Floats:
    """Where some units will be when the orders that they have are done."""
    entities, queue = world.entities, world.queued_orders
    goals = np.where(entities.order[:, None] == Order.NONE, entities.position, entities.order_goal)
    units, last = np.unique(queue.unit[::-1], return_index=True)
    goals[entities.rows_of(units)] = queue.goal[::-1][last]
    return np.asarray(goals[rows])


def take_up_queued_orders(world: World) -> None:
    """Have each unit whose order has ended go on to the next in its queue."""
    entities, queue = world.entities, world.queued_orders
    rows, taken = _next_orders(entities.records, entities.index, queue.records)
    if len(rows):
        assign(entities.records, rows, queue.take(taken.nonzero()[0]).records)
        queue.drop(taken)


@kernel
def finish(unit: Record) -> None:
    """End a unit's order. The next in its queue begins at the end of the tick."""
    unit.order, unit.order_state, unit.tactic = Order.NONE, 0, Tactic.NONE
    unit.engagement, unit.leash, unit.windup_end = Engagement.NEARBY, LEASH, 0
    unit.post, unit.speed_limit, unit.has_right_of_way = unit.position, NO_SPEED_LIMIT, False
    halt(unit)


def finish_each(world: World, rows: Ints) -> None:
    """`finish` for some rows, from Python."""
    _finish_each(world.entities.records, rows)


@entry_kernel
def _finish_each(entities: EntityRecords, rows: Rows) -> None:
    for row in rows:
        finish(entities[row])


@entry_kernel
def assign(entities: EntityRecords, rows: Rows, orders: QueueRecords) -> None:
    """Leave nothing of the last order. The new one starts before anything next moves."""
    for index, given in enumerate(orders):
        unit = entities[rows[index]]
        finish(unit)
        unit.order, unit.order_state, unit.order_is_new = given.order, given.state, True
        unit.order_goal, unit.order_target = given.goal, given.target
        unit.group, unit.scripted, unit.order_origin = given.group, given.scripted, unit.position
        unit.order_ability = given.ability
        unit.failed_drives = unit.wait_until = unit.target = unit.obstacle = unit.attacker = 0


@entry_kernel
def _next_orders(entities: EntityRecords, index: IdIndex, queue: QueueRecords) -> tuple[Ints, Mask]:
    """The rows of the units that are free for their next order, and which of the queue those orders are."""
    rows, taken, count = np.empty(len(queue), np.int64), np.zeros(len(queue), np.bool_), 0
    served = np.zeros(len(entities), np.bool_)
    for item, waiting in enumerate(queue):
        row = row_of(index, waiting.unit)
        if entities[row].order == Order.NONE:
            entities[row].has_queue = served[row]
            if not served[row]:
                served[row], taken[item], rows[count] = True, True, row
                count += 1
    return rows[:count], taken
