"""How far a level's triggers have got."""

import numpy as np

from game.sim.state.table import Table, column


class Triggers(Table):
    """One row for each of the level's triggers."""

    first_tick = column(np.int32, default=-1)
    """When it first fired; -1 until then."""
    last_tick = column(np.int32, default=-1)
    firings = column(np.int32)
    """No rule reads it. A save from before it was kept counts from 0."""


class Objectives(Table):
    """The objectives that have been given, oldest first. Actions are numbered through all the triggers."""

    worded_by = column(np.int32)
    """The action whose text it shows."""
    marked_by = column(np.int32, default=-1)
    """The action whose place it marks."""
    set_by = column(np.int32)
    """The action whose status it has."""


class GroupMembers(Table):
    """The entities that triggers have spawned into groups. A group that has had any always keeps a row."""

    entity = column(np.int32)
    group = column(np.int32)
    """An index into `Script.groups`."""
