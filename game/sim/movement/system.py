"""One tick of movement: its passes, in order."""

from typing import NamedTuple

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Records
from game.sim.census import census_of
from game.sim.movement.agents import AGENT
from game.sim.movement.avoidance import limit_closing, make_room, settle_right_of_way
from game.sim.movement.contacts import find_contacts, resolve_contacts
from game.sim.movement.groups import forget_empty_groups, trade_places
from game.sim.movement.neighbours import sort_into_buckets
from game.sim.movement.pace import PACE_TICKS, keep_pace
from game.sim.movement.pairs import PAIR, PAIRS_PER_AGENT, WALL, WALLS_PER_AGENT, find_pairs, find_walls
from game.sim.movement.planning import plan_routes
from game.sim.movement.routes import review_routes
from game.sim.movement.steering import advance_agents, gather_agents, turn_and_accelerate
from game.sim.navigation.grid import navigation_of
from game.sim.state.world import World
from game.sim.tables import Tables


class Scratch(NamedTuple):
    """What the passes write for one another. It is kept from tick to tick only to save allocating it."""

    agents: Records
    pairs: Records
    walls: Records
    rows: Ints


def _scratch_space(_: World) -> list[Scratch]:
    return [new_scratch(0)]


def new_scratch(units: int) -> Scratch:
    pairs, walls = np.empty(units * PAIRS_PER_AGENT, PAIR), np.empty(units * WALLS_PER_AGENT, WALL)
    return Scratch(np.empty(units, AGENT), pairs, walls, np.empty(units, np.int64))


def move_units(world: World, tables: Tables) -> None:
    census, kept = census_of(world), world.derived(_scratch_space)
    units = census.units
    if len(kept[0].agents) < len(units):
        kept[0] = new_scratch(2 * len(units))
    scratch, groups = kept[0], world.groups
    forget_empty_groups(world)
    if len(groups):
        trade_places(tables.entities, units, tables.tick)
    if asking := review_routes(tables, units, navigation_of(world).layouts, scratch.rows):
        plan_routes(world, tables, scratch.rows[:asking])
    if tables.tick % PACE_TICKS == 0 and groups.paced.any():
        keep_pace(tables, units, groups.records, groups.index)
    # Aircraft make way only for one another.
    for crowd in (census.surface_units, census.aircraft):
        if len(crowd):
            _move_crowd(world, tables, crowd, scratch)


def _move_crowd(world: World, tables: Tables, units: Ints, scratch: Scratch) -> None:
    pairs, walls, touching = steer(tables, units, scratch)
    agents = scratch.agents[: len(units)]
    if touching:
        resolve_contacts(world, agents, scratch.pairs[:pairs], scratch.walls[:walls], scratch.rows[:touching])
    advance_agents(tables.entities, tables.stats, tables.clearances, agents)


@kernel
def steer(tables: Tables, units: Ints, scratch: Scratch) -> tuple[int, int, int]:
    """Give each agent a velocity. Returns the numbers of pairs, walls and touching agents."""
    count = len(units)
    agents, near = scratch.agents[:count], np.empty(count + 1, np.uint32)
    grid = sort_into_buckets(tables.entities, units)
    gather_agents(tables, grid.rows, agents)
    pairs = scratch.pairs[: find_pairs(agents, grid, near, scratch.pairs[: count * PAIRS_PER_AGENT])]
    settle_right_of_way(agents, pairs)
    turn_and_accelerate(tables.entities, tables.stats, agents)
    make_room(agents, pairs)
    walls = scratch.walls[: find_walls(agents, tables.clearances, scratch.walls[: count * WALLS_PER_AGENT])]
    limit_closing(agents, pairs, walls, tables.tick)
    return len(pairs), len(walls), find_contacts(agents, pairs, walls, scratch.rows)
