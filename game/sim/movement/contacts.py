"""Has pymunk push apart whatever overlaps, as a pure function of this tick's numbers.

A space remembers contacts and pending corrections from step to step, and no save could hold those. So bodies
stand for nobody in particular: the few units that touch, and the cells that they touch, borrow one each for a
step. A second step with every body parked apart yields the corrections and makes the space forget. The cost
follows the contacts, whatever the size of the army or the map, and a checkpoint has nothing to rebuild.
"""

import math

import numpy as np
import pymunk
from pymunk import batch

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints
from game.sim.movement.crowd import Mode
from game.sim.state.world import TICK_SECONDS, World

FEWEST_BODIES = 8
CIRCLES_PER_BOX = 4
ANCHORED_MASS = 50
"""How many times heavier a unit is while it holds its ground."""
SLOP = 0.01
OVERLAP_LEFT = 0.3
"""The share of an overlap that is left after one tick."""
MOTION = batch.BodyFields.POSITION | batch.BodyFields.VELOCITY


class _Pool:
    """A space of circles and one-cell boxes. Bodies never come or go, so batch rows keep their order."""

    def __init__(self, circles: int) -> None:
        self.space = space = pymunk.Space()
        space.solver_mode = pymunk.SolverMode.BASELINE
        space.iterations, space.collision_slop, space.collision_persistence = 6, SLOP, 1
        space.collision_bias = OVERLAP_LEFT ** (1 / TICK_SECONDS)
        space.use_spatial_hash(2.0, 6 * circles)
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
        # Each is parked in the middle of a cell of the hash, well off the map.
        lines, columns = np.divmod(np.arange(len(self.bodies)), 128)
        self.parked = np.zeros((len(self.bodies), 4))
        self.parked[:, 0], self.parked[:, 1] = -101 - 10 * columns, -101 - 10 * lines
        self._written, self._read = batch.Buffer(), batch.Buffer()

    def step(self, motion: Floats) -> Floats:
        """Takes and returns (x, y, vx, vy) for each body. The result is valid until the next step."""
        self._written.set_float_buf(motion)
        batch.set_space_bodies(self.space, MOTION, self._written)
        self.space.step(TICK_SECONDS)
        self._read.clear()
        batch.get_space_bodies(self.space, MOTION, self._read)
        return np.frombuffer(self._read.float_buf()).reshape(-1, 4)


def _pools(world: World) -> dict[int, _Pool]:
    return {}


def resolve_contacts(world: World, agents: Array, slots: Ints, cells: Floats) -> None:
    """Set the velocity and drift of the agents in `slots`, which touch one another or the given cells."""
    pools, needed = world.derived(_pools), max(len(slots), CIRCLES_PER_BOX * len(cells), FEWEST_BODIES)
    size = 1 << (needed - 1).bit_length()
    if size not in pools:
        pools[size] = _Pool(size)
    pool = pools[size]
    # With like units side by side, few circles need another radius or mass from one tick to the next.
    slots = slots[_likeness(agents, slots).argsort(kind="stable")]
    motion = pool.parked.copy()
    for index in _lend_bodies(agents, slots, cells, motion, pool.builds).tolist():
        radius, pool.bodies[index].mass = pool.builds[index].tolist()
        pool.circles[index].unsafe_set_radius(radius)
    solved = pool.step(motion).copy()
    _take_back(agents, slots, solved, pool.step(pool.parked), pool.parked)


@kernel
def _mass_of(agent: Array) -> float:
    return float(agent.mass) * (ANCHORED_MASS if agent.mode == Mode.ANCHORED else 1)


@kernel
def _likeness(agents: Array, slots: Ints) -> Floats:
    keys = np.empty(len(slots))
    for index in range(len(slots)):
        keys[index] = _mass_of(agents[slots[index]]) + agents[slots[index]].radius
    return keys


@kernel
def _lend_bodies(agents: Array, slots: Ints, cells: Floats, motion: Floats, builds: Floats) -> Ints:
    """Returns the circles whose builds have changed."""
    changed, count = np.empty(len(slots), np.int64), 0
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
    return changed[:count]


@kernel
def _take_back(agents: Array, slots: Ints, solved: Floats, drifted: Floats, parked: Floats) -> None:
    for index in range(len(slots)):
        agent = agents[slots[index]]
        agent.vx, agent.vy = solved[index, 2], solved[index, 3]
        agent.drift_x, agent.drift_y = (
            drifted[index, 0] - parked[index, 0],
            drifted[index, 1] - parked[index, 1],
        )
