"""Patrol: drive a loop, and fight on the way. Each leg goes to the back of the queue once it is driven."""

from enum import IntEnum

import numpy as np

from game.compiled import entry_kernel
from game.geometry.arrays import Ints
from game.sim.combat.targeting import advance_post, engage
from game.sim.movement.formation import Shape, formation
from game.sim.movement.groups import form_group
from game.sim.orders.base import GroundOrder, OrderType
from game.sim.orders.queue import finish_each, give
from game.sim.state.entities import Engagement, Order
from game.sim.state.motion import Tactic
from game.sim.state.world import World
from game.sim.systems import System
from game.sim.tables import Tables, having, rows_having, tables_of

TURN_TICKS = 10
"""A patrol turns round at most this often, so that one with nowhere to go costs little."""


class Patrol(GroundOrder):
    """Attack-move back and forth between here and `goal`."""

    order, ranked = Order.PATROL, True
    title, description = "Patrol", "Go back and forth, fighting on the way."


class State(IntEnum):
    FIRST_LEG = 0
    """The loop doesn't yet hold the place where the patrol began."""
    LOOPING = 1


def _turn_round(world: World) -> None:
    rows = rows_having(tables_of(world), Order.PATROL)
    entities, queue = world.entities, world.queued_orders
    busy, groups = entities.driving[rows] | (entities.target[rows] != 0), entities.group[rows]
    turning = rows[~busy & ~np.isin(groups, groups[busy & (groups != 0)])]
    if not len(turning):
        return
    # Another kind of order in the queue ends the loop.
    looping = turning[~np.isin(entities.id[turning], queue.unit[queue.order != Order.PATROL])]
    _queue_the_way_back(world, looping[entities.order_state[looping] == State.FIRST_LEG])
    give(world, looping, Order.PATROL, entities.order_goal[looping], True, group=entities.group[looping])
    queue.state[np.isin(queue.unit, entities.id[looping])] = State.LOOPING
    finish_each(world, turning)


def _queue_the_way_back(world: World, rows: Ints) -> None:
    """Each unit goes back to where it began; a group that keeps its ranks forms them there."""
    entities = world.entities
    for group in np.unique(entities.group[rows]).tolist():
        members = rows[entities.group[rows] == group]
        places = entities.order_origin[members]
        if world.groups.paced[world.groups.living_rows([group])].any():
            places, groups = formation(world, members, places.mean(axis=0), Shape(ranked=True))
        else:
            groups = np.full(len(members), group and form_group(world, members, places, False))
        give(world, members, Order.PATROL, places, True, group=groups)


@entry_kernel
def _fight(tables: Tables) -> None:
    for row in tables.by_order[having(tables, Order.PATROL)]:
        unit = tables.entities[row]
        engage(tables, unit)
        advance_post(tables, unit)
        if unit.tactic == Tactic.CHASE:
            # It may have been waiting for the rest at the end of its leg.
            unit.driving = True


SYSTEMS = System(_fight), System(then=_turn_round, every=TURN_TICKS)
TYPE = OrderType((Patrol,), SYSTEMS, State, drives=True, engagement=Engagement.IN_SIGHT)
