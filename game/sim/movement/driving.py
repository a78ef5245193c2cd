"""How an order starts and ends a drive. `entity.driving` is True until it is over."""

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Record, Records
from game.sim.state.motion import Plan
from game.sim.state.world import World


@kernel
def drive_to(unit: Record, x: float, y: float, reach: float) -> None:
    """Send a unit to within `reach` of a point, or as near as it can get."""
    unit.goal.x, unit.goal.y, unit.reach = x, y, reach
    unit.driving, unit.plan = True, Plan.NONE


@kernel
def halt(unit: Record) -> None:
    unit.driving = False


def drive_each(world: World, rows: Ints, goals: ArrayLike, reach: float = 0.0) -> None:
    """`drive_to` for some rows, from Python."""
    points = np.empty((len(rows), 2))
    points[:] = goals
    _drive_each(world.entities.records, rows, points, float(reach))


@kernel
def _drive_each(entities: Records, rows: Ints, goals: Floats, reach: float) -> None:
    for index, row in enumerate(rows):
        drive_to(entities[row], goals[index, 0], goals[index, 1], reach)
