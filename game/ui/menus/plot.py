"""A line chart of each player's figures over a match."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from game.geometry.arrays import Floats
from game.render.canvas import Colour, Rect
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.formatting import clock_text
from game.ui.menus.menu import INSET
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget


@dataclass(eq=False)
class Plot(Widget):
    title: str
    ticks: Floats
    series: Mapping[int, Floats]
    """By player."""
    colours: Mapping[int, Colour]

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        canvas, scale = ctx.canvas, ctx.scale
        canvas.box(rect, INSET, theme.CORNER * scale)
        canvas.text(self.title, rect.x + 14 * scale, rect.top - 18 * scale, 13 * scale, theme.TEXT, True)
        area = Rect(
            rect.x + 58 * scale, rect.y + 28 * scale, rect.width - 82 * scale, rect.height - 72 * scale
        )

        highest = max(100.0, *(float(values.max()) for values in self.series.values()))
        step = _round_step(highest / 4)
        steps = math.ceil(highest / step)
        for line in range(steps + 1):
            y = round(area.y + area.height * line / steps)
            canvas.box(Rect(area.x, y, area.width, max(round(scale), 1)), theme.faded(theme.EDGE, 0.6))
            canvas.text(f"{line * step:,.0f}", area.x - 8 * scale, y, 11 * scale, theme.MUTED, align="right")

        first, span = self.ticks[0], max(self.ticks[-1] - self.ticks[0], 1)
        minute = 60 * TICKS_PER_SECOND
        gap = minute * _round_step(span / minute / 6) if span > 2 * minute else minute / 4
        for tick in np.arange(math.ceil(first / gap) * gap, first + span + 1, gap):
            x = area.x + (tick - first) / span * area.width
            canvas.text(clock_text(tick), x, area.y - 14 * scale, 11 * scale, theme.MUTED, align="centre")

        for player, values in reversed([*self.series.items()]):
            shares = np.column_stack([(self.ticks - first) / span, values / (steps * step)])
            points = area[:2] + shares * area[2:]
            canvas.lines(points[:-1], points[1:], self.colours[player], 2.4 * scale)
            canvas.figures(points, 1.2 * scale, self.colours[player], radii=9 * scale)


def _round_step(minimum: float) -> float:
    """1, 2 or 5 times a power of ten."""
    power = 10.0 ** max(math.floor(math.log10(minimum)), 0)
    return next(power * each for each in (1, 2, 5, 10) if power * each >= minimum)
