"""Arrows at the window's border, for what matters and is off screen."""

import math
from collections.abc import Sequence

import numpy as np

from game.geometry.arrays import Floats
from game.geometry.projection import clamp_to_border
from game.render.canvas import Colour, Figure, Rect
from game.ui.screen import Desktop
from game.ui.widgets import theme

DIRECTIONS = 20
"""All that lies in one of these shares an arrow."""
INSET = 18


def draw_arrows(
    desktop: Desktop, pixels: Floats, colour: Colour, panels: Sequence[Rect], size: float = 9
) -> None:
    """Point from the middle of the window towards `pixels`, keeping out from under the `panels`."""
    if not len(pixels):
        return
    canvas, scale, middle = desktop.canvas, desktop.scale, np.divide(desktop.size, 2)
    angles = np.arctan2(pixels[:, 1] - middle[1], pixels[:, 0] - middle[0])
    sectors = np.round(angles * (DIRECTIONS / math.tau)).astype(int) % DIRECTIONS
    counts = np.bincount(sectors)
    used = counts.nonzero()[0]
    ways = np.column_stack([np.bincount(sectors, wave(angles))[used] for wave in (np.cos, np.sin)])
    inset = INSET * scale
    places, angles = clamp_to_border(middle + ways, (inset, inset), 2 * middle - inset)
    for panel in panels:
        room = panel.inset(-inset)
        under = (np.abs(places - room.centre) < (room.width / 2, room.height / 2)).all(axis=1)
        places[under, 1] = room.top if room.centre[1] < middle[1] else room.y
    canvas.figures(places, (size + 2.5) * scale, theme.faded(theme.INK, 0.8), angles, figure=Figure.ARROW)
    behind = np.column_stack([np.cos(angles), np.sin(angles)]) * -scale
    canvas.figures(places + behind, size * scale, colour, angles, figure=Figure.ARROW)
    for (x, y), count in zip((places + 24 * behind).tolist(), counts[used].tolist(), strict=True):
        if count > 1:
            canvas.text(str(count), x + 1, y - 1, 11 * scale, theme.INK, True, "centre")
            canvas.text(str(count), x, y, 11 * scale, colour, True, "centre")
