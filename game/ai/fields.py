"""Which crystal it has claimed, and which field it would take next."""

import numpy as np

from game.ai.scouting import enemy_direction
from game.ai.turn import DANGER_RANGE, MINING_RANGE, Turn, away, gaps
from game.geometry.arrays import Floats, Ints

CAUTION = 0.6
"""The metres that it drives to mine one metre farther from the enemy."""


def claimed_crystals(turn: Turn) -> Ints:
    """Those beside a drop-off of its own, finished or not."""
    return turn.close_to(turn.crystals, turn.of(turn.roles.drop_off, turn.buildings), MINING_RANGE - 3)


def next_field(turn: Turn) -> Floats | None:
    """The middle of a near field that nobody has claimed."""
    others = np.flatnonzero(turn.roles.drop_off[turn.kind] & (turn.seen.player != turn.seat.player))
    points = turn.at[turn.crystals]
    # A stray crystal at the far end of a field that it has is no new field.
    free = (gaps(points, turn.at[others]) > DANGER_RANGE) & (
        gaps(points, turn.at[claimed_crystals(turn)]) > 5
    )
    if not len(points := points[free]):
        return None
    best = points[(turn.land.drive(points) - CAUTION * away(points, enemy_direction(turn))).argmin()]
    return np.asarray(points[away(points, best) < 12].mean(axis=0))
