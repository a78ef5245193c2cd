"""How far a level's triggers have got."""

import numpy as np

from game.sim.state.table import Table, column


class Triggers(Table):
    """One row for each of the level's triggers."""

    fired_tick = column(np.int32, default=-1)
