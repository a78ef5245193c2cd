"""Timed lines of text: reports of events, and refusals."""

from dataclasses import dataclass

from game.geometry.arrays import Place
from game.render.canvas import Colour
from game.ui.feedback.timed import Timed, TimedList
from game.ui.widgets import theme
from game.ui.widgets.text import plain

MAX_TEXT_LENGTH = 600
CHARACTERS_READ_A_SECOND = 15


@dataclass(eq=False)
class Notice(Timed):
    text: str
    colour: Colour
    at: Place | None = None
    """Where the minimap pings."""
    urgent: bool = False
    """Whether a border arrow points there."""


class Notices:
    def __init__(self) -> None:
        self.reports = TimedList[Notice](limit=5)
        self.refusals = TimedList[Notice](limit=1)
        self.last_alert: Place | None = None

    def report(
        self, text: str, colour: Colour = theme.TEXT, at: Place | None = None, urgent: bool = False
    ) -> None:
        text = plain(text, MAX_TEXT_LENGTH)
        self.reports[:] = [each for each in self.reports if each.text != text]
        self.reports.add(Notice(text, colour, at, urgent, seconds=reading_seconds(text)))
        if at and (urgent or not any(each.urgent for each in self.reports)):
            self.last_alert = at

    def refuse(self, reason: str) -> None:
        self.prompt(reason, theme.BAD)

    def prompt(self, text: str, colour: Colour) -> None:
        """Answer a click or a key briefly, in the place of the last refusal."""
        self.refusals.add(Notice(plain(text, MAX_TEXT_LENGTH), colour, seconds=2.5))

    def advance(self, seconds: float) -> None:
        for notices in (self.reports, self.refusals):
            notices.advance(seconds)


def reading_seconds(text: str) -> float:
    return 4 + len(text) / CHARACTERS_READ_A_SECOND
