"""Units, buildings, resources and props, and the orders, work and shots that belong to them."""

from enum import IntEnum
from typing import Annotated

import numpy as np

from game.content.rules.values import MAX_ABILITIES, MAX_WEAPONS
from game.geometry.arrays import Records
from game.sim.state.motion import Motion
from game.sim.state.table import IdTable, Table, cache_column, column, enum_column, point_column

LEASH = 14.0
"""How far from its post a unit goes to bring an enemy in range."""
NO_LEASH = 1e6
FIGHTING_TICKS = 40
"""How long after reloading an entity still counts as fighting."""
MAX_STATUSES = 8
"""Of one entity at a time."""
LONG_AGO = -(10**6)


class Order(IntEnum):
    """The table of orders. Each is the module of its name in `game/sim/orders/`. Saves hold the numbers."""

    NONE = 0
    MOVE = 1
    ATTACK_MOVE = 2
    ATTACK = 3
    HOLD = 4
    PATROL = 5
    GUARD = 6
    GATHER = 7
    BUILD = 8
    USE = 9
    BOARD = 10
    UNLOAD = 11
    ATTACK_GROUND = 12


class Stance(IntEnum):
    DEFEND = 0
    """Fight what comes near, then return."""
    ATTACK = 1
    """Chase whatever is in sight."""
    HOLD_FIRE = 2


class Engagement(IntEnum):
    """Which enemies an order lets a weapon choose."""

    NEARBY = 0
    """Those in range, and those that its stance would go after."""
    IN_RANGE = 1
    IN_SIGHT = 2
    ORDER_TARGET = 3
    """The order's target once that is near; until then, those in range."""
    GROUND = 4
    """None: it fires at the order's goal."""


class Appearance(IdTable):
    """The columns of an entity that anyone can tell by looking."""

    kind = column(np.int16)
    player = column(np.int8)
    blueprint = column(np.bool_)
    """A site that no builder has reached. It blocks nothing, and only its own side knows of it."""
    position = point_column()
    heading = column(np.float64)
    """Radians anticlockwise from east."""
    turret = column(np.float32)
    """Radians anticlockwise from the heading."""
    health = column(np.float32)
    progress = column(np.float32, default=1)
    """How much of it is built; 1 when it is complete."""
    cargo = column(np.float32)
    """The credits that a harvester carries, or that a resource has left."""
    landmark = column(np.bool_)
    """A prop that the level placed. It is part of the map, so every side's routes allow for it."""
    cloaked = column(np.bool_)
    rank = column(np.uint8)
    """How many of its kind's `ranks` it has earned."""
    max_health = column(np.float32)
    shield = column(np.float32)
    max_shield = column(np.float32)
    statuses = column(np.int16, MAX_STATUSES, default=-1)
    """Indices into the rules' statuses, and then -1 in the slots that are empty."""


class Fighting(Table):
    """The columns through which orders ask for fighting, and those that weapons keep for themselves."""

    stats_row = cache_column(np.uint32)
    """Where `stats_of` finds its stats."""
    ready_tick = column(np.int32, default=LONG_AGO)
    """When the weapon that it last fired is, or was, reloaded."""
    target = column(np.int32)
    """What its weapon is trained on."""
    seen_by = column(np.uint8)
    """The `Players.side` bits of all who see it."""
    exposed_to = column(np.uint8)
    """The sides that it has hit, which see it for as long as it goes on firing."""
    engagement = enum_column(Engagement)
    attacker = column(np.int32)
    hit_tick = column(np.int32, default=LONG_AGO)
    """Who last hit it, or what it guards, and when."""
    leash = column(np.float32, default=LEASH)
    """How far from its post it may go to bring an enemy in range."""
    supporting = column(np.bool_)
    """It can't join the fight of the friends beside it, and so waits for them."""
    casting = column(np.uint8)
    """A bit for each slot whose ability it has been told to use now."""
    interruptions = column(np.uint8)
    """The `Interruption` bits of this tick."""
    statuses_changed = cache_column(np.bool_)


class Instructions(Table):
    """What an entity has been told to do. Its own side can observe these columns."""

    stance = enum_column(Stance)
    order = enum_column(Order)
    order_ability = column(np.uint8)
    """The slot of the ability that it is to use."""
    repeats = column(np.bool_)
    """Whether a building queues each unit again once it is made."""
    carrier = column(np.int32)
    """The transport that it is in, or 0."""
    order_target = column(np.int32)
    serial = column(np.int32)
    """1 for its owner's first entity, 2 for the next, and so on."""
    order_goal = point_column()


