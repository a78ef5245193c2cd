"""The light at each time of day, and the colours of its sky. Light multiplies colours, so 1 is neutral."""

import math
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import numpy as np

from game.render.biomes import Rgb

ELEVATION_STEPS = 8
SUN_BEARING = (0.6, -0.8)
"""East and north. It is the same at every hour, so that hills' shadows need no repainting."""


@dataclass(frozen=True, eq=False)
class Daylight:
    elevation: float
    """The degrees above the horizon from which the sun, or the moon, lights the land."""
    sunlight: Rgb
    skylight: Rgb
    fill: Rgb
    """Extra light on units and buildings, which keeps them clear of the dark ground."""
    pallor: float
    """The share of its colour that the land loses in dim light."""
    lamps: float
    """How strongly lamps and explosions light their surroundings; at 0 they cost nothing."""
    zenith: Rgb
    horizon: Rgb
    backdrop: Rgb
    """The depths below the map."""
    halo: Rgb
    """The sky's glow around the sun."""
    disc_elevation: float
    """Where the sun is drawn: lower than its light, since the camera never looks up."""
    stars: float
    bloom_threshold: float
    """What is brighter than this glows into its surroundings."""

    @cached_property
    def to_sun(self) -> tuple[float, float, float]:
        return towards_sun(self.elevation)


def between(old: Daylight, new: Daylight, share: float) -> Daylight:
    """The sun rises or sinks in steps, since each one lights the whole ground again."""
    values: dict[str, Any] = {}
    for field in fields(Daylight):
        part = round(share * ELEVATION_STEPS) / ELEVATION_STEPS if field.name == "elevation" else share
        value = np.multiply(getattr(old, field.name), 1 - part) + np.multiply(getattr(new, field.name), part)
        values[field.name] = tuple(value.tolist()) if value.ndim else float(value)
    return Daylight(**values)


def towards_sun(elevation: float) -> tuple[float, float, float]:
    level = math.cos(math.radians(elevation))
    return SUN_BEARING[0] * level, SUN_BEARING[1] * level, math.sin(math.radians(elevation))


DAYLIGHTS = {
    "noon": Daylight(
        elevation=45.5,
        sunlight=(0.66, 0.57, 0.36),
        skylight=(0.55, 0.59, 0.75),
        fill=(0.0, 0.0, 0.0),
        pallor=0.0,
        lamps=0.0,
        zenith=(0.2, 0.46, 0.88),
        horizon=(0.74, 0.85, 0.94),
        backdrop=(0.16, 0.27, 0.46),
        halo=(0.4, 0.34, 0.2),
        disc_elevation=17.0,
        stars=0.0,
        bloom_threshold=0.96,
    ),
    "dusk": Daylight(
        elevation=25.0,
        sunlight=(1.25, 0.76, 0.26),
        skylight=(0.4, 0.39, 0.57),
        fill=(0.08, 0.14, 0.14),
        pallor=0.22,
        lamps=0.7,
        zenith=(0.17, 0.17, 0.42),
        horizon=(0.9, 0.53, 0.45),
        backdrop=(0.17, 0.12, 0.27),
        halo=(0.7, 0.42, 0.08),
        disc_elevation=3.7,
        stars=0.2,
        bloom_threshold=0.84,
    ),
    "night": Daylight(
        elevation=38.0,
        sunlight=(0.2, 0.28, 0.36),
        skylight=(0.2, 0.26, 0.43),
        fill=(0.32, 0.28, 0.19),
        pallor=0.5,
        lamps=1.0,
        zenith=(0.015, 0.025, 0.09),
        horizon=(0.11, 0.17, 0.33),
        backdrop=(0.025, 0.035, 0.09),
        halo=(0.12, 0.17, 0.26),
        disc_elevation=4.6,
        stars=1.0,
        bloom_threshold=0.66,
    ),
}
"""By a level's `light`."""
