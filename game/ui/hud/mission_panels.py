"""The HUD's parts for a mission: who is speaking, the log of messages, countdowns and counters."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from game.render.canvas import Rect
from game.sim.missions.directives import Readout
from game.sim.missions.messages import Speech, in_words
from game.sim.missions.objectives import Objective
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.feedback.dialogue import Dialogue
from game.ui.formatting import clock_text
from game.ui.hud.icons import IconCache
from game.ui.hud.widgets import FixedPanel, IconButton, Inset, ProgressBar, Text
from game.ui.input.events import PointerEvent, Scroll
from game.ui.input.prompts import with_controls
from game.ui.player.context import PlayerContext
from game.ui.widgets import theme
from game.ui.widgets.base import PaintContext, Widget
from game.ui.widgets.controls import Button, Label, Picture
from game.ui.widgets.layout import HBox, VBox
from game.ui.widgets.text import text_width
from game.view.palette import named_colour

TEXT_WIDTH, PORTRAIT = 380, 68
BESIDE_TEXT = PORTRAIT + 90
"""The portrait, the button for the next message, and the gaps."""
LOG_WIDTH = 440
READOUT_WIDTH, MAX_READOUTS = 210, 8
URGENT_SECONDS = 10
BAR_SHARE = 0.09
"""Of the window's height, above and below a flight."""


class MissionPanels:
    def __init__(self, context: PlayerContext, icons: IconCache) -> None:
        self._context, self._icons = context, icons
        self.dialogue = Dialogue(context)
        self.log_open = False
        self._finished: list[str] = []
        self._scrolled = 0
        """How many of the newest messages lie below the log's window."""

    def objectives(self) -> list[Objective]:
        """The open ones, and then the others in the order in which they were seen to finish."""
        objectives = self._context.seen.objectives
        names = [each.name for each in objectives if each.status != "open"]
        self._finished = list(dict.fromkeys([it for it in self._finished if it in names] + names))
        return sorted(objectives, key=lambda it: self._finished.index(it.name) if it.name in names else -1)

    def toggle_log(self) -> None:
        self.log_open, self._scrolled = not self.log_open, 0

    def message(self, room: float) -> Widget | None:
        """No wider than `room`. Clicks go through all of it but its button."""
        if (showing := self.dialogue.showing) is None:
            return None
        speech, scale = showing.speech, self._context.app.scale
        text = with_controls(speech.text, self._context.bindings)
        widest = min(TEXT_WIDTH, room - BESIDE_TEXT)
        width = (
            widest if speech.speaker else min(text_width(text, round(15 * scale), False) / scale + 1, widest)
        )
        lines: list[Widget] = [Label(text, 15, width=width, max_lines=12)]
        if speech.speaker:
            lines.insert(0, Label(speech.speaker, 13, theme.ACCENT, bold=True, width=width, max_lines=1))
        parts: list[Widget] = [VBox([*lines, Widget(grow=True)], gap=1)]
        if speech.portrait is not None:
            portrait = self._icons.in_colour(speech.portrait, named_colour(speech.colour))
            parts.insert(0, VBox([Inset(portrait, width=PORTRAIT, height=PORTRAIT)]))
        if count := len(self.dialogue.waiting):
            tip = VBox([Label("Next message", 12)], padding=6, background=theme.SOLID)
            more = Button(f"+{count}", self.dialogue.next, size=11, name="message.next", tooltip=tip)
            parts.append(VBox([more]))
        return HBox(parts, gap=10, padding=8, background=theme.PANEL)

    def log_button(self) -> Widget | None:
        if not self._context.seen.messages:
            return None
        keys = self._context.bindings.describe("messages", 1)
        tip = VBox([Label(f"What has been said ({keys})", 12)], padding=6, background=theme.SOLID)
        return HBox([Button("Messages", self.toggle_log, size=11, name="messages", tooltip=tip)])

    def log(self, height: float) -> Widget:
        """As many as fit in `height`, with the newest at the bottom."""
        messages, scale, rows = self._context.seen.messages, self._context.app.scale, list[Widget]()
        self._scrolled = min(self._scrolled, max(len(messages) - 1, 0))
        room = (height - 50) * scale
        for speech in reversed(messages[: len(messages) - self._scrolled]):
            row = self._log_row(speech)
            if (room := room - row.measure(scale)[1] - 6 * scale) < 0 and rows:
                break
            rows.insert(0, row)
        last = len(messages) - self._scrolled
        place = f"{last - len(rows) + 1} to {last} of {len(messages)}" if len(rows) < len(messages) else ""
        close = IconButton(
            self._icons.symbol("cancel", 12),
            12,
            lambda _: self.toggle_log(),
            name="log.close",
            width=20,
            height=20,
        )
        heading = HBox(
            [Label("MESSAGES", 11, theme.ACCENT, bold=True, grow=True), Label(place, 11, theme.MUTED), close]
        )

        def scroll(steps: float) -> None:
            if steps < 0 or last > len(rows):
                self._scrolled = max(self._scrolled + int(math.copysign(1, steps)), 0)

        empty = [] if rows else [Label("Nothing has been said.", 13, theme.MUTED, width=LOG_WIDTH)]
        return _Scrolling(
            [heading, *rows, *empty], padding=10, background=theme.SOLID, name="log", on_scroll=scroll
        )

    def readouts(self) -> Widget | None:
        direction = self._context.seen.direction
        rows = [*map(self._countdown, direction.countdowns), *map(_counter, direction.counters)]
        return VBox(rows[:MAX_READOUTS], gap=5, padding=10, background=theme.PANEL) if rows else None

    def flight_bars(self) -> Widget:
        return _FlightBars(with_controls("Press {cancel} to skip", self._context.bindings), grow=True)

    def _log_row(self, speech: Speech) -> Widget:
        text = Label(
            with_controls(speech.text, self._context.bindings), 13, width=LOG_WIDTH - 52, max_lines=12
        )
        speaker = Label(speech.speaker, 12, theme.ACCENT, bold=True, width=LOG_WIDTH - 52, max_lines=1)
        time = VBox([Label(clock_text(speech.tick), 12, theme.MUTED, width=46, max_lines=1)])
        return HBox([time, VBox([speaker, text] if speech.speaker else [text], gap=0)])

    def _countdown(self, readout: Readout) -> Widget:
        urgent = readout.value <= URGENT_SECONDS
        colour = theme.faded(theme.BAD, 0.6 + 0.4 * self._context.feedback.pulse) if urgent else theme.WARNING
        figure = clock_text(math.ceil(readout.value) * TICKS_PER_SECOND)
        width = 12.5 * len(figure)
        parts = [
            (Picture(self._icons.symbol("clock", 16), colour), (0, 4, 16, 16)),
            (Text(readout.label, 13), (22, 0, READOUT_WIDTH - 26 - width, 24)),
            (Text(figure, 18, colour, bold=True, right=True), (READOUT_WIDTH - width, 0, width, 24)),
        ]
        return FixedPanel(parts, framed=False, width=READOUT_WIDTH, height=24)


