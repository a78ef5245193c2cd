"""Sends the units that a building makes along its rally points."""

import numpy as np

from game.geometry.arrays import Floats, Ints
from game.sim.movement.agents import ELBOW_ROOM
from game.sim.movement.occupancy import RoomSearch, free_spots, parking_units
from game.sim.navigation.grid import known_grid
from game.sim.orders.queue import give
from game.sim.state.entities import Order
from game.sim.state.world import World

MAX_RALLY_SPREAD = 32.0


def first_rally(world: World, building: int) -> Floats | None:
    legs = _legs(world, building)
    return world.rallies.goal[legs[0]] if len(legs) else None


def send_to_rally(world: World, unit: int, building: int) -> None:
    """To mine, to follow a friend, or else to a place of its own among those that have gone before."""
    rallies, rows, kind = world.rallies, np.array([unit]), world.entities.kind[unit]
    for leg in (legs := _legs(world, building)).tolist():
        order, goal = Order(rallies.order[leg]), rallies.goal[leg]
        if order is Order.GUARD or (order is Order.GATHER and world.stats.gathers[kind]):
            give(world, rows, order, goal, True, target=rallies.target[leg])
        else:
            give(
                world, rows, Order.MOVE, _parking_place(world, unit, goal) if leg == legs[-1] else goal, True
            )


def _legs(world: World, building: int) -> Ints:
    """A building's rows of `rallies`, with the goals of those that follow a unit brought up to date."""
    entities, rallies = world.entities, world.rallies
    legs = np.flatnonzero(rallies.building == entities.id[building])
    following = legs[entities.rows_of(rallies.target[legs]) >= 0]
    rallies.goal[following] = entities.position[entities.rows_of(rallies.target[following])]
    return legs


def _parking_place(world: World, unit: int, goal: Floats) -> Floats:
    player, kind = world.entities.player[unit], world.entities.kind[unit]
    medium, search = (
        world.stats.medium[kind],
        RoomSearch(world.stats.radius[kind], 1, ELBOW_ROOM, MAX_RALLY_SPREAD),
    )
    others = parking_units(world, player, medium)[:-1]  # It is the newest itself.
    spots = free_spots(known_grid(world, player, medium), others, goal, search)
    return np.asarray(spots[0] if len(spots) else goal)
