"""The players' colours, by number; 0 is neutral. They stay apart under each kind of colour blindness."""

import numpy as np

TEAM_COLOURS = np.array(
    [
        (170, 170, 170, 255),  # Grey.
        (25, 110, 250, 255),  # Blue.
        (235, 85, 25, 255),  # Red.
        (255, 210, 35, 255),  # Yellow.
        (235, 140, 255, 255),  # Pink.
        (110, 255, 255, 255),  # Cyan.
        (45, 95, 45, 255),  # Dark green.
        (115, 55, 165, 255),  # Purple.
        (150, 45, 110, 255),  # Plum.
    ],
    np.uint8,
)


def team_colour(player: int) -> tuple[int, int, int, int]:
    red, green, blue, alpha = TEAM_COLOURS[player].tolist()
    return red, green, blue, alpha
