"""Each seat's standing. Row 0 is the neutral player, so that a player's number is their row."""

from typing import Annotated

import numpy as np

from game.geometry.arrays import Records
from game.sim.state.table import Table, column


class Players(Table):
    team = column(np.int8)
    """Allies share a number. The neutral player's is 0."""
    side = column(np.uint8)
    """A bit for the player and for each ally, player 1's being the lowest. The neutral player's is 0."""
    credits = column(np.float64)
    earned = column(np.float64)
    """All that has been mined."""
    entities_made = column(np.int32)
    kills = column(np.int32)
    losses = column(np.int32)
    """Units and buildings."""
    defeated = column(np.bool_)
    won = column(np.bool_)


class Research(Table):
    """The upgrades that have been finished."""

    player = column(np.int8)
    upgrade = column(np.int16)


PlayerRecords = Annotated[Records, Players.record_type]
