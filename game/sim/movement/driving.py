"""How an order starts and ends a drive. `entity.driving` is True until it is over."""

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Ints, Lines, Record, Rows
from game.sim.shapes import distance
from game.sim.state.entities import EntityRecords
from game.sim.state.motion import Plan
from game.sim.state.world import World

GOAL_SLACK = 1.0
MAX_APPROACHES = 3
"""The drives in a row that may end short."""
LONG_WAY = 64.0


@kernel
def drive_to(unit: Record, x: float, y: float, reach: float) -> None:
    """Send a unit to within `reach` of a point, or as near as it can get."""
    unit.goal.x, unit.goal.y, unit.reach = x, y, reach
    unit.driving, unit.plan = True, Plan.NONE


@kernel
def halt(unit: Record) -> None:
    unit.driving = False


@kernel
def approach(unit: Record, at: Record, reach: float) -> bool:
    """Call on each tick, to keep a unit driving to a point that may move. Returns False on giving up."""
    moved = distance(unit.goal, at) > max(GOAL_SLACK, distance(unit.position, at) / 4)
    if moved or not unit.driving:
        unit.failed_drives = 0 if moved else unit.failed_drives + 1
        drive_to(unit, at.x, at.y, reach)
    return bool(unit.failed_drives <= MAX_APPROACHES)


@kernel
def has_a_long_route(unit: Record) -> bool:
    """One that is worth mending, rather than making again."""
    return bool(unit.waypoints > 2 and distance(unit.position, unit.routed_to) > LONG_WAY)


def drive_each(world: World, rows: Ints, goals: ArrayLike, reach: float = 0.0) -> None:
    """`drive_to` for some rows, from Python."""
    points = np.empty((len(rows), 2))
    points[:] = goals
    _drive_each(world.entities.records, rows, points, float(reach))


@entry_kernel
def _drive_each(entities: EntityRecords, rows: Rows, goals: Lines, reach: float) -> None:
    for index, row in enumerate(rows):
        drive_to(entities[row], goals[index, 0], goals[index, 1], reach)
