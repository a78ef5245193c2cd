"""A mission's messages, which take turns on the screen in real time."""

from collections import deque
from dataclasses import dataclass

from game.sim.missions.messages import Speech
from game.sim.state.events import EventType
from game.sim.state.world import TICKS_PER_SECOND
from game.ui.feedback.notices import reading_seconds
from game.ui.feedback.timed import Timed
from game.ui.player.context import PlayerContext

HURRY = 0.6
"""The share of its time that a message gets while others wait."""
STALE_TICKS = 180 * TICKS_PER_SECOND
"""One that has waited this long is left to the log."""


@dataclass(eq=False)
class ShownSpeech(Timed):
    speech: Speech


class Dialogue:
    def __init__(self, context: PlayerContext) -> None:
        self._context = context
        self.showing: ShownSpeech | None = None
        self.waiting: deque[Speech] = deque()

    def after_tick(self) -> None:
        seen = self._context.seen
        count = sum(each.what is EventType.MESSAGE for each in seen.events)
        for speech in seen.messages[-count:] if count else ():
            queued = [*self.waiting, *([self.showing.speech] if self.showing else [])]
            if all((each.text, each.speaker) != (speech.text, speech.speaker) for each in queued):
                self.waiting.append(speech)
        self.advance(0)

    def advance(self, seconds: float) -> None:
        if showing := self.showing:
            hurried = self.waiting and showing.speech.seconds is None
            showing.age += seconds / HURRY if hurried else seconds
        if not showing or showing.age >= showing.seconds or self._is_stale(showing.speech):
            self.next()

    def next(self) -> None:
        while self.waiting and self._is_stale(self.waiting[0]):
            self.waiting.popleft()
        self.showing = None
        if self.waiting:
            speech = self.waiting.popleft()
            self.showing = ShownSpeech(speech, seconds=speech.seconds or reading_seconds(speech.text))
            self._context.feedback.sound("message")

    def _is_stale(self, speech: Speech) -> bool:
        """A replay may also have gone back to before it."""
        age = self._context.seen.tick - speech.tick
        return not 0 <= age <= STALE_TICKS + (speech.seconds or 0) * TICKS_PER_SECOND
