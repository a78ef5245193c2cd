"""What the other systems call to move units, and the passes of a tick of movement, in order."""

from operator import attrgetter

import numpy as np
from numpy.typing import ArrayLike

from game.geometry.arrays import Ints
from game.sim.movement import avoidance, steering
from game.sim.movement.contacts import resolve_contacts
from game.sim.movement.crowd import AGENT, Units
from game.sim.movement.ground import ground_of
from game.sim.movement.neighbours import forget_neighbours, neighbours
from game.sim.movement.occupancy import free_spot_near
from game.sim.movement.parties import trade_places
from game.sim.movement.planning import plan_routes
from game.sim.movement.routes import review_routes
from game.sim.state.motion import Plan
from game.sim.state.world import World

FARTHEST_RESCUE = 24.0
_columns_of = attrgetter(*Units._fields)


class _Workspace:
    def __init__(self, world: World) -> None:
        stats = world.stats
        numbers = (stats.radius * stats.mobile, stats.speed, stats.acceleration, stats.turn_rate, stats.mass)
        self.builds = np.stack(numbers, axis=1)
        self.make_space(0)

    def make_space(self, count: int) -> None:
        self.agents = np.empty(count, AGENT)
        self.pairs = np.empty(count * avoidance.PAIRS_PER_AGENT, avoidance.PAIR)
        self.walls = np.empty(count * avoidance.WALLS_PER_AGENT, avoidance.WALL)


def drive_to(world: World, rows: Ints, goals: ArrayLike, reach: ArrayLike = 0.0) -> None:
    """Send units to within `reach` of their goals, or as near as they can get. `driving` then turns False."""
    entities = world.entities
    entities.goal[rows], entities.reach[rows], entities.driving[rows] = goals, reach, True
    entities.plan[rows] = Plan.NONE


def halt(world: World, rows: Ints) -> None:
    world.entities.driving[rows] = False


def checkpoint(world: World) -> None:
    """Forget whatever the arrays don't hold."""
    forget_neighbours(world)


def move_units(world: World) -> None:
    count, ground, work = len(world.entities), ground_of(world), world.derived(_Workspace)
    units, builds, room = Units(*_columns_of(world.entities)), work.builds, ground.room
    trade_places(units, world.tick)
    asking, buried = review_routes(units, builds, room, ground.layout, world.tick)
    if len(buried):
        _rescue(world, buried)
    if len(asking):
        ground.prepare_lattices()
        plan_routes(units, asking, builds, room, ground.links, ground.regions, ground.fields)

    if count > len(work.agents):
        work.make_space(2 * count)
    agents, grid = work.agents[:count], neighbours(world)
    steering.gather_agents(units, builds, world.players.team, room, grid.rows, agents)
    pairs = work.pairs[: count * avoidance.PAIRS_PER_AGENT]
    pairs = pairs[: avoidance.find_pairs(agents, grid, units.id, pairs)]
    avoidance.settle_right_of_way(agents, pairs)
    steering.turn_and_accelerate(units, builds, agents)
    walls = work.walls[: count * avoidance.WALLS_PER_AGENT]
    walls = walls[: avoidance.find_walls(agents, room, walls)]
    avoidance.limit_closing(agents, pairs, walls, world.tick)
    touching, cells = avoidance.find_contacts(agents, pairs, walls)
    if len(touching):
        resolve_contacts(world, agents, touching, cells)
    steering.advance_agents(units, builds, room, agents)
    forget_neighbours(world)


def _rescue(world: World, rows: Ints) -> None:
    """Lift out the units that were spawned in rock, or had a building put on top of them."""
    entities = world.entities
    for row in rows.tolist():
        radius = world.stats.radius[entities.kind[row]]
        if spot := free_spot_near(world, entities.position[row], radius, FARTHEST_RESCUE):
            entities.position[row], entities.plan[row] = spot, Plan.NONE
            forget_neighbours(world)
