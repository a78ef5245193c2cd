"""What the other systems call to move units."""

import numpy as np
from numpy.typing import ArrayLike

from game.geometry.arrays import Ints
from game.sim.movement.neighbours import forget_neighbours
from game.sim.state.motion import Tactic
from game.sim.state.world import TICK_SECONDS, World


def drive_to(world: World, rows: Ints, goals: ArrayLike, reach: ArrayLike = 0.0) -> None:
    """Send units to within `reach` of their goals, or as near as they can get. `driving` then turns False."""
    entities = world.entities
    entities.goal[rows], entities.reach[rows], entities.driving[rows] = goals, reach, True


def halt(world: World, rows: Ints) -> None:
    world.entities.driving[rows] = False


def checkpoint(world: World) -> None:
    """Forget whatever the arrays don't hold."""


def move_units(world: World) -> None:
    entities = world.entities
    chasing = entities.tactic == Tactic.CHASE
    offset = np.where(chasing[:, None], entities.chase_point, entities.goal) - entities.position
    distance = np.hypot(offset[:, 0], offset[:, 1])
    entities.driving &= chasing | (distance > entities.reach + 0.01)
    moving = (entities.driving & (entities.tactic == Tactic.NONE)) | chasing
    speed = np.minimum(world.stats.speed[entities.kind], distance / TICK_SECONDS) * moving
    entities.velocity[:] = offset * (speed / np.maximum(distance, 1e-9))[:, None]
    entities.position += entities.velocity * TICK_SECONDS
    entities.heading[moving] = np.arctan2(offset[moving, 1], offset[moving, 0])
    forget_neighbours(world)
