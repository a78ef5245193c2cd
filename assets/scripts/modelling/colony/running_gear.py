"""Wheels and tracks. Each returns a pose that loops exactly while the vehicle covers a known stride."""

import math

import numpy as np

from modelling.motion import shift, spinning, together, turn
from modelling.solids import DECAL_LIFT, mirrored, plate, rectangle, rod, slab

TYRE_SIDES = 8


def circumference(radius):
    """Of a tyre whose flats are `radius` from its axle."""
    return 2 * TYRE_SIDES * radius * math.tan(math.pi / TYRE_SIDES)


def wheel(parent, name, x, sides, radius):
    """A tyre between two y's. It has a hub at each outer end, so one may stand for a whole axle."""
    part = parent.part(name, (x, sum(sides) / 2, radius))
    corner = radius / math.cos(math.pi / TYRE_SIDES)
    part.add("rubber", rod((x, sides[0], radius), (x, sides[1], radius), corner, sides=TYRE_SIDES))
    for y in sides:
        if abs(y) == max(np.abs(sides)):
            tip = y + math.copysign(0.2 * radius, y)
            part.add("steel", rod((x, y, radius), (x, tip, radius), 0.68 * radius, 0, sides=5))
    # A pale tread on two sides shows the turning from above.
    tread = rectangle((x - 0.16 * radius, x + 0.16 * radius), sorted(sides))
    for up in (1, -1):
        height = radius + up * (radius + DECAL_LIFT / 2)
        part.add("gunmetal", plate([(a, b, height) for a, b in tread], (0, 0, up)))
    return part


def rolling(wheels, stride):
    """The pose of wheels that each turn a whole number of times in `stride`."""
    return together(
        *(spinning(part, "pitch", round(stride / circumference(part.pivot[2]))) for part in wheels)
    )


def tracks(parent, length, y, width, height, middle=0, cleats=9, road_wheels=3):
    """A pair of belts, with cleats that go right round them. Returns their pose and its stride."""
    end, low = length / 2, DECAL_LIFT
    half = [(end - 0.14, low), (end, 0.55 * height), (end - 0.07, height)]
    profile = np.array([*half[::-1], *((-x, z) for x, z in half)]) + np.array([middle, 0])
    parent.add("rubber", mirrored(slab(profile, y, width)))
    path = np.vstack([profile, profile[:1]])
    distances = np.append(0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum())
    stride = distances[-1]

    def place(distance):
        """Where a cleat lies, with its face outwards."""
        behind, here, ahead = (
            np.array([np.interp((distance + step) % stride, distances, each) for each in path.T])
            for step in (-0.03, 0, 0.03)
        )
        run, rise = ahead - behind
        return shift(here[0], 0, here[1]) @ turn(pitch=math.degrees(math.atan2(-rise, run)))

    face = rectangle((-0.045, 0.045), (y - width / 2, y + width / 2))
    cleat = mirrored(plate([(a, b, DECAL_LIFT) for a, b in face], (0, 0, 1)))
    starts = {}
    for index in range(cleats):
        rest = place(start := stride * index / cleats)
        part = parent.part(f"cleat {index}", rest[:3, 3])
        part.add("gunmetal", cleat @ rest[:3, :3].T + rest[:3, 3])
        starts[part] = start, np.linalg.inv(rest) @ shift(*part.pivot)

    radius, outer, spins = 0.42 * height, y + width / 2, []
    for index, x in enumerate(middle + np.linspace(0.19 - end, end - 0.19, road_wheels)):
        part = parent.part(f"road wheel {index}", (x, 0, height / 2))
        hub = rod((x, outer, height / 2), (x, outer + 0.025, height / 2), radius, 0, sides=5)
        part.add("armour", mirrored(hub))
        spins.append(spinning(part, "pitch", round(stride / (math.pi * height))))

    def pose(time):
        return {
            part: shift(*-part.pivot) @ place(start + stride * time) @ undo
            for part, (start, undo) in starts.items()
        }

    return together(pose, *spins), stride
