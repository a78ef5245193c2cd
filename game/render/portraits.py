"""Portraits of the models, for buttons and panels."""

import numpy as np
from PIL import Image

from game.content.models.mesh import Mesh
from game.geometry.arrays import Ints
from game.geometry.projection import Lens, orthographic, view_axes, view_matrix
from game.render.gl.objects import Framebuffer, Texture, gl
from game.render.renderer import Renderer
from game.render.scene import INSTANCE

AXES = view_axes(135, 28)
OVERSAMPLING = 3


def draw_portrait(renderer: Renderer, kind: int, colour: Ints, pixels: int) -> Texture:
    """A square picture of a kind in a team's colour, on a clear ground. The caller releases it."""
    side, instance = pixels * OVERSAMPLING, np.zeros(1, INSTANCE)
    instance["model"], instance["colour"] = kind, (*colour[:3], 255)
    target = Framebuffer((side, side))
    gl.glClearColor(0, 0, 0, 0)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
    renderer.draw_models(instance, _framing(renderer.meshes[kind], side))
    # Pillow weights colours by their alpha, which keeps the clear ground's black out of the edges.
    picture = Image.fromarray(target.pixels()).reduce(OVERSAMPLING)
    target.release()
    return Texture(np.asarray(picture))


def _framing(mesh: Mesh, side: int) -> Lens:
    seen = mesh.points @ AXES.T
    middle, span = (seen.min(axis=0) + seen.max(axis=0)) / 2, float(np.ptp(seen, axis=0)[:2].max()) * 1.06
    eye = middle @ AXES - AXES[2] * 2 * mesh.reach
    return Lens(view_matrix(eye, AXES), orthographic(span, 1, 0, 4 * mesh.reach), (side, side))
