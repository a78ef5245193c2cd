"""Answers the player's input with markers, notices and sounds, which run in real time."""

import math
from collections.abc import Sequence

from game.ui.feedback.markers import Markers
from game.ui.feedback.notices import Notices
from game.ui.screen import AppContext


class Feedback:
    def __init__(self, app: AppContext) -> None:
        self._app = app
        self.markers, self.notices = Markers(), Notices()
        self.seconds = 0.0

    @property
    def pulse(self) -> float:
        """Swings between 0 and 1, for what should draw the eye."""
        return 0.5 + 0.5 * math.cos(5 * self.seconds)

    def advance(self, seconds: float) -> None:
        self.seconds += seconds
        self.markers.advance(seconds)
        self.notices.advance(seconds)

    def sound(self, name: str, gain: float = 0.8, prefer: Sequence[str] = ()) -> None:
        self._app.devices.play_sound(name, gain, 0.0, prefer)

    def refuse(self, reason: str) -> None:
        self.notices.refuse(reason)
        self.sound("refuse")
