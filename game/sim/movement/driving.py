"""What the other systems call to move units, and the passes of a tick of movement, in order."""

from operator import attrgetter

import numpy as np
from numpy.typing import ArrayLike

from game.geometry.arrays import Ints
from game.sim.movement.avoidance import limit_closing, settle_right_of_way
from game.sim.movement.contacts import resolve_contacts
from game.sim.movement.crowd import AGENT, Units
from game.sim.movement.ground import ground_of
from game.sim.movement.neighbours import forget_neighbours, neighbours
from game.sim.movement.pairs import PAIR, PAIRS_PER_AGENT, WALL, WALLS_PER_AGENT, find_pairs, find_walls
from game.sim.movement.parties import trade_places
from game.sim.movement.planning import plan_routes
from game.sim.movement.routes import review_routes
from game.sim.movement.steering import advance_agents, gather_agents, turn_and_accelerate
from game.sim.state.motion import Plan
from game.sim.state.world import World

_columns_of = attrgetter(*Units._fields)


class _Workspace:
    def __init__(self, world: World) -> None:
        stats = world.stats
        numbers = (stats.radius * stats.mobile, stats.speed, stats.acceleration, stats.turn_rate, stats.mass)
        self.builds = np.stack(numbers, axis=1)
        self.make_space(0)

    def make_space(self, count: int) -> None:
        self.agents = np.empty(count, AGENT)
        self.pairs = np.empty(count * PAIRS_PER_AGENT, PAIR)
        self.walls = np.empty(count * WALLS_PER_AGENT, WALL)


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
    count, tick, ground, work = len(world.entities), world.tick, ground_of(world), world.derived(_Workspace)
    units, builds, room = Units(*_columns_of(world.entities)), work.builds, ground.room
    trade_places(units, tick)
    asking = review_routes(units, builds, room, ground.footprints, tick)
    if len(asking):
        ground.prepare_lattices()
        plan_routes(units, asking, builds, room, ground.links, ground.regions, ground.fields)

    if count > len(work.agents):
        work.make_space(2 * count)
    agents, grid = work.agents[:count], neighbours(world)
    gather_agents(units, builds, world.players.team, room, grid.rows, agents)
    pairs = work.pairs[: find_pairs(agents, grid, units.id, work.pairs[: count * PAIRS_PER_AGENT])]
    settle_right_of_way(agents, pairs)
    turn_and_accelerate(units, builds, agents)
    walls = work.walls[: find_walls(agents, room, work.walls[: count * WALLS_PER_AGENT])]
    limit_closing(agents, pairs, walls, tick)
    resolve_contacts(world, agents, pairs, walls)
    advance_agents(units, builds, room, agents)
    forget_neighbours(world)
