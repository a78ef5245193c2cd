"""The debug view: what frames and ticks cost, what the passes find under the pointer, and the passes."""

from collections import deque
from functools import partial
from statistics import fmean
from typing import get_args

from game.render.passes.picking import Hit
from game.render.renderer import Pass
from game.ui.hud.widgets import Box, FixedPanel, Text
from game.ui.player.context import PlayerContext
from game.ui.player.entities import find_row
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Button

PASSES: tuple[Pass, ...] = get_args(Pass)
WIDTH, LINE = 280, 19


class DebugView:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self.visible = False
        self.frame_seconds: deque[float] = deque(maxlen=60)
        self.tick_seconds: deque[float] = deque(maxlen=60)

    def toggle(self) -> None:
        self.visible = not self.visible
        self._context.renderer.visible_pass = "colour"

    def show_pass(self, name: Pass) -> None:
        self.visible, self._context.renderer.visible_pass = True, name

    def next_pass(self) -> None:
        self.show_pass(PASSES[(PASSES.index(self._context.renderer.visible_pass) + 1) % len(PASSES)])

    def build(self, hit: Hit) -> Widget:
        context, seen = self._context, self._context.seen
        row = find_row(context.seen, hit.entity)
        readings = {
            "frame": _timing(self.frame_seconds),
            "tick": _timing(self.tick_seconds),
            "entities": f"{len(seen.entities):,} at tick {seen.tick:,}",
            "position": "{:.3f}, {:.3f}, {:.3f}".format(*hit.ground) if hit.ground else "none",
            "id": "none" if row is None else f"{hit.entity} ({context.rules.names[seen.entities.kind[row]]})",
        }
        parts: list[tuple[Widget, Box]] = []
        for line, (name, text) in enumerate(readings.items()):
            parts.append((Text(name, colour=theme.MUTED), (10, 8 + line * LINE, 60, LINE)))
            parts.append((Text(text, name=f"debug.{name}"), (72, 8 + line * LINE, WIDTH - 82, LINE)))
        top, pitch = 14 + len(readings) * LINE, (WIDTH - 16) / len(PASSES)
        for place, each in enumerate(PASSES):
            shown = each == context.renderer.visible_pass
            button = Button(
                each, partial(self.show_pass, each), primary=shown, size=12, name=f"debug.pass_{each}"
            )
            parts.append((button, (10 + place * pitch, top, pitch - 4, 26)))
        return FixedPanel(parts, name="debug", width=WIDTH, height=top + 36)


def _timing(seconds: deque[float]) -> str:
    return f"{1000 * fmean(seconds):.1f} ms, worst {1000 * max(seconds):.1f}" if seconds else "not timed"
