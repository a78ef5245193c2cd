"""One tick of movement: its passes, in order."""

from typing import NamedTuple

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Records
from game.sim.movement.agents import AGENT
from game.sim.movement.avoidance import limit_closing, settle_right_of_way
from game.sim.movement.contacts import find_contacts, resolve_contacts
from game.sim.movement.groups import trade_places
from game.sim.movement.neighbours import forget_neighbours, sort_into_buckets
from game.sim.movement.pairs import PAIR, PAIRS_PER_AGENT, WALL, WALLS_PER_AGENT, find_pairs, find_walls
from game.sim.movement.planning import plan_routes
from game.sim.movement.routes import review_routes
from game.sim.movement.steering import advance_agents, gather_agents, turn_and_accelerate
from game.sim.navigation.grid import nav_grid
from game.sim.state.world import World
from game.sim.tables import Tables


class Scratch(NamedTuple):
    """What the passes write for one another. It is kept from tick to tick only to save allocating it."""

    agents: Records
    pairs: Records
    walls: Records
    rows: Ints


def _scratch_space(_: World) -> list[Scratch]:
    return [_new_scratch(0)]


def _new_scratch(units: int) -> Scratch:
    pairs, walls = np.empty(units * PAIRS_PER_AGENT, PAIR), np.empty(units * WALLS_PER_AGENT, WALL)
    return Scratch(np.empty(units, AGENT), pairs, walls, np.empty(units, np.int64))


def move_units(world: World, tables: Tables) -> None:
    grid, kept = nav_grid(world), world.derived(_scratch_space)
    if len(kept[0].agents) < len(grid.movers):
        kept[0] = _new_scratch(2 * len(grid.movers))
    movers, scratch = grid.movers, kept[0]
    trade_places(tables.entities, movers, tables.tick)
    if asking := review_routes(tables, movers, grid.footprints, scratch.rows):
        plan_routes(tables.entities, tables.stats, scratch.rows[:asking], grid.lattices())
    wall_count, touching = _steer(tables, movers, scratch)
    agents = scratch.agents[: len(movers)]
    if touching:
        resolve_contacts(world, agents, scratch.walls[:wall_count], scratch.rows[:touching])
    advance_agents(tables.entities, tables.stats, tables.clearance, agents)
    forget_neighbours(world)


@kernel
def _steer(tables: Tables, movers: Ints, scratch: Scratch) -> tuple[int, int]:
    """Give each agent a velocity. Returns how many walls there are, and how many agents touch something."""
    count = len(movers)
    agents, near = scratch.agents[:count], np.empty(count + 1, np.uint32)
    grid = sort_into_buckets(tables.entities, movers)
    gather_agents(tables, grid.rows, agents)
    pairs = scratch.pairs[: find_pairs(agents, grid, near, scratch.pairs[: count * PAIRS_PER_AGENT])]
    settle_right_of_way(agents, pairs)
    turn_and_accelerate(tables.entities, tables.stats, agents)
    walls = scratch.walls[: find_walls(agents, tables.clearance, scratch.walls[: count * WALLS_PER_AGENT])]
    limit_closing(agents, pairs, walls, tables.tick)
    return len(walls), find_contacts(agents, pairs, walls, scratch.rows)
