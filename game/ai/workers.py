"""Keeps harvesters spread over the crystal."""

import numpy as np

from game.ai.turn import Turn
from game.geometry.arrays import Ints
from game.geometry.exact import dots, lengths
from game.sim.commands import Gather
from game.sim.state.entities import Order

MINERS_A_CRYSTAL = 2
CROWDING_METRES = 40
"""How much farther a harvester drives to have one rival fewer at its crystal."""
MAX_ORDERS = 6


def assign_miners(turn: Turn) -> None:
    miners = turn.of(turn.roles.miner)
    miners = miners[turn.seen.id[miners] != turn.memory.scout]
    movers = turn.idle(miners)[:MAX_ORDERS].tolist()
    if not movers and turn.waiting("spread"):
        return
    crystals = turn.worked if len(turn.worked) else _nearest_field(turn)
    if not len(crystals) or not len(miners):
        return
    mining = turn.doing(Order.GATHER, miners)
    targets = turn.seen.order_target[mining][:, None] == turn.seen.id[crystals]
    crowds = targets.sum(axis=0)
    if not movers:
        turn.postpone("spread", 3)
        movers = _misplaced(turn, mining, crystals, crowds)
    for miner in movers:
        best = turn.land.nearest(turn.at[miner], turn.at[crystals], CROWDING_METRES * crowds)
        crowds[best] += 1
        turn.order(Gather, [miner], int(turn.seen.id[crystals[best]]))


def _nearest_field(turn: Turn) -> Ints:
    crystals = turn.crystals
    if not len(crystals) or not len(turn.of(turn.roles.drop_off, turn.finished)):
        return crystals[:0]
    return turn.near(crystals, turn.at[crystals[turn.land.drive(turn.at[crystals]).argmin()]], 12)


def _misplaced(turn: Turn, mining: Ints, crystals: Ints, crowds: Ints) -> list[int]:
    """An empty harvester from a field that is far from any drop-off, or much busier than another."""
    empty = mining[turn.seen.cargo[mining] == 0]
    targets = turn.seen.rows_of(turn.seen.order_target[empty])
    empty, targets = empty[targets >= 0], targets[targets >= 0]
    if len(astray := empty[~np.isin(targets, crystals)]):
        return [int(astray[0])]
    neighbours = lengths(turn.at[crystals][:, None] - turn.at[crystals]) < 16
    busy = dots(neighbours, crowds) / neighbours.sum(axis=1)
    if not len(empty) or busy.max() - busy.min() < 1:
        return []
    return [int(empty[busy[crystals.searchsorted(targets)].argmax()])]
