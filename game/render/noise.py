"""Noise functions: random values that depend only on their arguments, so that pictures repeat exactly."""

import math

from game.compiled import kernel


@kernel
def hash_noise(a: float, b: float) -> float:
    """A number from 0 to 1 for the whole parts of `a` and `b`."""
    bits = (math.floor(a) * 0x2C1B3C6D + math.floor(b) * 0x297A2D39 + 0x1B873593) & 0xFFFFFFFF
    bits = ((bits ^ (bits >> 15)) * 0x45D9F3B5) & 0xFFFFFFFF
    bits = ((bits ^ (bits >> 13)) * 0x3335B369) & 0xFFFFFFFF
    return (bits >> 8) / 0x1000000


@kernel
def value_noise(x: float, y: float) -> float:
    """Smooth noise from 0 to 1, with features about one unit across."""
    east, north = smoothstep(0.0, 1.0, x - math.floor(x)), smoothstep(0.0, 1.0, y - math.floor(y))
    south_side = hash_noise(x, y) * (1 - east) + hash_noise(x + 1, y) * east
    north_side = hash_noise(x, y + 1) * (1 - east) + hash_noise(x + 1, y + 1) * east
    return south_side * (1 - north) + north_side * north


@kernel
def smoothstep(start: float, end: float, value: float) -> float:
    """0 up to `start` and 1 from `end`, with a smooth step between."""
    share = min(max((value - start) / (end - start), 0.0), 1.0)
    return share * share * (3 - 2 * share)
