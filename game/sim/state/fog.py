"""What each side has explored, sees and remembers. All of it is empty in a match without fog."""

from typing import Annotated

import numpy as np

from game.content.levels.level import MAX_PLAYERS
from game.geometry.arrays import Ints, Records
from game.sim.state.entities import Appearance
from game.sim.state.table import Table, column, point_column

ALL_SIDES = (1 << MAX_PLAYERS) - 1
EXPLORED_SHIFT = MAX_PLAYERS


class Fog(Table):
    """One row for each cell of the map, in the order of a flattened grid."""

    cell = column(np.uint16)
    """The `Players.side` bits of those who see it, and above them, of those who ever have."""


class Memories(Appearance):
    """Buildings, resources and props that are out of sight, as they were last seen."""

    name = column(np.int32, default=-1)
    held_by = column(np.uint8)
    """The sides that remember it so."""


class Reveals(Table):
    """Circles that a side sees for a while, with nothing there to see them."""

    side = column(np.uint8)
    position = point_column()
    radius = column(np.float64)
    last_tick = column(np.int64)


MemoryRecords = Annotated[Records, Memories.record_type]
SideGrid = Annotated[Ints, np.uint16, 2]
"""Bits of sides for each cell, indexed [y, x]."""
