"""One tick of movement: its passes, in order."""

import numpy as np

from game.compiled import entry_kernel
from game.geometry.arrays import Rows
from game.sim.census import census_of
from game.sim.movement.avoidance import limit_closing, make_room, settle_right_of_way
from game.sim.movement.contacts import resolve_contacts
from game.sim.movement.crowd import Crowd
from game.sim.movement.groups import forget_empty_groups, trade_places
from game.sim.movement.islands import find_contacts
from game.sim.movement.neighbours import sort_into_buckets
from game.sim.movement.pace import PACE_TICKS, keep_pace
from game.sim.movement.pairs import PAIRS_PER_AGENT, WALLS_PER_AGENT, find_pairs, find_walls
from game.sim.movement.planning import plan_routes
from game.sim.movement.routes import review_routes
from game.sim.movement.steering import advance_agents, gather_agents, turn_and_accelerate
from game.sim.state.world import World
from game.sim.tables import Tables


def move_units(world: World, tables: Tables) -> None:
    census, groups, tick = census_of(world), world.groups, tables.tick
    if grouped := len(groups):
        forget_empty_groups(world)
        trade_places(tables.entities, tables.units, tick)
    if asking := review_routes(tables):
        plan_routes(world, tables, tables.listed[:asking].copy())
    if grouped and tick % PACE_TICKS == 0 and groups.paced.any():
        keep_pace(tables, groups.records, groups.index)
    # Aircraft make way only for one another.
    for units in (census.surface_units, census.aircraft):
        if len(units):
            if touching := _steer(tables, crowd := tables.scratch(Crowd), units):
                resolve_contacts(world, tables, crowd, touching)
            advance_agents(tables, crowd)


@entry_kernel
def _steer(tables: Tables, crowd: Crowd, units: Rows) -> int:
    """Give each agent a velocity. Returns how many are `touching`."""
    count = len(units)
    agents, near = crowd.agents[:count], np.empty(count + 1, np.uint32)
    grid = sort_into_buckets(tables.entities, units)
    gather_agents(tables, grid.rows, agents)
    pairs = crowd.pairs[: find_pairs(agents, grid, near, crowd.pairs[: count * PAIRS_PER_AGENT])]
    settle_right_of_way(agents, pairs)
    turn_and_accelerate(tables.entities, tables.stats, agents)
    make_room(agents, pairs)
    walls = crowd.walls[: find_walls(agents, tables.clearances, crowd.walls[: count * WALLS_PER_AGENT])]
    limit_closing(agents, pairs, walls, tables.tick)
    crowd.agent_count, crowd.pair_count, crowd.wall_count = count, len(pairs), len(walls)
    return find_contacts(agents, pairs, walls, crowd.touching)
