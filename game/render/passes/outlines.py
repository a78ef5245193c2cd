"""Shows the units that the ground or something standing on it hides, as outlines in their teams' colours."""

import math
from functools import lru_cache, partial

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.geometry.projection import Lens
from game.render.gl.objects import gl
from game.render.gl.programs import Program
from game.render.models.batches import Batch, Models, Shader
from game.render.models.buffers import Faces
from game.render.models.culling import VARIANTS
from game.render.scene import Scene

BODY_HEIGHT = 0.4
"""A unit is outlined once the point at this share of its height is hidden."""
STEP_METRES = 0.5
RIM_PIXELS = 1.4
"""In a picture 720 pixels high, or less."""
RIM_COPIES = 4
"""shaders/model.vert shifts each to another side."""


def find_hidden(scene: Scene, bodies: Batch, crags: Batch) -> Batch:
    """Copies of the units that may be hidden. The depth test says which of their pixels are."""
    if (units := scene.unit_models) is None or not len(bodies):
        return bodies.take(np.zeros(0, int))
    terrain, sizes = scene.terrain, _sizes(bodies.models)
    tops = np.zeros(terrain.surfaces.shape, np.uint16)
    highest = max(
        _stamp(tops, bodies.instances, units, sizes),
        _stamp(tops, crags.instances, np.zeros(len(crags.models.meshes), bool), _sizes(crags.models)),
    )
    eye = -scene.lens.inverse[:, 2]  # A point if in perspective, and otherwise a direction.
    lifts, ceiling = np.zeros((len(bodies), 3), np.float32), terrain.height_range[1] + highest
    _lift_hidden(bodies.instances, units, sizes, terrain.heights, tops, ceiling, eye, lifts)
    rows = lifts[:, 2].nonzero()[0]
    hidden = bodies.take(rows)
    hidden.instances["position"] += lifts.take(rows, axis=0)
    # An outline shows one clip at a time, which takes the plainest shader.
    hidden.instances["frames"][:, 2] = hidden.instances["frames"][:, 2] > 0.5
    hidden.keys[:] -= hidden.keys % VARIANTS
    return hidden


def draw_outlines(hidden: Batch, lens: Lens, shader: Shader) -> None:
    """Each is drawn shifted to every side, for its rim, and then in place. No depth is written."""

    def shifted(rim: tuple[float, float], *defines: str) -> Program:
        program = shader if isinstance(shader, Program) else shader(*defines)
        program.use(rim=rim)
        return program

    gl.glDepthFunc(gl.GL_GREATER)
    gl.glDepthMask(False)
    width = 2 * RIM_PIXELS * max(lens.size[1] / 720, 1)
    copies = hidden.take(np.arange(len(hidden)).repeat(RIM_COPIES))
    copies.draw(partial(shifted, (width / lens.size[0], width / lens.size[1])), Faces.SILHOUETTE)
    hidden.draw(partial(shifted, (0, 0)))
    gl.glDepthMask(True)
    gl.glDepthFunc(gl.GL_LEQUAL)


@lru_cache(maxsize=2)
def _sizes(models: Models) -> Floats:
    """Each model's half width and height."""
    return np.array([(np.abs(mesh.points[:, :2]).max(), mesh.height) for mesh in models.meshes], float)


@kernel
def _stamp(tops: Ints, instances: Array, units: Mask, sizes: Floats) -> float:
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


@kernel
def _lift_hidden(
    instances: Array,
    units: Mask,
    sizes: Floats,
    heights: Floats,
    tops: Ints,
    ceiling: float,
    eye: Floats,
    lifts: Floats,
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
