"""An agent is the scratch record that the passes of one tick of movement share for each unit."""

from enum import IntEnum
from typing import Any

import numpy as np

ELBOW_ROOM = 0.35
"""The metres that a formation leaves between neighbours."""
MIN_ROOM = 0.28
"""Friends that come to rest nearer to each other than this ease apart."""


class Mode(IntEnum):
    ANCHORED = 1
    """Holding or firing: it makes way for nobody."""
    RESTING = 2
    DRIVING = 3
    PILED = 4
    """On top of so many others that it just scatters."""


Agent = Any
"""One record of an `AGENT` array, whose fields a kernel reads as attributes."""
AGENT = np.dtype(
    [
        *((name, np.float64) for name in ("x", "y", "radius", "vx", "vy")),
        # The direction and speed that it would like, and the metres to its next waypoint.
        *((name, np.float64) for name in ("way_x", "way_y", "pace", "ahead")),
        # Radians to steer round those in its way, and where contacts move it.
        *((name, np.float64) for name in ("swerve", "drift_x", "drift_y")),
        # Its formation, if it has one. Of two friends that meet head on, the lower `seniority` goes first.
        ("group", np.int64),
        ("seniority", np.int64),
        ("mass", np.float32),
        ("stalled", np.float32),
        ("row", np.int32),
        ("id", np.int32),
        # The batch in which pymunk parts it from others, and the ticks that it has left to settle.
        ("batch", np.int16),
        ("settling", np.int16),
        # Ticks of reversing that it had left, and that it has now.
        ("backed", np.int16),
        ("backing", np.int16),
        ("team", np.int8),
        # The layer of the true clearances that stops it.
        ("layer", np.uint8),
        ("mode", np.uint8),
        # What is in its way: a unit that stands, one that won't move for it, or one that is driving.
        *((name, np.bool_) for name in ("meets_parked", "meets_firm", "meets_traffic")),
        # Whether one of its formation is parked in its way, those going its way hem it in, and rock does.
        *((name, np.bool_) for name in ("meets_mate", "crowded", "confined")),
        # Whether it has nothing better to do than to make room, and is doing so.
        *((name, np.bool_) for name in ("parked", "easing")),
        # Whether only its own turning holds it back, heavier friends must make way, and pymunk is needed.
        *((name, np.bool_) for name in ("turning", "insists", "has_right_of_way", "touching")),
    ],
    align=True,
)
"""Agents are in the order of the neighbour grid's slots, so neighbours are near in memory too."""
