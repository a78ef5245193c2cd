"""Parts and poses that the Colony's machines share."""

import numpy as np

from modelling.motion import ease, fall, grow, hop, keyed, kick, moving, shift, turn, wave
from modelling.solids import around, moved, plate

SKYWARD = np.array([0.66, 0, 0.751])
"""The way that anti-aircraft guns point."""


def hull_and_turret(parent, model, turret_at):
    """A hull, and a turret on a mount of its own, which rides with the hull until they are blown apart."""
    hull, mount = parent.part("hull", (0, 0, 0.2)), model.part("mount", (0, 0, 0.2))
    return hull, mount, mount.part("turret", turret_at)


def fan(parent, name, centre, radius):
    part = parent.part(name, centre)
    blade = plate(
        [(0, 0, 0), (radius, -0.3 * radius, 0), (radius, 0.3 * radius, 0), (0, 0.2 * radius, 0)], (0, 0, 1)
    )
    part.add("steel", moved(around(blade, 3), *centre))
    return part


def idling(parts, depth):
    """An engine's tremble."""
    return moving(parts, lambda time: shift(z=depth * wave(time, 14)) @ turn(roll=0.3 * wave(time, 7)))


def jolting(parts, degrees):
    """The ride over rough ground."""

    def jolt(time):
        lean = turn(roll=degrees * wave(time, 1, 0.3), pitch=degrees * (0.7 * wave(time, 2) - 0.6))
        return shift(z=0.005 * degrees * wave(time, 3)) @ lean

    return moving(parts, jolt)


def scanning(part, degrees):
    """A look to each side."""
    keys = {0: 0, 0.15: degrees, 0.35: degrees, 0.6: -degrees, 0.8: -degrees, 1: 0}
    return moving([part], lambda time: turn(yaw=keyed(time, keys)))


def jumping(parts, height, roll, pitch):
    """A hull that a blast lifts, and that comes down askew."""

    def jump(time):
        lift, lean = height * hop(time, 0, 0.3) - 0.03 * ease(time, 0.2, 0.4), fall(time, 0, 0.45)
        return shift(z=lift) @ turn(roll * lean, pitch * lean - 9 * hop(time, 0, 0.3), 9 * lean)

    return moving(parts, jump)


def blinking(lamp, times):
    return moving([lamp], lambda time: grow(1 + 0.45 * wave(time, times)))


def recoiling(barrels, way, metres, lag):
    """Barrels that point along `way`, each of which fires later than the last by `lag` of the clip."""
    return lambda time: {
        barrel: shift(*-metres * kick(time, lag * index, 1 - lag + lag * index) * np.array(way))
        for index, barrel in enumerate(barrels)
    }
