"""The players' colours. They stay apart under each kind of colour blindness."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from game.content.levels.level import ColourName, Player
from game.content.levels.seats import COLOUR_NAMES as COLOUR_NAMES
from game.content.levels.seats import colour_names
from game.geometry.arrays import Ints

PALETTE = np.array(
    [
        (170, 170, 170, 255),  # Grey.
        (25, 110, 250, 255),  # Blue.
        (235, 85, 25, 255),  # Red.
        (255, 210, 35, 255),  # Yellow.
        (235, 140, 255, 255),  # Pink.
        (115, 55, 165, 255),  # Purple.
        (45, 95, 45, 255),  # Dark green.
        (150, 45, 110, 255),  # Plum.
        (110, 255, 255, 255),  # Cyan: last, since crystal is much the same.
    ],
    np.uint8,
)
"""The neutral colour, and then those of `COLOUR_NAMES`."""


def team_colours(players: Sequence[Player]) -> Ints:
    """Rows of RGBA by player number, where 0 is neutral."""
    return _colours(tuple(player.colour for player in players))


def team_colour(players: Sequence[Player], number: int) -> tuple[int, int, int, int]:
    red, green, blue, alpha = team_colours(players)[number].tolist()
    return red, green, blue, alpha


def named_colour(name: ColourName | None) -> Ints:
    """RGBA; the neutral colour for no name."""
    rgba: Ints = PALETTE[1 + COLOUR_NAMES.index(name) if name else 0]
    return rgba


def is_dark(colour: Sequence[int]) -> bool:
    """Whether text on a colour must be light."""
    return bool(np.dot(colour[:3], (0.299, 0.587, 0.114)) < 110)


@lru_cache(maxsize=16)
def _colours(chosen: tuple[ColourName | None, ...]) -> Ints:
    return np.array([named_colour(name) for name in (None, *colour_names(chosen))])
