"""Splits a large wave short of its target, so that it comes in from two sides at once."""

import numpy as np

from game.ai.army import among, size_of
from game.ai.memory import Detachment
from game.ai.turn import Turn, away, place, towards
from game.geometry.arrays import Floats, Ints
from game.geometry.exact import lengths
from game.sim.commands import AttackMove

LEAST = 28
"""A smaller wave stays in one piece."""
STAND_OFF = 27
"""The metres from the target at which both parts wait."""
TURNS = ((0.174, 0.985), (0.174, -0.985), (0.5, 0.866), (0.5, -0.866))
"""The cosines and sines of the angles between the two ways in, the widest first."""
PATIENCE = 22


def lead_flank(turn: Turn, wave: Ints, target: Floats, met: Ints) -> bool:
    """Whether the wave is still taking up its places, and so needs no other orders."""
    memory = turn.memory
    if memory.flank is None:
        return not len(met) and not turn.waiting("flank") and _split(turn, wave, target)
    flank = wave[among(turn, wave, memory.flank.members)]
    arrived = len(flank) == 0 or np.mean(away(turn.at[flank], memory.flank.goal) < 8) > 0.7
    if arrived or len(met) > 2 or turn.now > memory.flank.until:
        memory.flank = None
        # Each part is ordered by itself, so that it takes its own way in.
        turn.order(AttackMove, flank, place(target))
        turn.order(AttackMove, np.setdiff1d(wave, flank), place(target))
    return True


def _split(turn: Turn, wave: Ints, target: Floats) -> bool:
    core = turn.middle(wave)
    near = turn.near(wave, core, 20)
    if size_of(turn, near) < LEAST or not STAND_OFF + 4 < lengths(core - target) < STAND_OFF + 20:
        return False
    east, north = towards(target, core, 1) - target
    for cosine, sine in TURNS:
        outward = np.array([east * cosine - north * sine, east * sine + north * cosine])
        side = target + outward * STAND_OFF
        is_open = turn.land.open_run(target, outward, STAND_OFF) >= STAND_OFF - 1
        metres = turn.land.drive(side)
        if is_open and metres < np.inf and abs(metres - turn.land.drive(core)) < 1.5 * lengths(side - core):
            quickest = near[np.argsort(-turn.stats.speed[turn.kind[near]], kind="stable")]
            flank = quickest[turn.roles.size[turn.kind[quickest]].cumsum() < 0.4 * size_of(turn, near)]
            turn.order(AttackMove, np.setdiff1d(wave, flank), place(towards(target, core, STAND_OFF)))
            turn.order(AttackMove, flank, place(side))
            ids = turn.seen.id[flank].tolist()
            turn.memory.flank = Detachment(members=ids, goal=place(side), until=turn.now + PATIENCE)
            turn.postpone("flank", 90)
            return True
    return False
