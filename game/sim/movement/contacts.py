"""Has pymunk push apart whatever overlaps, as a pure function of this tick's numbers.

A space remembers contacts and pending corrections from step to step, and no save could hold those. So bodies
stand for nobody in particular: the few units that touch, and the cells that they touch, borrow one each for a
step. A second step with every body parked apart yields the corrections and makes the space forget. The cost
follows the contacts, whatever the size of the army or the map, and a checkpoint has nothing to rebuild.
"""

import math
from itertools import pairwise

import numpy as np
import pymunk
from pymunk import batch

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Record
from game.sim.movement.agents import Agent, Mode
from game.sim.state.world import TICK_SECONDS, World

TOUCHING, JOSTLING = 0.04, 0.14
"""The overlap that calls for the solver: in metres at rest, and as a share of both radii on the move."""
MIN_BODIES, MAX_BODIES = 4, 128
CIRCLES_PER_BOX = 4
ANCHORED_MASS = 50
"""How many times heavier a unit is while it holds its ground."""
SLOP = 0.01
OVERLAP_LEFT = 3.486784401e-11
"""The share of an overlap that is left after a second: 0.3 of it after each tick."""
PARKING, PARKING_GAP = 2**20 + 2**12 + 1, 2**12
"""Parked bodies stand too far apart to drift into one another, and all where floats have one precision."""
HASH_CELLS = 769
MOTION = batch.BodyFields.POSITION | batch.BodyFields.VELOCITY


