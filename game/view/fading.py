"""A store for what stays on the battlefield for a while."""

import math

import numpy as np

from game.geometry.arrays import Array, Floats

FADE_SECONDS = 4.0


class FadingRecords:
    """A ring buffer of wrecks, craters or tracks, each of which fades after a lifetime."""

    def __init__(self, layout: np.dtype[np.void], lifetime: float, room: int = 400) -> None:
        self._records, self._born = np.zeros(room, layout), np.full(room, -math.inf)
        self._lifetime, self._added, self._latest = lifetime, 0, -math.inf

    def add(self, records: Array, seconds: float) -> None:
        """`seconds` may be yet to come."""
        slots = (self._added + np.arange(len(records))) % len(self._born)
        self._records[slots], self._born[slots] = records, seconds
        self._added += len(records)
        self._latest = max(self._latest, seconds) if len(records) else self._latest

    def at(self, seconds: float) -> tuple[Array, Floats, Floats]:
        """Copies of those that last, oldest first; when each was made; and how much is left, from 1 to 0."""
        if self._latest <= seconds - self._lifetime:
            return self._records[:0], self._born[:0], self._born[:0]
        rows = ((self._born > seconds - self._lifetime) & (self._born <= seconds)).nonzero()[0]
        oldest = rows.searchsorted(self._added % len(self._born))
        rows = np.concatenate([rows[oldest:], rows[:oldest]])
        born = self._born[rows]
        return self._records.take(rows), born, np.minimum((born + self._lifetime - seconds) / FADE_SECONDS, 1)
