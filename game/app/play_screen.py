"""The screen on which a match is played: it runs whole ticks, and draws between the last two."""

from game.match.match import Match
from game.sim.state.world import TICK_SECONDS
from game.ui.battlefield import Battlefield
from game.ui.events import Event
from game.ui.screen import Desktop, Screen
from game.ui.widgets.base import Widget

MAX_TICKS_PER_FRAME = 5
"""A machine that can't keep up slows the game down, and stays responsive."""


class PlayScreen(Screen):
    def __init__(self, desktop: Desktop, match: Match, player: int = 1) -> None:
        super().__init__(desktop)
        self.match = match
        self.battlefield = Battlefield(desktop, match.seat(player))
        self._ticks_due = 0.0
        self._blend = 1.0
        match.after_tick.append(self.battlefield.after_tick)

    def advance(self, seconds: float) -> None:
        self.battlefield.advance(seconds)
        self._ticks_due = min(self._ticks_due + seconds / TICK_SECONDS, MAX_TICKS_PER_FRAME)
        while self._ticks_due >= 1:
            self._ticks_due -= 1
            self.match.step()
        self._blend = self._ticks_due

    def on_event(self, event: Event) -> None:
        self.battlefield.handle(event)

    def interrupt(self) -> None:
        super().interrupt()
        self.battlefield.interrupt()

    def settle(self) -> None:
        self.battlefield.settle()

    def draw_backdrop(self) -> None:
        self.battlefield.draw(self._blend)

    def build_widgets(self) -> Widget:
        return self.battlefield.build_widgets()

    def close(self) -> None:
        self.match.after_tick.remove(self.battlefield.after_tick)
        self.battlefield.close()
