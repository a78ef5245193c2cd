"""Units, buildings, resources and props, and the orders and work that wait on them."""

from enum import IntEnum

import numpy as np

from game.sim.state.motion import Motion
from game.sim.state.table import Table, column


class Order(IntEnum):
    NONE = 0
    MOVE = 1
    ATTACK_MOVE = 2
    ATTACK = 3
    HOLD = 4
    PATROL = 5
    GUARD = 6
    GATHER = 7
    BUILD = 8
    """Finish or repair the target."""


class Stance(IntEnum):
    DEFEND = 0
    """Fight what comes near, then return."""
    ATTACK = 1
    """Chase whatever is in sight."""
    HOLD_FIRE = 2


class Entities(Motion):
    kind = column(np.int16)
    player = column(np.int8)
    name = column(np.int32, default=-1)
    """An index into the level's entities, for one that the level named."""
    health = column(np.float32)
    progress = column(np.float32, default=1)
    """How much of it is built; 1 when it is complete."""
    cargo = column(np.float32)
    """The credits that a harvester carries, or that a resource has left."""
    turret = column(np.float32)
    """Radians anticlockwise from the heading."""
    stance = column(np.uint8)
    order = column(np.uint8)
    order_goal = column(np.float64, 2)
    order_target = column(np.int32)
    has_rally = column(np.bool_)
    rally = column(np.float64, 2)


class QueuedOrders(Table):
    """Orders that wait for the current one to end, oldest first."""

    unit = column(np.int32)
    order = column(np.uint8)
    goal = column(np.float64, 2)
    target = column(np.int32)


class Production(Table):
    """What buildings have been asked to make, oldest first. Each works on its first row."""

    building = column(np.int32)
    kind = column(np.int16, default=-1)
    upgrade = column(np.int16, default=-1)
    progress = column(np.float32)


class Shots(Table):
    """Shots in the air."""

    kind = column(np.int16)
    """Of the entity that fired."""
    player = column(np.int8)
    origin = column(np.float32, 2)
    aim = column(np.float32, 2)
    target = column(np.int32)
    fired_tick = column(np.int32)
    arrival_tick = column(np.int32)
    damage = column(np.float32)
