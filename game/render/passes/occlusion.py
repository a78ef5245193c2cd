"""Finds the units whose line to the eye is cut by the ground, or by what stands on it."""

import math
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel
from game.geometry.arrays import Flags, Floats, Ints, Lines, Numbers
from game.geometry.heightfield import Heights
from game.render.scene import Instances

BODY_HEIGHT = 0.4
"""A unit is outlined once the point at this share of its height is hidden."""
STEP_METRES = 0.5

Tops = Annotated[Ints, np.uint16, 2]


@entry_kernel
def stamp_tops(tops: Tops, instances: Instances, units: Flags, sizes: Lines) -> float:
    """Raise each cell to the decimetres of what stands on it, units aside. Returns the most, in metres."""
    highest = 0.0
    for row in range(len(instances)):
        one = instances[row]
        if not units[one["model"]]:
            half = sizes[one["model"], 0] * (1 + max(one["stretch"][0], one["stretch"][1]))
            height = sizes[one["model"], 1] * (1 + one["stretch"][2])
            x, y, highest = one["position"][0], one["position"][1], max(highest, height)
            half = max(half - 0.5, 0.0)
            for north in range(max(int(y - half), 0), min(int(y + half) + 1, tops.shape[0])):
                for east in range(max(int(x - half), 0), min(int(x + half) + 1, tops.shape[1])):
                    tops[north, east] = max(tops[north, east], int(10 * height))
    return highest


@entry_kernel
def lift_hidden(
    instances: Instances,
    units: Flags,
    sizes: Lines,
    heights: Heights,
    tops: Tops,
    ceiling: float,
    eye: Numbers,
    lifts: Annotated[Floats, np.float32, 2],
) -> None:
    """For each unit whose line to the eye is cut, the way along that line to be clear of its own ground."""
    for row in range(len(instances)):
        one = instances[row]
        if not units[one["model"]] or one["id"] == 0:
            continue
        x, y, z = one["position"][0], one["position"][1], one["position"][2]
        east, north, up = eye[0] - eye[3] * x, eye[1] - eye[3] * y, eye[2] - eye[3] * z
        length = math.sqrt(east * east + north * north + up * up)
        east, north, up = east / length, north / length, up / length
        lift, body = sizes[one["model"], 0], z + BODY_HEIGHT * sizes[one["model"], 1]
        along = lift
        while body + up * along < ceiling:
            at_x, at_y = x + east * along, y + north * along
            if not (0 <= at_x < tops.shape[1] and 0 <= at_y < tops.shape[0]):
                break
            column, line = int(at_x), int(at_y)
            ground = heights[int(at_y + 0.5), int(at_x + 0.5)]
            if body + up * along < ground + tops[line, column] / 10:
                lifts[row, 0], lifts[row, 1], lifts[row, 2] = east * lift, north * lift, up * lift
                break
            along += STEP_METRES
