"""Portraits of the models, for buttons and panels."""

import numpy as np

from game.content.mesh import Mesh
from game.geometry.arrays import Point
from game.geometry.projection import Lens, orthographic, view_axes, view_matrix
from game.render.opengl import Framebuffer, Texture, gl
from game.render.renderer import Renderer
from game.render.scene import INSTANCE

AXES = view_axes(135, 28)
OVERSAMPLING = 3


def draw_icons(renderer: Renderer, colour: Point, pixels: int) -> list[Texture]:
    """A square picture of each kind in a team's colour, on a clear ground. The caller releases them."""
    side, icons = pixels * OVERSAMPLING, []
    target = Framebuffer((side, side))
    instance = np.zeros(1, INSTANCE)
    instance["colour"] = (*colour[:3], 255)
    for index, mesh in enumerate(renderer.meshes):
        instance["model"] = index
        target.bind()
        gl.glClearColor(0, 0, 0, 0)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
        renderer.draw_alone(instance, _framing(mesh, side))
        summed = target.pixels().reshape(pixels, OVERSAMPLING, pixels, OVERSAMPLING, 4).sum(axis=(1, 3))
        # Dividing by the coverage keeps the clear ground's black out of the edges.
        colours = summed[..., :3] * 255 // np.maximum(summed[..., 3:], 1)
        icons.append(Texture(np.dstack([colours, summed[..., 3] // OVERSAMPLING**2]).astype(np.uint8)))
    target.release()
    return icons


def _framing(mesh: Mesh, side: int) -> Lens:
    seen = mesh.points @ AXES.T
    middle, span = (seen.min(axis=0) + seen.max(axis=0)) / 2, float(np.ptp(seen, axis=0)[:2].max()) * 1.06
    eye = middle @ AXES - AXES[2] * 2 * mesh.reach
    return Lens(view_matrix(eye, AXES), orthographic(span, 1, 0, 4 * mesh.reach), (side, side))
