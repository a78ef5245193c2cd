"""Shows the units that the ground or something standing on it hides, as outlines in their teams' colours."""

from functools import lru_cache, partial

import numpy as np

from game.geometry.arrays import Floats
from game.geometry.projection import Lens
from game.render.gl.objects import gl
from game.render.gl.programs import Program
from game.render.models.batches import Batch, Models, Shader
from game.render.models.buffers import Faces
from game.render.models.culling import VARIANTS
from game.render.passes.occlusion import lift_hidden, stamp_tops
from game.render.scene import Scene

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
        stamp_tops(tops, bodies.instances, units, sizes),
        stamp_tops(tops, crags.instances, np.zeros(len(crags.models.meshes), bool), _sizes(crags.models)),
    )
    eye = -scene.lens.inverse[:, 2]  # A point if in perspective, and otherwise a direction.
    lifts, ceiling = np.zeros((len(bodies), 3), np.float32), terrain.height_range[1] + highest
    lift_hidden(bodies.instances, units, sizes, terrain.heights, tops, ceiling, eye, lifts)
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
