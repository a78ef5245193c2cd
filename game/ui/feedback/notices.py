"""The lines of text that show for a while: mission messages, news of the match, and refusals."""

from dataclasses import dataclass

from game.render.canvas import Colour
from game.sim.commands import Place
from game.ui.feedback.fading import Fading, Passing
from game.ui.widgets import theme
from game.ui.widgets.text import plain

LONGEST_TEXT = 600
CHARACTERS_READ_A_SECOND = 15


@dataclass(eq=False)
class Notice(Passing):
    text: str
    colour: Colour
    at: Place | None = None
    """Where the minimap pings."""
    urgent: bool = False
    """Whether a border arrow points there."""


class Notices:
    def __init__(self) -> None:
        self.messages = Fading[Notice](most=3)
        self.news = Fading[Notice](most=5)
        self.refusals = Fading[Notice](most=1)
        self.last_alert: Place | None = None

    def message(self, text: str) -> None:
        self._show(self.messages, text, theme.TEXT)

    def report(
        self, text: str, colour: Colour = theme.TEXT, at: Place | None = None, urgent: bool = False
    ) -> None:
        self._show(self.news, text, colour, at, urgent)
        if at and (urgent or not any(each.urgent for each in self.news)):
            self.last_alert = at

    def refuse(self, reason: str) -> None:
        self.refusals.add(Notice(plain(reason, LONGEST_TEXT), theme.BAD, seconds=2.5))

    def advance(self, seconds: float) -> None:
        for notices in (self.messages, self.news, self.refusals):
            notices.advance(seconds)

    def _show(
        self,
        notices: Fading[Notice],
        text: str,
        colour: Colour,
        at: Place | None = None,
        urgent: bool = False,
    ) -> None:
        text = plain(text, LONGEST_TEXT)
        notices[:] = [each for each in notices if each.text != text]
        notices.add(Notice(text, colour, at, urgent, seconds=4 + len(text) / CHARACTERS_READ_A_SECOND))
