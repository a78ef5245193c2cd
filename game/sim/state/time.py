"""The length of a tick."""

TICKS_PER_SECOND = 20
TICK_SECONDS = 1 / TICKS_PER_SECOND
FOREVER = 2**31 - 1
"""A tick that never comes."""


def ticks_in(seconds: float) -> int:
    return int(seconds * TICKS_PER_SECOND + 0.5)
