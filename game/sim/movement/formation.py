"""Gives each unit of a group its own place at the goal."""

from collections.abc import Sequence

import numpy as np

from game.geometry.arrays import Floats, Ints, Point
from game.sim.state.world import World


def formation(world: World, rows: Ints, goal: Point, line: Sequence[Point] = ()) -> Floats:
    """A place for each row: packed around `goal`, or spread along `line` if there is one."""
    turns = np.arange(len(rows))
    distance = np.sqrt(turns) * 1.3 * world.stats.radius[world.entities.kind[rows]].max()
    return np.asarray(np.stack([np.cos(turns * 2.4), np.sin(turns * 2.4)], axis=1) * distance[:, None] + goal)
