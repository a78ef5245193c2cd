"""Which part of the army each soldier is in."""

from typing import NamedTuple

import numpy as np

from game.ai.turn import Turn
from game.geometry.arrays import Ints, Mask
from game.sim.state.entities import Order


class Army(NamedTuple):
    """The scout, the raiders and those that stand still for an ability are in neither part."""

    wave: Ints
    """Those on the attack, with the flank."""
    reserve: Ints


def split_army(turn: Turn) -> Army:
    memory, soldiers = turn.memory, turn.soldiers
    free = (turn.seen.order[soldiers] != Order.USE.value) & (turn.seen.id[soldiers] != memory.scout)
    if memory.raid:
        free &= ~among(turn, soldiers, [*memory.raid.members, memory.raid.carrier])
    out = turn.seen.serial[soldiers] <= memory.wave_last_id
    return Army(soldiers[free & out], soldiers[free & ~out])


def among(turn: Turn, rows: Ints, ids: list[int]) -> Mask:
    return np.asarray((turn.seen.id[rows, None] == np.array(ids, np.int32)).any(axis=1))


def members(turn: Turn, ids: list[int]) -> Ints:
    """The rows of those that are still alive, its own, and in no transport."""
    return np.asarray(turn.own[among(turn, turn.own, ids)])


def size_of(turn: Turn, rows: Ints) -> float:
    return float(turn.roles.size[turn.kind[rows]].sum())


def wave_size(turn: Turn) -> float:
    return turn.plan.first_wave + turn.plan.wave_growth * turn.memory.waves


def recall_wave(turn: Turn) -> None:
    turn.memory.wave_last_id, turn.memory.wave_goal, turn.memory.flank = 0, None, None
