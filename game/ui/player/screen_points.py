"""Finds which entities are on screen, and a visible point on each."""

import numpy as np

from game.geometry.arrays import Array, Floats, Ints
from game.geometry.frustum import points_in_view
from game.render.gl.objects import Framebuffer, gl
from game.render.passes.opaque import OpaqueGeometry
from game.render.passes.picking import draw_ids
from game.render.renderer import Renderer
from game.render.scene import Scene

BODY_HEIGHT = 0.4
"""As a share of the model's height."""
SEARCHED_REACHES = 1.5
"""A model is looked for within this many times its `Mesh.reach`, since it may be stretched."""
MAX_SEARCH_PIXELS = 500


def centres_of(instances: Array, heights: Floats) -> Floats:
    """The middle of each instance's body. `heights` are the models'."""
    centres = instances["position"].astype(float)
    centres[:, 2] += BODY_HEIGHT * heights[instances["model"]]
    return centres


def rows_in_view(scene: Scene, rows: Ints) -> Ints:
    """Those of the instances that stand within the picture."""
    if not len(rows):
        return rows
    feet = scene.instances["position"].take(rows, axis=0)
    return np.asarray(rows[points_in_view(scene.lens.matrix, feet, 0)])


def visible_point(renderer: Renderer, instance: Array, centre: Floats) -> Floats:
    """`centre` if the last picture shows the instance there; or else a point where it does, if there is one.

    The middle of an arch or of a walker's legs is empty, and any model may be partly hidden.
    """
    assert renderer.shown
    lens, entity = renderer.shown.scene.lens, int(instance["id"])
    middle, depth = lens.project(centre)
    if not lens.on_screen(middle, depth) or renderer.pick(*middle).entity == entity:
        return centre
    reach = SEARCHED_REACHES * renderer.meshes[int(instance["model"])].reach * lens.pixels_per_metre / depth
    icons = renderer.shown.scene.icons
    reach = icons["radius"][icons["id"] == entity].max(initial=reach)
    pixels = _pixels_of(renderer.shown, entity, middle.astype(int), min(int(reach) + 2, MAX_SEARCH_PIXELS))
    if not len(pixels):
        return centre
    surface = renderer.pick(*pixels[np.hypot(*(pixels - middle).T).argmin()]).surface
    return centre if surface is None else np.array(surface)


def _pixels_of(opaque: OpaqueGeometry, entity: int, middle: Ints, reach: int) -> Ints:
    """Where the ID pass has an entity, within `reach` of a pixel. Its rim is left out, if it has more."""
    lens, side = opaque.scene.lens, 2 * reach + 1
    patch, ids = Framebuffer((side, side), (gl.GL_R32UI,)), np.empty((side, side), np.uint32)
    gl.glViewport(*(reach - middle).tolist(), *lens.size)
    draw_ids(opaque, lens.narrowed(middle + 0.5, side))
    gl.glReadPixels(0, 0, side, side, gl.GL_RED_INTEGER, gl.GL_UNSIGNED_INT, ids.ctypes.data)
    patch.release()
    covered = ids == entity
    inner = np.logical_and.reduce([np.roll(covered, step, axis) for step in (-1, 0, 1) for axis in (0, 1)])
    return np.asarray(np.argwhere(inner if inner.any() else covered)[:, ::-1] + middle - reach)
