"""Who is own, allied, hostile or neutral to the observing player, and the colour for each."""

import numpy as np

from game.geometry.arrays import Array, Ints, Mask
from game.sim.observation import EVERYONE, Observation
from game.ui.widgets import theme

OWN, ALLY, ENEMY, NEUTRAL = range(4)
RELATION_COLOURS = np.array([theme.MARKER, theme.ACCENT, theme.BAD, theme.WARNING], np.uint8)


def relations(seen: Observation) -> Ints:
    """For each player: `OWN`, `ALLY`, `ENEMY` or `NEUTRAL`."""
    teams, me = seen.players.side.tolist(), seen.player
    others = [ALLY if team == teams[me] else ENEMY for team in teams]
    found = np.array([OWN if me in (player, EVERYONE) else each for player, each in enumerate(others)])
    found[0] = NEUTRAL
    return found


def relation_colours(seen: Observation, rows: Ints) -> Array:
    return RELATION_COLOURS.take(relations(seen)[seen.entities.player[rows]], axis=0)


def owned(seen: Observation) -> Mask:
    """Which entities are the player's own or, for a spectator, any player's."""
    players = seen.entities.player
    return np.asarray(players > 0 if seen.player == EVERYONE else players == seen.player)
