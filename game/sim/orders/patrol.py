"""Patrol: drive a loop, and fight on the way. Each leg goes to the back of the queue once it is driven."""

from enum import IntEnum

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints
from game.sim.combat.targeting import engage
from game.sim.orders.base import GroundOrder, OrderType
from game.sim.orders.queue import enqueue, finish_each
from game.sim.state.entities import Engagement, Order
from game.sim.state.world import World
from game.sim.tables import Tables

TURN_TICKS = 10
"""A patrol turns round at most this often, so that one with nowhere to go costs little."""


class Patrol(GroundOrder):
    """Attack-move back and forth between here and `goal`."""

    order = Order.PATROL
    title, description = "Patrol", "Drive back and forth, fighting on the way."


class State(IntEnum):
    FIRST_LEG = 0
    """The loop doesn't yet hold the place where the patrol began."""
    LOOPING = 1


def step(world: World, tables: Tables, rows: Ints) -> None:
    if not len(turning := _fight_or_turn(tables, rows)):
        return
    entities, queue = world.entities, world.queued_orders
    # Another kind of order in the queue ends the loop.
    looping = turning[~np.isin(entities.id[turning], queue.unit[queue.order != Order.PATROL])]
    first_leg = looping[entities.order_state[looping] == State.FIRST_LEG]
    enqueue(world, first_leg, Order.PATROL, entities.order_origin[first_leg])
    enqueue(world, looping, Order.PATROL, entities.order_goal[looping])
    queue.state[np.isin(queue.unit, entities.id[looping])] = State.LOOPING
    finish_each(world, turning)


@kernel
def _fight_or_turn(tables: Tables, rows: Ints) -> Ints:
    """Returns the rows that have come to the end of a leg."""
    turning, count = np.empty(len(rows), np.int64), 0
    for row in rows:
        unit = tables.entities[row]
        engage(tables, unit)
        if not unit.driving and unit.target == 0 and tables.tick % TURN_TICKS == 0:
            turning[count] = row
            count += 1
    return turning[:count]


TYPE = OrderType((Patrol,), step, State, drives=True, engagement=Engagement.IN_SIGHT)
