"""The colours and sizes that the HUD and the menus share."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # The canvas loads GL, and `isofront check` reads the key bindings without it.
    from game.render.canvas import Canvas, Colour, Rect

PANEL: Colour = (14, 20, 32, 242)
SOLID: Colour = (14, 20, 32, 253)
RIM: Colour = (66, 92, 124, 255)
EDGE: Colour = (120, 160, 205, 70)
RAISED: Colour = (36, 50, 72, 255)
HOVERED: Colour = (54, 76, 108, 255)
ACCENT: Colour = (80, 215, 225, 255)
TEXT: Colour = (232, 238, 246, 255)
MUTED: Colour = (148, 162, 184, 255)
DARK: Colour = (8, 16, 26, 255)
GOOD: Colour = (110, 230, 120, 255)
MARKER: Colour = (250, 255, 245, 255)
"""For the player's own marks on the ground, where green would be lost in the grass."""
WARNING: Colour = (255, 200, 70, 255)
BAD: Colour = (255, 96, 84, 255)
SHIELD: Colour = (120, 180, 255, 255)
HEALTH_BY_THIRDS = (BAD, WARNING, GOOD, GOOD)
"""The last is for full health."""

TEXT_SIZE = 14
CORNER = 4


def faded(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], round(colour[3] * min(max(opacity, 0), 1))


def paint_panel(canvas: Canvas, rect: Rect, scale: float, colour: Colour = PANEL) -> None:
    canvas.box(rect, colour)
    paint_frame(canvas, rect, faded(EDGE, colour[3] / PANEL[3]), max(round(scale), 1))


def paint_frame(canvas: Canvas, rect: Rect, colour: Colour, line: float) -> None:
    """As four strips: a software renderer shades the whole inside of an outlined box."""
    x, y, width, height = rect
    for low in (y, y + height - line):
        canvas.box(rect._replace(y=low, height=line), colour)
    for left in (x, x + width - line):
        canvas.box(rect._replace(x=left, y=y + line, width=line, height=height - 2 * line), colour)