def counter_text(readout: Readout) -> str:
    if readout.whole is None:
        return in_words(readout.value)
    if readout.whole == 1:
        return f"{math.ceil(round(100 * readout.value, 6))}%"
    return f"{in_words(readout.value)} / {in_words(readout.whole)}"


def _counter(readout: Readout) -> Widget:
    figure = counter_text(readout)
    width = min(10.0 * len(figure) + 6, READOUT_WIDTH - 40)
    parts: list[tuple[Widget, tuple[float, float, float, float]]] = [
        (Text(readout.label, 13), (0, 0, READOUT_WIDTH - 4 - width, 20)),
        (Text(figure, 14, bold=True, right=True), (READOUT_WIDTH - width, 0, width, 20)),
    ]
    if readout.whole:
        share = min(max(readout.value / readout.whole, 0), 1)
        parts.append((ProgressBar(share, theme.ACCENT), (0, 21, READOUT_WIDTH, 6)))
    return FixedPanel(parts, framed=False, width=READOUT_WIDTH, height=28 if readout.whole else 20)


@dataclass(eq=False, kw_only=True)
class _Scrolling(VBox):
    on_scroll: Callable[[float], None]

    def on_pointer(self, event: PointerEvent, rect: Rect) -> None:
        if isinstance(event, Scroll) and event.steps:
            self.on_scroll(event.steps)


@dataclass(eq=False)
class _FlightBars(Widget):
    hint: str

    def paint(self, ctx: PaintContext, rect: Rect) -> None:
        height = round(BAR_SHARE * rect.height)
        for low in (rect.y, rect.top - height):
            ctx.canvas.box(rect._replace(y=low, height=height), theme.DARK)
        x, y = rect.right - 20 * ctx.scale, rect.y + height / 2
        ctx.canvas.text(self.hint, x, y, round(13 * ctx.scale), theme.MUTED, False, "right")
