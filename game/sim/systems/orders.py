"""Each unit's current order and its queue. The other systems carry the orders out."""

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Mask
from game.sim.movement.driving import drive_to, halt
from game.sim.movement.ground import ground_of
from game.sim.state.entities import Order, Stage
from game.sim.state.world import World

PATROL_TICKS = 10
"""A patrol turns round at most this often, so that one with nowhere to go costs little."""
_DRIVES = np.isin(np.arange(len(Order)), [Order.MOVE, Order.ATTACK_MOVE, Order.PATROL])


def give(
    world: World, rows: Ints, order: Order, goals: ArrayLike, target: int = 0, queued: bool = False
) -> None:
    entities = world.entities
    places = np.empty((len(rows), 2))
    places[:] = goals
    if queued:
        busy = (entities.order[rows] != Order.NONE) | entities.has_queue[rows]
        _enqueue(world, rows[busy], order, places[busy], target)
        rows, places = rows[~busy], places[~busy]
    else:
        _forget_queues(world, rows)
    _begin(world, rows, np.full(len(rows), int(order)), places, target)


def stop(world: World, rows: Ints) -> None:
    give(world, rows, Order.NONE, (0, 0))


def advance_orders(world: World) -> None:
    """End the orders that are done, and begin those that waited behind them."""
    entities = world.entities
    rows = _finish(
        world.tick, ground_of(world).actors,
        entities.order, entities.stage, entities.driving, entities.target, entities.has_queue,
    )  # fmt: skip
    if not len(rows):
        return
    patrols = rows[entities.order[rows] == Order.PATROL]
    looping = patrols[_continue_patrols(world, patrols)] if len(patrols) else patrols
    queue = world.queued_orders
    waiting, first = np.unique(queue.unit, return_index=True)
    first = first[waiting.searchsorted(entities.id[rows])]
    _begin(world, rows, queue.order[first], queue.goal[first], queue.target[first])
    entities.stage[looping] = Stage.RETURN
    taken = np.zeros(len(queue), bool)
    taken[first] = True
    queue.drop(taken)
    entities.has_queue[rows] = np.isin(entities.id[rows], queue.unit)


def _continue_patrols(world: World, rows: Ints) -> Mask:
    """Put the legs just driven at the back of the queue, unless another kind of order waits there."""
    entities, queue = world.entities, world.queued_orders
    looping = ~np.isin(entities.id[rows], queue.unit[queue.order != Order.PATROL])
    rows = rows[looping]
    first_leg = rows[entities.stage[rows] != Stage.RETURN]
    _enqueue(world, first_leg, Order.PATROL, entities.post[first_leg], 0)
    _enqueue(world, rows, Order.PATROL, entities.order_goal[rows], 0)
    return looping


def _enqueue(world: World, rows: Ints, order: Order, goals: Floats, target: int) -> None:
    world.queued_orders.add(len(rows), unit=world.entities.id[rows], order=order, goal=goals, target=target)
    world.entities.has_queue[rows] = True


def _forget_queues(world: World, rows: Ints) -> None:
    entities, queue = world.entities, world.queued_orders
    if len(queue) and entities.has_queue[rows].any():
        entities.has_queue[rows] = False
        queue.drop(np.isin(queue.unit, entities.id[rows]))


def _begin(world: World, rows: Ints, orders: Ints, goals: Floats, targets: Ints | int) -> None:
    entities = world.entities
    entities.order[rows], entities.order_goal[rows], entities.order_target[rows] = orders, goals, targets
    entities.post[rows] = entities.position[rows]
    for column in (entities.stage, entities.tries, entities.wait_until, entities.target, entities.tactic):
        column[rows] = 0
    entities.obstacle[rows] = 0
    drives = _DRIVES[orders]
    halt(world, rows)
    drive_to(world, rows[drives], goals.compress(drives, axis=0))


@kernel
def _finish(
    tick: int, actors: Ints, order: Ints, stage: Ints, driving: Mask, target: Ints, has_queue: Mask
) -> Ints:
    """The rows that are due to begin their next order."""
    rows, count = np.empty(len(order), np.int64), 0
    for row in actors:
        now, there = order[row], not driving[row]
        # These two never end by themselves, so they give way.
        endless = now == Order.HOLD or now == Order.GUARD
        if (now == Order.MOVE and there) or (endless and has_queue[row]):
            order[row], stage[row] = Order.NONE, Stage.START
        turning = now == Order.PATROL and there and target[row] == 0 and tick % PATROL_TICKS == 0
        if turning or (order[row] == Order.NONE and has_queue[row]):
            rows[count] = row
            count += 1
    return rows[:count]
