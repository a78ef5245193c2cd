"""Matrices and curves to write clips with. Angles are in degrees, and a clip's time runs from 0 to 1."""

import math

import numpy as np
from trimesh.transformations import euler_matrix, translation_matrix

HIDDEN = 1e-3
"""The scale of what is not there. Zero would leave it without normals."""


def shift(x=0, y=0, z=0):
    return translation_matrix((x, y, z))


def turn(roll=0, pitch=0, yaw=0):
    """A positive roll lifts the left side, pitch dips the nose, and yaw turns left."""
    return euler_matrix(*np.radians([roll, pitch, yaw]))


def radial(yaw, matrix):
    """What `matrix` does to a part on the x axis, for a part that stands `yaw` round from there."""
    return turn(yaw=yaw) @ matrix @ turn(yaw=-yaw)


def stretch(x=1, y=1, z=1):
    return np.diag([*np.maximum([x, y, z], HIDDEN), 1])


def grow(factor):
    return stretch(factor, factor, factor)


def wave(time, cycles=1, phase=0):
    return math.sin(math.tau * (cycles * time + phase))


def ramp(time, start, end):
    """0 until `start`, and 1 from `end`."""
    return min(max((time - start) / (end - start), 0), 1)


def ease(time, start, end):
    share = ramp(time, start, end)
    return share * share * (3 - 2 * share)


def keyed(time, keys):
    """Eases through a mapping of times to values."""
    times, values = list(keys), list(keys.values())
    steps = zip(times, times[1:], values, values[1:], strict=False)
    return values[0] + sum((after - before) * ease(time, start, end) for start, end, before, after in steps)


def hop(time, start, end):
    """The height of something thrown: 0 at both ends, and 1 between them."""
    share = ramp(time, start, end)
    return 4 * share * (1 - share)


def fall(time, start, end):
    """From 0 to 1, as a weight drops and bounces once."""
    landing = start + 0.72 * (end - start)
    return ramp(time, start, landing) ** 2 - 0.1 * hop(time, landing, end)


def kick(time, start=0, end=1):
    """Recoil: at 1 almost at once, and slowly back to 0."""
    share = ramp(time, start, end)
    return min(ramp(share, 0, 0.1), 1 - ease(share, 0.2, 1))


def together(*poses):
    """One pose from several, each of which moves its own parts."""
    return lambda time: {part: matrix for pose in poses for part, matrix in pose(time).items()}


def moving(parts, matrix_at):
    """A pose in which all of `parts` follow one function of time."""
    return lambda time: dict.fromkeys(parts, matrix_at(time))


def spinning(part, axis, turns):
    """A pose of whole turns about "roll", "pitch" or "yaw"."""
    return lambda time: {part: turn(**{axis: 360 * turns * time})}


def lowest(part, matrix):
    """The height of a part's lowest point under a matrix, while its parent is at rest."""
    return part.pivot[2] + ((part.points() - part.pivot) @ matrix[2, :3] + matrix[2, 3]).min()


def thrown(part, to, height, spin, during=(0, 0.7), floor=0):
    """A pose in which a part flies `to` an (x, y) offset, turns by `spin`, bounces and lies on `floor`.

    Its parent must stay at rest.
    """
    start, end = during
    landing = start + 0.75 * (end - start)
    drop = floor - lowest(part, turn(*spin))

    def pose(time):
        flight = ramp(time, start, landing)
        way = 0.9 * flight + 0.1 * math.sin(math.pi / 2 * ramp(time, landing, end))
        rise = drop * flight + height * (hop(time, start, landing) + 0.1 * hop(time, landing, end))
        matrix = shift(*np.multiply(to, way), rise) @ turn(*np.multiply(spin, way))
        return {part: shift(z=max(min(floor, lowest(part, np.eye(4))) - lowest(part, matrix), 0)) @ matrix}

    return pose
