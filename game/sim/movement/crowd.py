"""What the passes of one tick of movement write for one another."""

from typing import Annotated

import numpy as np

from game.compiled import Struct
from game.geometry.arrays import Records, Rows
from game.sim.movement.agents import AGENT
from game.sim.movement.closing import LIMIT
from game.sim.movement.pairs import PAIR, PAIRS_PER_AGENT, WALL, WALLS_PER_AGENT
from game.sim.tables import Tables


class Crowd(Struct):
    """The units on the surface, or those in the air. Only the start of each array counts."""

    in_the_air: int
    agents: Annotated[Records, AGENT]
    agent_count: int
    pairs: Annotated[Records, PAIR]
    pair_count: int
    limits: Annotated[Records, LIMIT]
    walls: Annotated[Records, WALL]
    wall_count: int
    touching: Rows
    """The slots of the agents that will overlap something."""

    def __init__(self, tables: Tables, in_the_air: bool = False) -> None:
        super().__init__(
            agents=np.empty(tables.capacity, AGENT), touching=np.empty(tables.capacity, np.int64)
        )
        self.in_the_air = in_the_air
        self.pairs = np.empty(tables.capacity * PAIRS_PER_AGENT, PAIR)
        self.limits = np.empty(len(self.pairs), LIMIT)
        self.walls = np.empty(tables.capacity * WALLS_PER_AGENT, WALL)