class _Pool:
    """A space of circles and one-cell boxes. Bodies never come or go, so batch rows keep their order."""

    def __init__(self, circles: int) -> None:
        self.space = space = pymunk.Space()
        space.solver_mode = pymunk.SolverMode.BASELINE
        space.iterations, space.collision_slop, space.collision_persistence = 6, SLOP, 1
        space.collision_bias = OVERLAP_LEFT
        space.use_spatial_hash(2.0, HASH_CELLS)
        self.bodies = [pymunk.Body(1, math.inf) for _ in range(circles)]
        self.circles = [pymunk.Circle(body, 0.5) for body in self.bodies]
        self.bodies += [
            pymunk.Body(body_type=pymunk.Body.KINEMATIC) for _ in range(circles // CIRCLES_PER_BOX)
        ]
        boxes = [pymunk.Poly.create_box(body, (1, 1)) for body in self.bodies[circles:]]
        for box in boxes:
            box.filter = pymunk.ShapeFilter(group=1)
        space.add(*self.bodies, *self.circles, *boxes)
        self.builds = np.zeros((circles, 2))
        """Each circle's present radius and mass."""
        self.changed = np.empty(circles, np.int64)
        # Each is parked in the middle of a cell of the hash, well off the map.
        self.parked = np.zeros((len(self.bodies), 4))
        self.parked[:, 0], self.parked[:, 1] = PARKING + PARKING_GAP * np.arange(len(self.bodies)), PARKING
        self.motion = self.parked.copy()
        self.solving, self.parking = _Step(space, self.motion), _Step(space, self.parked)


class _Step:
    """A step of a space that always starts from one array, of (x, y, vx, vy) for each body."""

    def __init__(self, space: pymunk.Space, start: Floats) -> None:
        self._space, self._shape = space, start.shape
        self._written, self._read = batch.Buffer(), batch.Buffer()
        self._written.set_float_buf(start)

    def take(self) -> Floats:
        """The result is valid until this step is taken again."""
        batch.set_space_bodies(self._space, MOTION, self._written)
        self._space.step(TICK_SECONDS)
        self._read.clear()
        batch.get_space_bodies(self._space, MOTION, self._read)
        return np.ndarray(self._shape, float, self._read.float_buf())


def _pools(world: World) -> dict[int, _Pool]:
    return {}


def resolve_contacts(world: World, agents: Array, pairs: Array, walls: Array, touching: Ints) -> None:
    """Set the velocity and drift of the agents that `find_contacts` has listed."""
    pools = world.derived(_pools)
    ordered, islands = _find_islands(agents, pairs, touching)
    starts = _pack_islands(agents, walls, ordered, islands, world.tick)
    for start, end in pairwise(starts.tolist()):
        slots, cells = _batch(agents, walls, ordered[start:end])
        size = 1 << (max(len(slots), CIRCLES_PER_BOX * len(cells), MIN_BODIES) - 1).bit_length()
        if size not in pools:
            pools[size] = _Pool(size)
        pool = pools[size]
        changes = _lend_bodies(agents, slots, cells, pool.parked, pool.motion, pool.builds, pool.changed)
        for index in pool.changed[:changes].tolist():
            radius, mass = pool.builds[index].tolist()
            # A body's own `__setattr__` costs more than the change does.
            object.__setattr__(pool.bodies[index], "mass", mass)
            pool.circles[index].unsafe_set_radius(radius)
        _take_back(agents, slots, pool.solving.take(), pool.parking.take(), pool.parked)


@kernel
def find_contacts(agents: Array, pairs: Array, walls: Array, slots: Ints) -> int:
    """Fill `slots` with the agents that will overlap something in spite of avoiding it. Returns how many."""
    for pair in pairs:
        first, second = agents[pair.first], agents[pair.second]
        closing = (first.vx - second.vx) * pair.nx + (first.vy - second.vy) * pair.ny
        jostling = (first.mode == Mode.DRIVING) | (second.mode == Mode.DRIVING)
        allowed = JOSTLING * (first.radius + second.radius) if jostling else TOUCHING
        if closing * TICK_SECONDS - pair.gap > allowed and max(first.mode, second.mode) != Mode.PILED:
            first.touching = second.touching = True
    for wall in walls:
        agents[wall.agent].touching |= wall.gap < -TOUCHING and agents[wall.agent].mode != Mode.PILED
    count = 0
    for slot in range(len(agents)):
        slots[count] = slot
        count += agents[slot].touching
    return count


@kernel
def _hits(agent: Agent, wall: Record) -> bool:
    return bool(agent.touching and wall.gap < (agent.vx * wall.nx + agent.vy * wall.ny) * TICK_SECONDS)


@kernel
def _find_islands(agents: Array, pairs: Array, touching: Ints) -> tuple[Ints, Ints]:
    """An island is agents that touch one another. Returns the slots by island, and where each starts."""
    first, following = np.empty(len(agents), np.int64), np.empty(len(agents), np.int64)
    for slot in touching:
        first[slot], following[slot] = slot, -1
    for pair in pairs:
        if agents[pair.first].touching and agents[pair.second].touching:
            one, other = _first_of(first, pair.first), _first_of(first, pair.second)
            first[max(one, other)] = min(one, other)
    for index in range(len(touching) - 1, -1, -1):
        slot, head = touching[index], _first_of(first, touching[index])
        if head != slot:
            following[slot], following[head] = following[head], slot
    ordered, starts = np.empty(len(touching), np.int64), np.zeros(len(touching) + 1, np.int64)
    count = islands = 0
    for slot in touching:
        if first[slot] == slot:
            while slot >= 0:
                ordered[count] = slot
                count, slot = count + 1, following[slot]
            islands += 1
            starts[islands] = count
    return ordered, starts[: islands + 1]


@kernel
def _pack_islands(agents: Array, walls: Array, ordered: Ints, islands: Ints, tick: int) -> Ints:
    """Give each agent its batch, and return where each batch starts.

    An island is solved whole, or cut up by its own size alone, so what becomes of it depends on no other.
    """
    cells, starts = np.zeros(len(agents), np.int64), np.zeros(len(ordered) + 2, np.int64)
    for wall in walls:
        cells[wall.agent] += _hits(agents[wall.agent], wall)
    batch = batch_cells = 0
    for island in range(len(islands) - 1):
        begin, end = islands[island], islands[island + 1]
        # A contact across a cut waits a tick, so the cuts keep moving.
        shift = tick * 97 % MAX_BODIES if end - begin > MAX_BODIES else 0
        for cut in range(begin - shift, end, MAX_BODIES):
            low, high, more_cells = max(cut, begin), min(cut + MAX_BODIES, end), 0
            for index in range(low, high):
                more_cells += cells[ordered[index]]
            batch_cells += more_cells
            full = high - starts[batch] > MAX_BODIES or batch_cells * CIRCLES_PER_BOX > MAX_BODIES
            if full and low > starts[batch]:
                batch, batch_cells = batch + 1, more_cells
                starts[batch] = low
            for index in range(low, high):
                agents[ordered[index]].batch = batch
    starts[batch + 1] = len(ordered)
    return starts[: batch + 2]


@kernel
def _first_of(first: Ints, member: int) -> int:
    """Union-find: the lowest slot of an island."""
    slot = first[member]
    while first[slot] != slot:
        first[slot] = first[first[slot]]
        slot = first[slot]
    return int(slot)


@kernel
def _mass_of(agent: Agent) -> float:
    return float(agent.mass) * (ANCHORED_MASS if agent.mode == Mode.ANCHORED else 1)


@kernel
def _batch(agents: Array, walls: Array, slots: Ints) -> tuple[Ints, Floats]:
    """The slots by mass, so that few circles change between uses; and the cells that they touch."""
    cells, count = np.empty((MAX_BODIES // CIRCLES_PER_BOX, 2)), 0
    for wall in walls:
        agent = agents[wall.agent]
        if _hits(agent, wall) and agent.batch == agents[slots[0]].batch and count < len(cells):
            cells[count, 0], cells[count, 1] = wall.cell_x + 0.5, wall.cell_y + 0.5
            count += 1
    ordered, done, mass = np.empty(len(slots), np.int64), 0, 0.0
    while done < len(slots):
        heavier = math.inf
        for slot in slots:
            if _mass_of(agents[slot]) > mass:
                heavier = min(heavier, _mass_of(agents[slot]))
            elif _mass_of(agents[slot]) == mass:
                ordered[done] = slot
                done += 1
        mass = heavier
    return ordered, cells[:count]


@kernel
def _lend_bodies(
    agents: Array, slots: Ints, cells: Floats, parked: Floats, motion: Floats, builds: Floats, changed: Ints
) -> int:
    """Fill `changed` with the circles whose builds have changed, and return how many have."""
    count = 0
    for index in range(len(slots), len(motion)):
        for item in range(4):
            motion[index, item] = parked[index, item]
    for index in range(len(slots)):
        agent = agents[slots[index]]
        motion[index, 0], motion[index, 1], motion[index, 2], motion[index, 3] = (
            agent.x,
            agent.y,
            agent.vx,
            agent.vy,
        )
        if builds[index, 0] != agent.radius or builds[index, 1] != _mass_of(agent):
            builds[index, 0], builds[index, 1], changed[count] = agent.radius, _mass_of(agent), index
            count += 1
    for index in range(len(cells)):
        motion[len(builds) + index, 0], motion[len(builds) + index, 1] = cells[index, 0], cells[index, 1]
    return count


@kernel
def _take_back(agents: Array, slots: Ints, solved: Floats, drifted: Floats, parked: Floats) -> None:
    for index in range(len(slots)):
        agent = agents[slots[index]]
        agent.vx, agent.vy = solved[index, 2], solved[index, 3]
        agent.drift_x, agent.drift_y = (
            drifted[index, 0] - parked[index, 0],
            drifted[index, 1] - parked[index, 1],
        )
