"""The players' colours, by number. They differ in brightness too, for colour-blind players."""

import numpy as np

TEAM_COLOURS = np.array(
    [
        (190, 190, 190, 255),
        (40, 125, 255, 255),
        (240, 75, 35, 255),
        (255, 220, 50, 255),
        (225, 130, 230, 255),
    ],
    np.uint8,
)


def team_colour(player: int) -> tuple[int, int, int, int]:
    red, green, blue, alpha = TEAM_COLOURS[player].tolist()
    return red, green, blue, alpha
