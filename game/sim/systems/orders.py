"""Each unit's current order and its queue."""

import numpy as np

from game.geometry.arrays import Floats, Ints
from game.sim.commands import GroundOrder, UnitCommand
from game.sim.movement.driving import drive_to, halt
from game.sim.movement.formation import formation
from game.sim.state.entities import Order
from game.sim.state.world import World


def commanded_rows(world: World, command: UnitCommand) -> Ints:
    entities = world.entities
    rows = entities.living_rows(np.unique(command.units))
    return rows.compress((entities.player[rows] == command.player) & world.stats.mobile[entities.kind[rows]])


def give_ground_order(world: World, command: GroundOrder, order: Order) -> None:
    entities, rows = world.entities, commanded_rows(world, command)
    places = formation(world, rows, command.goal, command.line)
    if not command.queued:
        stop(world, rows)
    busy = entities.order[rows] != Order.NONE
    world.queued_orders.add(int(busy.sum()), unit=entities.id[rows[busy]], order=order, goal=places[busy])
    _begin(world, rows[~busy], order, places[~busy])


def stop(world: World, rows: Ints) -> None:
    world.entities.order[rows] = Order.NONE
    world.queued_orders.drop(np.isin(world.queued_orders.unit, world.entities.id[rows]))
    halt(world, rows)


def advance_orders(world: World) -> None:
    """End the orders that are done, and begin those that waited behind them."""
    entities, queue = world.entities, world.queued_orders
    entities.order[(entities.order == Order.MOVE) & ~entities.driving] = Order.NONE
    if len(queue):
        units, first = np.unique(queue.unit, return_index=True)
        rows = entities.rows_of(units)
        free = entities.order[rows] == Order.NONE
        _begin(world, rows[free], queue.order[first[free]], queue.goal[first[free]])
        queue.drop(np.isin(np.arange(len(queue)), first[free]))


def _begin(world: World, rows: Ints, orders: Ints | Order, goals: Floats) -> None:
    world.entities.order[rows], world.entities.order_goal[rows] = orders, goals
    drive_to(world, rows, goals)
