"""Each player's army and earnings over time, for the end screen. No rule reads them."""

import numpy as np

from game.content.levels.level import MAX_PLAYERS
from game.sim.state.table import Table, column
from game.sim.state.world import World

MAX_SAMPLES = 256
SHORTEST_INTERVAL = 100


class History(Table):
    """A table with one row for each time that the players' armies and earnings were sampled."""

    tick = column(np.int64)
    army = column(np.float32, MAX_PLAYERS + 1)
    """What the armed units cost, by player."""
    earned = column(np.float32, MAX_PLAYERS + 1)

    def follow(self, world: World) -> None:
        """Call after each tick. A long match is sampled less often, so that the table stays small."""
        tick = world.tick
        interval = SHORTEST_INTERVAL << (tick // (SHORTEST_INTERVAL * MAX_SAMPLES)).bit_length()
        if tick % interval == 0 or not len(self):
            self.drop((self.tick % interval != 0) & (np.arange(len(self)) > 0))
            self.sample(world)

    def sample(self, world: World) -> None:
        stats, entities = world.stats, world.entities
        worth = (stats.worth * stats.armed * stats.mobile)[entities.kind]
        (row,) = self.add(1, tick=world.tick, army=np.bincount(entities.player, worth, MAX_PLAYERS + 1))
        self.earned[row, : len(world.players)] = world.players.earned
