"""How far a level's triggers have got."""

import numpy as np

from game.content.levels.trigger_fields import MAX_VARIABLES_IN_TEXT
from game.sim.state.table import Table, column, point_column


class Triggers(Table):
    """One row for each of the level's triggers."""

    first_tick = column(np.int32, default=-1)
    """When it first fired; -1 until then."""
    last_tick = column(np.int32, default=-1)
    stopped = column(np.bool_)
    """It went past a limit, and never fires again."""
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
    optional = column(np.bool_)


class GroupMembers(Table):
    """The entities that triggers have put into groups. A group that has had any always keeps a row."""

    entity = column(np.int32)
    group = column(np.int32)
    """An index into `Script.groups`."""


class Variables(Table):
    """One row for each of the level's."""

    value = column(np.float64)
    """1 for true and 0 for false, in those of that type."""


class Tallies(Table):
    """A single row."""

    draws = column(np.int64)
    """How many random numbers expressions have drawn."""
    messages = column(np.int64)
    """How many there have been, with those that the log has let go."""


class Directives(Table):
    """The actions that stay in force until a later one replaces them: light, music, bans and the like."""

    set_by = column(np.int32)
    ends_tick = column(np.int32)
    """For a countdown."""


class Presence(Table):
    """The entities that were in a region, in sight or idle when last looked at. A change is an event."""

    watch = column(np.int32)
    """An index into `Script.watches`."""
    entity = column(np.int32)


class FiredActions(Table):
    """An action that belongs to a firing, with that firing's subject as it then was."""

    action = column(np.int32)
    tick = column(np.int32)
    subject = column(np.int32)
    """0 if there is none."""
    kind = column(np.int16)
    player = column(np.int8)
    name = column(np.int32, default=-1)
    position = point_column()


class Waits(FiredActions):
    """The `wait` actions under way, each with the tick on which the rest go on."""


class MessageLog(FiredActions):
    """The latest messages, oldest first."""

    serial = column(np.int64)
    values = column(np.float64, MAX_VARIABLES_IN_TEXT)
    """Those of its variables, in the order of their first mention."""
