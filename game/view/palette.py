"""The players' colours, by number; 0 is neutral. They stay apart under each kind of colour blindness."""

import numpy as np

TEAM_COLOURS = np.array(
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


def team_colour(player: int) -> tuple[int, int, int, int]:
    red, green, blue, alpha = TEAM_COLOURS[player].tolist()
    return red, green, blue, alpha


def is_dark(player: int) -> bool:
    """Whether text on the player's colour must be light."""
    return bool(TEAM_COLOURS[player, :3] @ (0.299, 0.587, 0.114) < 110)