class Equipment(Table):
    """The state of an entity's abilities and seats. Its own side can observe these columns."""

    ability_ready = column(np.int32, MAX_ABILITIES)
    """The tick from which each slot's can be used."""
    windup_end = column(np.int32)
    """When the ability that it is standing still for will be used; in the past if there is none."""
    seats_used = column(np.int16)
    autocast_off = column(np.uint8)
    """A bit for each slot."""


class OrderProgress(Table):
    """How far an entity has got with its orders."""

    order_state = column(np.uint8)
    """One of the `State`s that its order's module names. Every order begins in state 0."""
    order_is_new = column(np.bool_)
    scripted = column(np.bool_)
    """A trigger gave the order, so it finds its target through fog."""
    has_queue = column(np.bool_)
    failed_drives = column(np.uint8)
    """How many drives in a row have ended short."""
    wait_until = column(np.int32)


class Entities(Equipment, Motion, Instructions, OrderProgress, Fighting, Appearance):
    """Oldest first. The columns that every tick reads lie together, at the start of a row."""

    post = point_column()
    """The place that its leash is tied to."""
    order_origin = point_column()
    """Where it stood when its order began."""
    chase_tick = column(np.int32, default=LONG_AGO)
    """When it last left its march to chase an enemy."""
    obstacle = column(np.int32)
    """The enemy building that it has to shoot its way through."""
    drop_off = column(np.int32)
    loosened = column(np.float32)
    """The part of a credit that is mined but not loaded yet."""
    free_of_supply = column(np.bool_)
    ground_taken = column(np.bool_)
    """Its builder has found this blueprint's ground to be taken. It is refunded at the end of the tick."""
    name = column(np.int32, default=-1)
    """An index into the level's entities, for one that the level named."""
    blocked_target = column(np.int32)
    """The enemy that it last wanted to fight, but couldn't drive straight at."""
    detour_target = column(np.int32)
    detour_tick = column(np.int32)
    detour_goal = point_column()
    """The enemy that it has a short way round to, when to check that again, and the place to fire from."""
    weapon_ready = column(np.int32, MAX_WEAPONS)
    status_ends = column(np.int32, MAX_STATUSES)
    hurt_tick = column(np.int32, default=LONG_AGO)
    hurt_by = column(np.int32)
    hurt_by_player = column(np.int8)
    """When it last took damage, and from whom."""
    detected_by = column(np.uint8)
    """The sides whose detectors reach it, while it is cloaked."""
    generation = column(np.uint8)
    """0, or one more than that of the entity whose effect spawned it."""
    experience = column(np.float32)
    """The worth that it has destroyed, as a multiple of its own."""
    invulnerable = column(np.bool_)
    """A trigger has made it so."""


class Births(Table):
    """The id of every entity that there has been, oldest first, so that none is used twice."""

    id = column(np.int32)


class QueuedOrders(Table):
    """Orders that wait for the current one to end, oldest first."""

    unit = column(np.int32)
    order = enum_column(Order)
    state = column(np.uint8)
    """The state that it begins in."""
    scripted = column(np.bool_)
    goal = point_column()
    target = column(np.int32)
    group = column(np.int32)
    ability = column(np.uint8)


class Rallies(Table):
    """The orders that buildings give to the units that they make, in order."""

    building = column(np.int32)
    order = enum_column(Order)
    """MOVE; or GATHER or GUARD, which a unit that can't do that takes as MOVE."""
    goal = point_column()
    target = column(np.int32)


class Production(Table):
    """What buildings have been asked to make, oldest first. Each works on its first row."""

    building = column(np.int32)
    player = column(np.int8)
    kind = column(np.int16, default=-1)
    upgrade = column(np.int16, default=-1)
    price = column(np.int32)
    progress = column(np.float32)
    held_up = column(np.bool_)
    """It is ready, and has had to wait for supply."""
    unpaid = column(np.bool_)
    """A repeating queue has added it. It is paid for when its turn comes and the player can."""


class Shots(Table):
    """Shots in the air. Each use of an ability is one too."""

    kind = column(np.int16)
    """Of the entity that fired."""
    slot = column(np.uint8)
    """Which of that kind's payloads it carries."""
    player = column(np.int8)
    generation = column(np.uint8)
    """Of the entity that fired."""
    seen_by = column(np.uint8)
    origin = point_column(np.float32)
    aim = point_column(np.float32)
    target = column(np.int32)
    fired_tick = column(np.int32)
    arrival_tick = column(np.int32)
    damage = column(np.float32)
    radius = column(np.float32)
    shooter = column(np.int32)


EntityRecords = Annotated[Records, Entities.record_type]
ProductionRecords = Annotated[Records, Production.record_type]
ShotRecords = Annotated[Records, Shots.record_type]
