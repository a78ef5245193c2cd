"""The columns through which the other systems ask for movement, and those that movement keeps."""

from enum import IntEnum

import numpy as np

from game.sim.state.table import IdTable, column

MOST_LEGS = 12


class Tactic(IntEnum):
    """What a fight wants of a unit on this tick. It overrides the drive, which then goes on as before."""

    NONE = 0
    STAND = 1
    CHASE = 2


class Plan(IntEnum):
    """How far a unit's route is to be trusted."""

    NONE = 0
    """It has none, and waits for one."""
    STALE = 1
    """It follows the one that it has, and asks for another."""
    PARTIAL = 2
    """The way is longer than a route can hold."""
    WHOLE = 3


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

    plan = column(np.uint8)
    route = column(np.float32, MOST_LEGS, 2)
    """The waypoints, last first."""
    legs = column(np.uint8)
    """How many of them are left."""
    routed_to = column(np.float64, 2)
    """The goal or chase point that the route was made for."""
    routed_on = column(np.int32, 2)
    """The layout of buildings that it was made for."""
    hub = column(np.int32, default=-1)
    """The goal node of the flow field that it was read from."""
    closest = column(np.float32)
    """The nearest that the unit has been to its next waypoint."""
    stalled = column(np.float32)
    """Seconds since it last got any nearer."""
    detour = column(np.float32)
    """Radians by which it is steering off its route, to get round units that won't move."""
    crowding = column(np.float32)
    """From 0 to 1: how hemmed in it has lately been by units going its way. It takes bends wider then."""
    party = column(np.int64)
    place = column(np.float64, 2)
    """The formation that it was last given a place in, and that place."""
    backing = column(np.uint8)
    """Ticks for which it reverses, to let a friend out of a narrow place."""
