"""Bends plants in the wind. It leans their instances, so shadows and picks follow with no more work."""

import math

from game.compiled import entry_kernel
from game.geometry.arrays import Numbers
from game.render.scene import Instances

WIND = (0.8, 0.6)
"""The way that it blows, east and north, as in shaders/clouds.glsl."""


@entry_kernel
def bend(instances: Instances, sways: Numbers, seconds: float) -> None:
    """`sways` is the radians by which a strong gust bends each model."""
    for one in instances:
        sway = sways[one["model"]]
        if sway > 0:
            x, y = one["position"][0], one["position"][1]
            downwind, across = x * WIND[0] + y * WIND[1], y * WIND[0] - x * WIND[1]
            # Gusts cross the land as waves, and each plant nods at its own time within them.
            gust = 0.5 + 0.5 * math.sin(1.1 * seconds - 0.22 * downwind + 1.5 * math.sin(0.11 * across))
            nod = 2.9 * seconds + 1.7 * x + 2.3 * y
            along, aside = gust * (0.65 + 0.35 * math.sin(nod)), 0.25 * gust * math.sin(0.7 * nod)
            one["slope"][0] -= sway * (along * WIND[0] - aside * WIND[1])
            one["slope"][1] -= sway * (along * WIND[1] + aside * WIND[0])
