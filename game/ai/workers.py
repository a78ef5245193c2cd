"""Keeps harvesters spread over the crystal."""

import numpy as np

from game.ai.turn import Turn
from game.geometry.arrays import Floats, Ints
from game.geometry.exact import dots, lengths
from game.sim.commands import Gather
from game.sim.state.entities import Order

MINERS_A_CRYSTAL = 2
FIELD_METRES = 16
CROWDING_METRES, SHARING_METRES = 50, 6
"""How much farther a harvester drives for one rival fewer at each crystal of its field, and at its own."""
MAX_ORDERS, MAX_MOVES = 8, 4
MAX_CRYSTALS = 200
"""These three keep a turn short."""


def assign_miners(turn: Turn) -> None:
    idle = turn.idle(turn.of(turn.roles.miner))
    idle = idle[turn.seen.id[idle] != turn.memory.scout][:MAX_ORDERS]
    if len(idle) and len(crystals := _crystals_to_mine(turn)):
        crowds = _Crowds(turn, crystals)
        for miner in idle.tolist():
            crowds.send(miner, crowds.best_for(miner))


def spread_miners(turn: Turn) -> None:
    """Moves empty harvesters from a field that is far from any drop-off, or much busier than another."""
    if not len(crystals := _crystals_to_mine(turn)):
        return
    crowds, empty = _Crowds(turn, crystals), turn.doing(Order.GATHER, turn.own)
    empty = empty[turn.seen.cargo[empty] == 0]
    targets = turn.seen.order_target[empty, None] == turn.seen.id[crystals]
    if len(astray := empty[~targets.any(axis=1)]):
        crowds.send(astray[0], crowds.best_for(astray[0]))
        return
    busy, current = crowds.by_field(), targets.argmax(axis=1)
    for index in np.argsort(-busy[current], kind="stable")[:MAX_MOVES].tolist():
        busy, here = crowds.by_field(), current[index]
        if busy[here] - busy.min() < 1 or crowds.neighbours[here, best := crowds.best_for(empty[index])]:
            return
        crowds.counts[here] -= 1
        crowds.send(empty[index], best)


class _Crowds:
    """How many harvesters each of some crystals has."""

    def __init__(self, turn: Turn, crystals: Ints) -> None:
        self._turn, self._ids, self._points = turn, turn.seen.id[crystals], turn.at[crystals]
        targets = turn.seen.order_target[turn.doing(Order.GATHER, turn.own)]
        self.counts = (targets[:, None] == self._ids).sum(axis=0)
        self.neighbours = lengths(self._points[:, None] - self._points) < FIELD_METRES

    def by_field(self) -> Floats:
        """For each crystal, the mean of its field."""
        return np.asarray(dots(self.neighbours, self.counts) / self.neighbours.sum(axis=1))

    def best_for(self, miner: int) -> int:
        extra = CROWDING_METRES * self.by_field() + SHARING_METRES * self.counts
        return self._turn.land.nearest(self._turn.at[miner], self._points, extra)

    def send(self, miner: int, crystal: int) -> None:
        self.counts[crystal] += 1
        self._turn.order(Gather, [miner], int(self._ids[crystal]))


def _crystals_to_mine(turn: Turn) -> Ints:
    """Those by its drop-offs, or else the nearest field."""
    if len(turn.worked):
        return turn.worked[:MAX_CRYSTALS]
    crystals = turn.crystals
    if not len(crystals) or not len(turn.of(turn.roles.drop_off, turn.finished)):
        return crystals[:0]
    return turn.near(crystals, turn.at[crystals[turn.land.drive(turn.at[crystals]).argmin()]], 12)
