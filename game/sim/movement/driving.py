"""What the other systems call to move units, and the passes of a tick of movement, in order."""

from operator import attrgetter

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints
from game.sim.movement.avoidance import limit_closing, settle_right_of_way
from game.sim.movement.contacts import find_contacts, resolve_contacts
from game.sim.movement.crowd import AGENT, Units
from game.sim.movement.ground import ground_of
from game.sim.movement.neighbours import forget_neighbours, sort_into_buckets
from game.sim.movement.pairs import PAIR, PAIRS_PER_AGENT, WALL, WALLS_PER_AGENT, find_pairs, find_walls
from game.sim.movement.parties import trade_places
from game.sim.movement.planning import plan_routes
from game.sim.movement.routes import review_routes
from game.sim.movement.steering import advance_agents, gather_agents, turn_and_accelerate
from game.sim.state.entities import Entities
from game.sim.state.motion import Plan
from game.sim.state.world import World

_columns_of = attrgetter(*Units._fields)
_NO_PLAN = int(Plan.NONE)
"""numpy is slow to make sense of an enum."""


class _Workspace:
    def __init__(self, world: World) -> None:
        stats = world.stats
        numbers = (stats.radius, stats.speed, stats.acceleration, stats.turn_rate, stats.mass)
        self.builds = np.stack(numbers, axis=1)
        self._agents, self._pairs, self._walls = (np.empty(0, each) for each in (AGENT, PAIR, WALL))
        self.fit(world.entities, len(ground_of(world).movers))

    def fit(self, entities: Entities, count: int) -> None:
        """Call whenever the table has new columns, or another number of units."""
        self.units = Units(*_columns_of(entities))
        if count > len(self._agents):
            self._agents = np.empty(2 * count, AGENT)
            self._pairs = np.empty(2 * count * PAIRS_PER_AGENT, PAIR)
            self._walls = np.empty(2 * count * WALLS_PER_AGENT, WALL)
        self.agents = self._agents[:count]
        self.pairs, self.walls = (
            self._pairs[: count * PAIRS_PER_AGENT],
            self._walls[: count * WALLS_PER_AGENT],
        )
        self.rows = np.empty(count, np.int64)


def drive_to(world: World, rows: Ints, goals: ArrayLike, reach: ArrayLike = 0.0) -> None:
    """Send units to within `reach` of their goals, or as near as they can get. `driving` then turns False."""
    entities = world.entities
    entities.goal[rows], entities.reach[rows], entities.driving[rows] = goals, reach, True
    entities.plan[rows] = _NO_PLAN


def halt(world: World, rows: Ints) -> None:
    world.entities.driving[rows] = False


def checkpoint(world: World) -> None:
    """Forget whatever the arrays don't hold."""
    forget_neighbours(world)


def move_units(world: World) -> None:
    tick, ground, work = world.tick, ground_of(world), world.derived(_Workspace)
    movers, room, builds = ground.movers, ground.room, work.builds
    if world.entities.id is not work.units.id or len(movers) != len(work.agents):
        work.fit(world.entities, len(movers))
    units, agents, rows = work.units, work.agents, work.rows
    trade_places(units, movers, tick)
    if asking := review_routes(units, movers, builds, room, ground.footprints, tick, rows):
        ground.prepare_lattices()
        plan_routes(units, rows[:asking], builds, room, ground.links, ground.regions, ground.fields)

    teams, walls = world.players.team, work.walls
    wall_count, touching = _steer(units, movers, builds, teams, room, tick, agents, work.pairs, walls, rows)
    if touching:
        resolve_contacts(world, agents, walls[:wall_count], rows[:touching])
    advance_agents(
        agents, builds, room, units.kind, units.legs, units.position, units.velocity, units.backing,
        units.closest, units.stalled, units.detour, units.crowding,
    )  # fmt: skip
    forget_neighbours(world)


@kernel
def _steer(
    units: Units, movers: Ints, builds: Floats, teams: Ints, room: Ints, tick: int,
    agents: Array, pairs: Array, walls: Array, touching: Ints,
) -> tuple[int, int]:  # fmt: skip
    """Fill the last four. Returns how many walls there are, and how many agents touch something."""
    grid = sort_into_buckets(units.position, movers)
    gather_agents(units, builds, teams, room, grid.rows, agents)
    near = np.empty(len(agents) + 1, np.uint32)
    pairs = pairs[: find_pairs(agents, grid, units.id, near, pairs)]
    settle_right_of_way(agents, pairs)
    turn_and_accelerate(units.kind, units.heading, units.detour, builds, agents)
    walls = walls[: find_walls(agents, room, walls)]
    limit_closing(agents, pairs, walls, tick)
    return len(walls), find_contacts(agents, pairs, walls, touching)
