"""The columns through which orders ask for movement, and those that movement keeps for itself."""

from enum import IntEnum

import numpy as np

from game.sim.state.table import IdTable, Table, column, enum_column, point_column

MAX_WAYPOINTS = 12
MAX_GROUP_WAYPOINTS = 32
NO_SPEED_LIMIT = 100.0


class Medium(IntEnum):
    """What a unit moves on or through, from the most limited to the least."""

    GROUND = 0
    HOVER = 1
    AIR = 2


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
    LOST = 4
    """It has lost sight of its next waypoint, and asks for another route, or a way back to this one."""


class Motion(Table):
    driving = column(np.bool_)
    """True from `drive_to` until the unit is there, or as near as it can get."""
    tactic = enum_column(Tactic)
    plan = enum_column(Plan)
    waypoints = column(np.uint8)
    """How many of its route's are left."""
    reversing = column(np.uint8)
    """Ticks for which it reverses, to let a friend out of a narrow place."""
    settling = column(np.uint8)
    """Ticks for which it will still ease away from friends that stand too near."""
    has_right_of_way = column(np.bool_)
    """Whether even heavier friends must make way for it."""
    easing = column(np.bool_)
    """Whether it is doing so."""
    velocity = point_column()
    goal = point_column()
    reach = column(np.float32)
    """How far from the goal is near enough."""
    closest = column(np.float32)
    """The nearest that the unit has been to its next waypoint."""
    stalled = column(np.float32)
    """Seconds since it last got any nearer."""
    detour = column(np.float32)
    """Radians by which it is steering off its route, to get round units that won't move."""
    crowding = column(np.float32)
    """From 0 to 1: how hemmed in it has lately been by units going its way. It takes bends wider then."""
    group = column(np.int32)
    """The id of the group that it was given its order with, or 0."""
    speed_limit = column(np.float32, default=NO_SPEED_LIMIT)
    """The speed that keeps its place in that group."""
    chase_point = point_column()
    routed_to = point_column()
    """The goal or chase point that the route was made for."""
    routed_on = column(np.int32, 2)
    """The `Navigation.layouts` line that it was made for."""
    route = column(np.float32, MAX_WAYPOINTS, 2)
    """The waypoints, last first."""


class Groups(IdTable):
    """Units that were sent somewhere by one command."""

    goal = point_column()
    medium = enum_column(Medium)
    """That of the most limited. The rest keep their pace, but take their own ways."""
    width = column(np.uint8, default=1)
    """The size class of the widest of those."""
    paced = column(np.bool_)
    """Whether they keep their ranks on the way."""
    routed_on = column(np.int32, 2, default=-1)
    points = column(np.uint8)
    route = column(np.float32, MAX_GROUP_WAYPOINTS + 1, 2)
    """The way that they all take, first point first. It has no `points` if they have none in common."""
