"""Has pymunk push apart whatever overlaps, as a pure function of this tick's numbers.

A space remembers contacts and pending corrections from step to step, and no save could hold those. So bodies
stand for nobody in particular: the few units that touch, and the cells that they touch, borrow one each for a
step. A second step with every body parked apart yields the corrections and makes the space forget. The cost
follows the contacts, whatever the size of the army or the map, and a checkpoint has nothing to rebuild.
"""

import math
from typing import Annotated

import numpy as np
import pymunk
from pymunk import batch

from game.compiled import Struct, entry_kernel
from game.geometry.arrays import Floats, Rows
from game.sim.movement.crowd import Crowd
from game.sim.movement.islands import CIRCLES_PER_BOX, Batches, make_batches, mass_of, take_batch
from game.sim.state.world import TICK_SECONDS, World
from game.sim.tables import Tables

MIN_BODIES = 4
SLOP = 0.01
OVERLAP_LEFT = 3.486784401e-11
"""The share of an overlap that is left after a second: 0.3 of it after each tick."""
PARKING, PARKING_GAP = 2**20 + 2**12 + 1, 2**12
"""Parked bodies stand too far apart to drift into one another, and all where floats have one precision."""
HASH_CELLS = 769
MOTION = batch.BodyFields.POSITION | batch.BodyFields.VELOCITY
Matrix = Annotated[Floats, np.float64, 2]


class _Pool(Struct):
    """A space of circles and one-cell boxes. Bodies never come or go, so batch rows keep their order."""

    builds: Matrix
    """Each circle's present radius and mass."""
    changed: Rows
    parked: Matrix
    motion: Matrix

    def __init__(self, circles: int) -> None:
        super().__init__(builds=np.zeros((circles, 2)), changed=np.empty(circles, np.int64))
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


def resolve_contacts(world: World, tables: Tables, touching: int, crowd: Crowd) -> None:
    """Set the velocity and drift of the agents that `find_contacts` has listed."""
    pools, batches = world.derived(_pools), tables.scratch(Batches)
    for number in range(make_batches(crowd, touching, batches, tables.tick)):
        size = 1 << (max(take_batch(crowd, batches, number), MIN_BODIES) - 1).bit_length()
        pool = pools.get(size) or pools.setdefault(size, _Pool(size))
        if changes := _lend_bodies(crowd, batches, pool):
            for index in pool.changed[:changes].tolist():
                radius, mass = pool.builds[index].tolist()
                # A body's own `__setattr__` costs more than the change does.
                object.__setattr__(pool.bodies[index], "mass", mass)
                pool.circles[index].unsafe_set_radius(radius)
        _take_back(crowd, batches, pool, pool.solving.take(), pool.parking.take())


@entry_kernel
def _lend_bodies(crowd: Crowd, batches: Batches, pool: _Pool) -> int:
    """Fill `pool.changed` with the circles whose builds have changed, and return how many have."""
    motion, builds, count = pool.motion, pool.builds, 0
    for index in range(batches.slot_count, len(motion)):
        for item in range(4):
            motion[index, item] = pool.parked[index, item]
    for index in range(batches.slot_count):
        agent, body = crowd.agents[batches.slots[index]], motion[index]
        body[0], body[1], body[2], body[3] = agent.x, agent.y, agent.vx, agent.vy
        if builds[index, 0] != agent.radius or builds[index, 1] != mass_of(agent):
            builds[index, 0], builds[index, 1], pool.changed[count] = agent.radius, mass_of(agent), index
            count += 1
    for index in range(batches.cell_count):
        for axis in range(2):
            motion[len(builds) + index, axis] = batches.cells[index, axis]
    return count


@entry_kernel
def _take_back(crowd: Crowd, batches: Batches, pool: _Pool, solved: Matrix, drifted: Matrix) -> None:
    for index in range(batches.slot_count):
        agent = crowd.agents[batches.slots[index]]
        agent.vx, agent.vy = solved[index, 2], solved[index, 3]
        agent.drift_x = drifted[index, 0] - pool.parked[index, 0]
        agent.drift_y = drifted[index, 1] - pool.parked[index, 1]
