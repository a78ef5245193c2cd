"""One tick of movement: its passes, in order."""

import numpy as np

from game.compiled import entry_kernel
from game.sim.census import census_of
from game.sim.movement.avoidance import make_room, settle_right_of_way
from game.sim.movement.closing import limit_closing
from game.sim.movement.contacts import resolve_contacts
from game.sim.movement.crowd import Crowd
from game.sim.movement.groups import (
    TICKS_BETWEEN_SWEEPS,
    TICKS_BETWEEN_TRADES,
    forget_empty_groups,
    trade_places,
)
from game.sim.movement.islands import find_contacts
from game.sim.movement.neighbours import sort_into_buckets
from game.sim.movement.pace import PACE_TICKS, keep_pace
from game.sim.movement.pairs import PAIRS_PER_AGENT, WALLS_PER_AGENT, find_pairs, find_walls
from game.sim.movement.planning import plan_routes
from game.sim.movement.routes import review_routes
from game.sim.movement.steering import advance_agents, gather_agents, turn_and_accelerate
from game.sim.state.world import World
from game.sim.systems import System
from game.sim.tables import Tables, tables_of


@entry_kernel
def _steer(tables: Tables, crowd: Crowd) -> int:
    """Give each agent a velocity. Returns how many are `touching`."""
    units = tables.aircraft if crowd.in_the_air else tables.surface_units
    count = len(units)
    agents, near = crowd.agents[:count], np.empty(count + 1, np.uint32)
    grid = sort_into_buckets(tables.entities, units)
    gather_agents(tables, grid.rows, agents)
    pairs = crowd.pairs[: find_pairs(agents, grid, near, crowd.pairs[: count * PAIRS_PER_AGENT])]
    settle_right_of_way(agents, pairs)
    turn_and_accelerate(tables.entities, tables.stats, agents)
    make_room(agents, pairs)
    walls = crowd.walls[: find_walls(agents, tables.clearances, crowd.walls[: count * WALLS_PER_AGENT])]
    limit_closing(agents, pairs, walls, crowd.limits, tables.tick)
    crowd.agent_count, crowd.pair_count, crowd.wall_count = count, len(pairs), len(walls)
    return find_contacts(agents, pairs, walls, crowd.touching)


def _plan(world: World, tables: Tables, asking: int) -> None:
    plan_routes(world, tables, tables.listed[:asking].copy())


def _trade(world: World) -> None:
    trade_places(world.entities.records, census_of(world).units, world.tick)


def _keep_pace(world: World) -> None:
    if (groups := world.groups).paced.any():
        keep_pace(tables_of(world), groups.records, groups.index)


def _any_groups(world: World) -> int:
    return len(world.groups)


def _any_aircraft(world: World) -> int:
    return len(census_of(world).aircraft)


def _aircraft(tables: Tables) -> Crowd:
    return Crowd(tables, in_the_air=True)


MOVEMENT = (
    System(then=forget_empty_groups, when=_any_groups, every=TICKS_BETWEEN_SWEEPS),
    System(then=_trade, when=_any_groups, every=TICKS_BETWEEN_TRADES),
    System(review_routes, _plan),
    System(then=_keep_pace, when=_any_groups, every=PACE_TICKS),
    System(_steer, resolve_contacts, (Crowd,)),
    System(advance_agents, scratch=(Crowd,)),
    # Aircraft make way only for one another.
    System(_steer, resolve_contacts, (_aircraft,), when=_any_aircraft),
    System(advance_agents, scratch=(_aircraft,), when=_any_aircraft),
)
