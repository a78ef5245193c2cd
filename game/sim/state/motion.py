"""The columns through which the other systems ask for movement, and those that movement keeps."""

from enum import IntEnum

import numpy as np

from game.sim.state.table import IdTable, column


class Tactic(IntEnum):
    """What a fight wants of a unit on this tick. It overrides the drive, which then goes on as before."""

    NONE = 0
    STAND = 1
    CHASE = 2


class Motion(IdTable):
    position = column(np.float64, 2)
    velocity = column(np.float64, 2)
    heading = column(np.float64)
    """Radians anticlockwise from east."""
    driving = column(np.bool_)
    """True from `drive_to` until the unit is there, or as near as it can get."""
    goal = column(np.float64, 2)
    reach = column(np.float32)
    """How far from the goal is near enough."""
    tactic = column(np.uint8)
    chase_point = column(np.float64, 2)
