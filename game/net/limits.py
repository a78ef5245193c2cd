"""The sizes and rates that each end holds the other to. docs/network.md states them."""

from dataclasses import dataclass

MAX_HELLO_BYTES = 8 * 2**10
MAX_REQUEST_BYTES = 2**20
"""Of a guest's message. An order to as many units as a player can have fits."""
MAX_WAITING_REQUESTS, MAX_WAITING_BYTES = 1024, 2 * 2**20
"""Of one guest, held back by the rates."""
CHUNK_BYTES = 64 * 2**10
MAX_NOTE_BYTES = 64 * 2**10
"""Of a host's message that is not a frame or a file."""
MAX_FRAME_BYTES = 64 * 2**20
"""Packed or unpacked."""
MAX_TRANSFER_BYTES = 256 * 2**20
"""Of a level with its models, or a replay."""
WINDOW_CHUNKS, WINDOW_BYTES = 64, 512 * 2**10
"""What a host sends ahead of a guest's acknowledgements."""
MAX_BACKLOG_MESSAGES = 2048
MAX_UNSENT_BYTES = 4 * WINDOW_BYTES
"""In a socket's buffer. Only a guest that acknowledges what it has not read comes to this."""

MAX_NAME, MAX_CHAT = 24, 200
MAX_SPECTATORS = 8
MAX_UNAUTHENTICATED, MAX_UNAUTHENTICATED_AN_ADDRESS = 64, 16
"""Connections that have not shown an invite yet, from when TCP accepts them."""
HELLO_SECONDS = CLOSING_SECONDS = 5
PING_SECONDS, SILENCE_SECONDS = 2, 12


@dataclass(frozen=True)
class Rate:
    a_second: float
    burst: float


GUESSES = Rate(2, 5)
"""Wrong invites from one address."""
ARRIVALS = Rate(1, 20)
"""Right ones, each of which costs the host the packing of a level."""
REQUESTS = Rate(200, 400)
REQUEST_BYTES = Rate(256 * 2**10, MAX_REQUEST_BYTES)
WORK = Rate(0.25, 1)
"""Seconds of the host's time, spent on one guest's requests."""
CHAT_MESSAGES = Rate(1, 8)
"""Chat, pings and pauses."""


class TokenBucket:
    def __init__(self, rate: Rate, now: float) -> None:
        self._rate, self._tokens, self._filled_at = rate, rate.burst, now

    def holds(self, now: float, amount: float = 1) -> bool:
        self._tokens = min(self._tokens + (now - self._filled_at) * self._rate.a_second, self._rate.burst)
        self._filled_at = now
        return self._tokens >= amount

    def take(self, now: float, amount: float = 1) -> bool:
        if enough := self.holds(now, amount):
            self.spend(amount)
        return enough

    def spend(self, amount: float) -> None:
        """It may go into debt, by up to a burst."""
        self._tokens = max(self._tokens - amount, -self._rate.burst)
