"""Plays frames out at an even pace, just late enough that the next has nearly always come."""

import math
from collections import deque

from game.net.guest_session import ReceivedFrame
from game.sim.state.world import TICK_SECONDS

SAMPLES = 60
MARGIN_SECONDS, MAX_DELAY_SECONDS = 0.005, 0.2
"""Behind the quickest frames. One that is later than the limit stops the picture, and delays no others."""
EASING_SECONDS = 0.5
JUMP_SECONDS = 2.0


class Playout:
    """A jitter buffer of frames.

    Its clock counts ticks. Between k - 1 and k, frame k is shown, blended with the one before.
    """

    def __init__(self, first: ReceivedFrame) -> None:
        self.shown, self._waiting = first, deque[ReceivedFrame]()
        self._clock, self._newest = float(first.seen.tick), first.seen.tick
        self._period, self._now = TICK_SECONDS, first.at
        self._delays: deque[float] = deque(maxlen=SAMPLES)
        """When each frame came, less the time that its tick stands for."""

    @property
    def blend(self) -> float:
        return min(max(self._clock - self.shown.seen.tick + 1, 0), 1)

    def set_pace(self, speed: float, halted: bool) -> None:
        if halted or self._period != TICK_SECONDS / speed:
            self._period = TICK_SECONDS / speed
            self._delays.clear()

    def add(self, arrival: ReceivedFrame) -> None:
        self._waiting.append(arrival)
        if arrival.seen.tick > self._newest:
            self._newest = arrival.seen.tick
            delay = arrival.at - self._newest * self._period
            if delay > max(self._delays, default=delay) + 2 * MAX_DELAY_SECONDS:
                self._delays.clear()  # The host itself has stalled.
            self._delays.append(delay)

    def advance(self, now: float) -> list[ReceivedFrame]:
        """The frames that have come due, in order. The last is now `shown`."""
        seconds, self._now = max(now - self._now, 0), now
        step = seconds / self._period
        error = self._aim(now) - (self._clock + step)
        if error * self._period < JUMP_SECONDS:
            error = max(error * (1 - math.exp(-seconds / EASING_SECONDS)), -step / 2)
        self._clock = min(self._clock + step + error, self._newest)
        due = []
        while self._waiting and self._waiting[0].seen.tick - 1 < self._clock:
            due.append(self._waiting.popleft())
            self.shown = due[-1]
        return due

    def _aim(self, now: float) -> float:
        if not self._delays:
            return self._newest + 1
        delays = sorted(self._delays)
        delay = min(delays[len(delays) * 19 // 20] + MARGIN_SECONDS, delays[0] + MAX_DELAY_SECONDS)
        return (now - delay) / self._period - 1
