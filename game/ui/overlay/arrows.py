"""Draws arrows at the window's border that point to things off screen."""

import math
from collections.abc import Sequence

import numpy as np

from game.geometry.arrays import Floats
from game.geometry.projection import Lens, clamp_to_border
from game.render.canvas import Colour, Figure, Rect
from game.ui.screen import AppContext
from game.ui.widgets import theme

DIRECTIONS = 20
"""All that lies in one of these shares an arrow."""
INSET = 18
SHAPE = np.array([1.15, 0.75])


def draw_arrows(
    app: AppContext, lens: Lens, points: Floats, colour: Colour, panels: Sequence[Rect], size: float = 9
) -> None:
    """Point from the middle of the window towards `points`, keeping out from under the `panels`."""
    if not len(points):
        return
    canvas, scale, middle = app.graphics.canvas, app.scale, np.divide(app.size, 2)
    sums = _bearings(lens.matrix[:2] * middle[:, None], points.astype(float))
    ways, counts = np.hsplit(sums[sums[:, 2] > 0], [2])
    inset = INSET * scale
    places, angles = clamp_to_border(middle + ways, (inset, inset), 2 * middle - inset)
    # The outermost first, since an arrow that leaves one may land under the next.
    for panel in sorted(panels, key=lambda it: min(it.y, app.size[1] - it.top)):
        room = panel.inset(-inset)
        under = (np.abs(places - room.centre) < (room.width / 2, room.height / 2)).all(axis=1)
        places[under, 1] = room.top if room.centre[1] < middle[1] else room.y
    canvas.figures(
        places, (SHAPE * size + (3, 2)) * scale, theme.faded(theme.DARK, 0.8), angles, figure=Figure.ARROW
    )
    behind = np.column_stack([np.cos(angles), np.sin(angles)]) * -scale
    canvas.figures(places + behind, SHAPE * size * scale, colour, angles, figure=Figure.ARROW)
    for (x, y), count in zip(
        (places + 24 * behind).tolist(), counts.astype(int).ravel().tolist(), strict=True
    ):
        if count > 1:
            canvas.text(str(count), x + 1, y - 1, 11 * scale, theme.DARK, True, "centre")
            canvas.text(str(count), x, y, 11 * scale, colour, True, "centre")


def _bearings(axes: Floats, points: Floats) -> Floats:
    """For each of the `DIRECTIONS`, the sum of its points' unit vectors on the screen, and their count.

    `axes` give clip x and y. Undivided by the depth, those point the right way even from behind the eye.
    """
    right, up = axes[:, :3] @ points.T + axes[:, 3:]
    sectors = np.rint(np.arctan2(up, right) * DIRECTIONS / math.tau).astype(int) % DIRECTIONS
    length = np.sqrt(right * right + up * up) + 1e-12
    return np.column_stack(
        [np.bincount(sectors, it, DIRECTIONS) for it in (right / length, up / length, None)]
    )
