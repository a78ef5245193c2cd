"""Shows the units that the ground or something standing on it hides, as outlines in their teams' colours."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.geometry.projection import Lens
from game.render.gl.objects import gl
from game.render.gl.programs import Program
from game.render.models import Batch, Models
from game.render.scene import Scene

BODY_HEIGHT = 0.4
"""A unit is outlined once the point at this share of its height is hidden."""
STEP_METRES = 0.5
RIM_PIXELS = 1.4
"""In a picture 720 pixels high, or less."""
RIM_SHIFTS = ((1, 0), (-1, 0), (0, 1), (0, -1))


@dataclass(frozen=True, eq=False)
class Outlines:
    """A batch, split in the order of drawing: a unit is then outlined by no other unit, nor by itself."""

    cover: Batch
    hidden: Batch
    """Copies of the units that may be hidden. The depth test says which of their pixels are."""
    units: Batch


def find_outlines(scene: Scene, batches: tuple[tuple[Models, Batch], ...]) -> Outlines | None:
    """None when every unit is in plain view. `batches` are the scene's instances, then any others."""
    (models, batch), *others = batches
    if scene.unit_models is None:
        return None
    units = scene.unit_models[batch.instances["model"]]
    heights, lens = scene.terrain.heights, scene.lens
    tops = np.zeros(scene.terrain.surfaces.shape, np.uint16)
    highest = _stamp(tops, batch.instances, ~units, _sizes(models))
    for each, scenery in others:
        highest = max(
            highest, _stamp(tops, scenery.instances, np.ones(len(scenery.keys), bool), _sizes(each))
        )
    # A point if in perspective, and otherwise a direction.
    eye = -lens.inverse[:, 2]
    ceiling = scene.terrain.height_range[1] + highest
    rows, lifted = _hidden(batch.instances, units, _sizes(models), heights, tops, ceiling, eye)
    if not len(rows):
        return None
    hidden = batch.take(rows)
    hidden.instances["position"] = lifted
    return Outlines(batch.take(np.flatnonzero(~units)), hidden, batch.take(np.flatnonzero(units)))


def draw_outlines(models: Models, hidden: Batch, lens: Lens, program: Program) -> None:
    """Each is drawn shifted to every side, for its rim, and then in place. No depth is written."""
    gl.glDepthFunc(gl.GL_GREATER)
    gl.glDepthMask(False)
    pixel = 2 * RIM_PIXELS * max(lens.size[1] / 720, 1) / np.array(lens.size)
    for shift in (*RIM_SHIFTS, (0, 0)):
        matrix = lens.matrix.copy()
        matrix[:2] += np.outer(pixel * shift, matrix[3])
        program.use(matrix=matrix, rim=float(any(shift)))
        models.draw(hidden, program)
    gl.glDepthMask(True)
    gl.glDepthFunc(gl.GL_LEQUAL)


@lru_cache(maxsize=2)
def _sizes(models: Models) -> Floats:
    """Each model's half width and height."""
    return np.array([(np.abs(mesh.points[:, :2]).max(), mesh.height) for mesh in models.meshes], float)


@kernel
def _stamp(tops: Ints, instances: Array, chosen: Mask, sizes: Floats) -> float:
    """Raise each cell to the decimetres of what stands on it. Returns the most, in metres."""
    highest = 0.0
    for row in range(len(instances)):
        if chosen[row]:
            one = instances[row]
            half = sizes[one["model"], 0] * (1 + max(one["stretch"][0], one["stretch"][1]))
            height = sizes[one["model"], 1] * (1 + one["stretch"][2])
            x, y, highest = one["position"][0], one["position"][1], max(highest, height)
            half = max(half - 0.5, 0.0)
            for north in range(max(int(y - half), 0), min(int(y + half) + 1, tops.shape[0])):
                for east in range(max(int(x - half), 0), min(int(x + half) + 1, tops.shape[1])):
                    tops[north, east] = max(tops[north, east], int(10 * height))
    return highest


@kernel
def _hidden(
    instances: Array, units: Mask, sizes: Floats, heights: Floats, tops: Ints, ceiling: float, eye: Floats
) -> tuple[Ints, Floats]:
    """The units whose line to the eye is cut, and for each a place on it that is clear of its own ground."""
    rows, lifted, count = np.empty(len(instances), np.int64), np.empty((len(instances), 3)), 0
    for row in range(len(instances)):
        one = instances[row]
        if not units[row] or one["id"] == 0:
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
                rows[count] = row
                lifted[count] = x + east * lift, y + north * lift, z + up * lift
                count += 1
                break
            along += STEP_METRES
    return rows[:count], lifted[:count]
