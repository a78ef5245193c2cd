"""Draws a medal."""

from dataclasses import dataclass

from game.render.canvas import Colour, Rect
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget

GOLD: Colour = (250, 200, 80, 255)
BRASS: Colour = (176, 122, 34, 255)
RIBBON: Colour = (200, 62, 70, 255)


@dataclass(eq=False)
class MedalPicture(Widget):
    """A disc on a ribbon; only its shadow until it is earned."""

    earned: bool

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        canvas, radius, x = ctx.canvas, rect.width / 2, rect.centre[0]
        ribbon = Rect(x - 0.6 * radius, rect.y + radius, 1.2 * radius, rect.height - radius)
        canvas.box(ribbon, RIBBON if self.earned else theme.HOVERED)
        if self.earned:
            canvas.box(ribbon._replace(x=x - 0.15 * radius, width=0.3 * radius), theme.TEXT)
        rings = (GOLD, BRASS, GOLD) if self.earned else (theme.RIM, theme.DARK)
        for share, colour in zip((1, 0.74, 0.52), rings, strict=False):
            canvas.circle((x, rect.y + radius), radius * share, colour)


def medal(earned: bool, width: float) -> Widget:
    return MedalPicture(earned, width=width, height=1.5 * width)
