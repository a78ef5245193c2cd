"""Finds the point that stands for an entity on the screen."""

import math

import numpy as np

from game.content.mesh import Mesh
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.frustum import side_planes, spheres_in_view
from game.render.renderer import Renderer
from game.render.scene import Scene
from game.ui.feedback.markers import thinned

BODY_HEIGHT = 0.4
"""As a share of the model's height."""
MOST_TRIES = 48
_AROUND = [(x, y) for x in (0, -1, 1) for y in (0, -1, 1)]


def centres_of(instances: Array, heights: Floats) -> Floats:
    """The middle of each instance's body. `heights` are the models'."""
    centres = instances["position"].astype(float)
    centres[:, 2] += BODY_HEIGHT * heights[instances["model"]]
    return centres


def rows_in_view(scene: Scene, rows: Ints) -> Ints:
    """Those of the instances that stand within the picture."""
    if not len(rows):
        return rows
    feet = np.zeros((len(rows), 4), np.float32)
    feet[:, :3] = scene.instances["position"].take(rows, axis=0)
    return np.asarray(rows[spheres_in_view(side_planes(scene.lens.matrix), feet)])


def visible_point(renderer: Renderer, instance: Array, centre: Floats) -> Floats:
    """`centre` if the last picture shows the instance there; or else a point where it does, if there is one.

    The middle of an arch or of a walker's legs is empty, and any model may be partly hidden.
    """
    assert renderer.shown
    lens, entity = renderer.shown.scene.lens, int(instance["id"])
    middle, depth = lens.project(centre)
    if not lens.on_screen(middle, depth) or renderer.pick(*middle).entity == entity:
        return centre
    faces = (
        _faces(renderer.meshes[int(instance["model"])], float(instance["angles"][0])) + instance["position"]
    )
    pixels = np.unique(np.floor(np.vstack([middle + _AROUND, lens.project(faces)[0]])), axis=0)
    for x, y in thinned(pixels[np.hypot(*(pixels - middle).T).argsort()], MOST_TRIES):
        hit = renderer.pick(x, y)
        if hit.entity == entity and hit.surface:
            return np.array(hit.surface)
    return centre


def _faces(mesh: Mesh, heading: float) -> Floats:
    """The middles of its largest triangles."""
    corners = mesh.levels[0]["position"]
    areas = np.linalg.norm(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]), axis=1)
    east, north = math.cos(heading), math.sin(heading)
    middles = corners[areas.argsort()[-4 * MOST_TRIES :]].mean(axis=1)
    return np.asarray(middles @ np.array([(east, north, 0), (-north, east, 0), (0, 0, 1)]))
