"""Poses that living things share."""

import numpy as np

from modelling.motion import fall, grow, keyed, moving, radial, turn, wave

MIRROR = np.diag([1, -1, 1, 1])


def breathing(part, depth, cycles=1, phase=0):
    return moving([part], lambda time: grow(1 + depth * (wave(time, cycles, phase) - wave(0, 1, phase))))


def swaying(part, cycles=1, phase=0, **degrees):
    """To and fro about "roll", "pitch" or "yaw"."""
    return moving([part], swing(cycles, phase, **degrees))


def swing(cycles=1, phase=0, **degrees):
    return lambda time: turn(**{axis: angle * wave(time, cycles, phase) for axis, angle in degrees.items()})


def bend(curve, **degrees):
    """A turn that follows a curve, such as `kick`."""
    return lambda time: turn(**{axis: angle * curve(time) for axis, angle in degrees.items()})


def both(parts, matrix_at):
    """A pose of a pair, in which the right one mirrors the left."""
    left, right = parts
    return lambda time: {left: (matrix := matrix_at(time)), right: MIRROR @ matrix @ MIRROR}


def flexing(parts, degrees_at, lag=0):
    """A pose in which a ring's parts tip outwards. Each is later than the last by `lag` of a loop."""

    def pose(time):
        return {
            part: radial(angle, turn(pitch=degrees_at(time - lag * index)))
            for index, (angle, part) in enumerate(parts.items())
        }

    return pose


def bursting(part, at, left=0.0):
    """It swells until the time `at`, and shrivels at once to the share `left` of its size."""
    return moving([part], lambda time: grow(keyed(time, {0: 1, at: 1.3, at + 0.08: left})))


def regrowing(part):
    """What has just been shot or dropped: gone at once, and back by the end of the clip."""
    return moving([part], lambda time: grow(keyed(time, {0: 1, 0.1: 0, 0.35: 0, 1: 1})))


def strike(time):
    """A blow that lands at once, since a clip starts as its shot leaves; and then draws back for the next."""
    return keyed(time, {0: 0, 0.16: 1, 0.3: 0.9, 0.72: -0.25, 1: 0})


def limp(time):
    """From 0 to 1, as a limb drops in a death clip."""
    return fall(time, 0.25, 0.85)
