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


class Stage(IntEnum):
    """How far a unit has got with its order."""

    START = 0
    APPROACH = 1
    WORK = 2
    RETURN = 3
    """Taking a load home, or driving back from a fight or from a target that is too near."""
    SEARCH = 4
    """Driving to where an enemy was last seen, or waiting to learn what stopped an attack-move."""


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
    rally_gathers = column(np.bool_)
    """The rally point was put on a resource."""
    free_of_supply = column(np.bool_)
    unsurveyed = column(np.bool_)
    """A site laid out in fog, which may yet prove to be taken."""
    seen_by = column(np.uint8)
    """The `Players.side` bits of all who see it."""

    has_queue = column(np.bool_)
    stage = column(np.uint8)
    tries = column(np.uint8)
    """How many drives in a row have ended short."""
    wait_until = column(np.int32)
    post = column(np.float64, 2)
    """Where it returns to after a fight, where its patrol began, or where it last drove to attack."""
    drop_off = column(np.int32)
    loosened = column(np.float32)
    """The part of a credit that is mined but not loaded yet."""

    target = column(np.int32)
    """What its weapon is trained on."""
    obstacle = column(np.int32)
    """The enemy building that its attack-move has to break through."""
    ready_tick = column(np.int32, default=-(10**6))
    """When its weapon is, or was, reloaded."""
    attacker = column(np.int32)
    """Who has just hit it."""
    exposed_to = column(np.uint8)
    """The sides that it has hit, which see it for as long as it goes on firing."""

    def any_on(self, order: Order) -> bool:
        # A search of the bytes costs a fraction of a numpy comparison.
        return order in self.order.tobytes()


class QueuedOrders(Table):
    """Orders that wait for the current one to end, oldest first."""

    unit = column(np.int32)
    order = column(np.uint8)
    goal = column(np.float64, 2)
    target = column(np.int32)


class Production(Table):
    """What buildings have been asked to make, oldest first. Each works on its first row."""

    building = column(np.int32)
    player = column(np.int8)
    kind = column(np.int16, default=-1)
    upgrade = column(np.int16, default=-1)
    progress = column(np.float32)
    held_up = column(np.bool_)
    """It is ready, and has had to wait for supply."""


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
    shooter = column(np.int32)
    seen_by = column(np.uint8)
