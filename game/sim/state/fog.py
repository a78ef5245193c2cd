"""What each side has explored, sees and remembers. All of it is empty in a match without fog."""

import numpy as np

from game.content.level import MAX_PLAYERS
from game.sim.state.table import Table, column

ALL_SIDES = (1 << MAX_PLAYERS) - 1
EXPLORED_SHIFT = MAX_PLAYERS


class Fog(Table):
    """One row for each cell of the map, in the order of a flattened grid."""

    cell = column(np.uint8)
    """The `Players.side` bits of those who see it, and above them, of those who ever have."""


class Appearance(Table):
    """The columns of `Entities` that anyone can tell by looking."""

    kind = column(np.int16)
    player = column(np.int8)
    name = column(np.int32, default=-1)
    position = column(np.float64, 2)
    heading = column(np.float64)
    turret = column(np.float32)
    health = column(np.float32)
    progress = column(np.float32, default=1)
    cargo = column(np.float32)


class Memories(Appearance):
    """Buildings, resources and props that are out of sight, as they were last seen."""

    held_by = column(np.uint8)
    """The sides that remember it so."""
    id = column(np.int32)


class Reveals(Table):
    """Circles that a side sees for a while, with nothing there to see them."""

    side = column(np.uint8)
    position = column(np.float64, 2)
    radius = column(np.float64)
    last_tick = column(np.int64)
