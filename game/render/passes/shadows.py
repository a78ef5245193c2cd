"""Models' shadows: a map of their depths as seen from the sun or, in software, the models flattened."""

import math

import numpy as np

from game.geometry.arrays import Floats
from game.geometry.projection import orthographic, view_axes, view_matrix
from game.render.daylight import SUN_BEARING
from game.render.gl.objects import DepthFramebuffer, gl
from game.render.gl.programs import TEXTURE_UNITS, ProgramPicker, Uniforms
from game.render.models.buffers import Faces
from game.render.passes.opaque import OpaqueGeometry
from game.render.terrain.scenery import CRAG_SCALE

SUN_YAW = math.degrees(math.atan2(-SUN_BEARING[1], -SUN_BEARING[0]))
MAX_MODEL_HEIGHT = 24.0
FINE_SHADOW_SCALE = 36.0
"""Pixels to a metre."""
MAX_FLATTENED_SHADOWS = 700
"""A larger crowd is too small on screen for its shadows to be missed."""


def draw_flattened_shadows(opaque: OpaqueGeometry, shader: ProgramPicker) -> None:
    """Squash the models along the sun's rays, and draw them as the ground in shade."""
    casters, _ = opaque.casters
    if 0 < len(casters) <= MAX_FLATTENED_SHADOWS:
        coarser = 1 if opaque.view.scales.max() > FINE_SHADOW_SCALE else 2
        casters.for_shadows(coarser, (0, 0, -1)).draw(shader, Faces.SILHOUETTE)


class ShadowMap:
    """A square depth texture, and the sun's camera that fills it."""

    def __init__(self, texels: int) -> None:
        """Raises `FramebufferError`."""
        self.texels, self.target = texels, DepthFramebuffer((texels, texels))

    def fill(self, opaque: OpaqueGeometry) -> Uniforms:
        """Draw it, and bind it for reading. Returns the uniforms of shaders/shadow_map.glsl."""
        boxes, view, elevation = opaque.ground.boxes, opaque.view, opaque.scene.daylight.elevation
        near = view.chunks[view.scales[view.chunks] > CRAG_SCALE]
        matrix, texel = self._fit(boxes[near] if len(near) else boxes, elevation)
        self.target.bind()
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        program = opaque.programs("model.vert", "depth.frag")
        program.use(matrix=matrix)
        # An aircraft's shadow falls right below it, where it says more than it would far off at dusk.
        east, north = np.divide(SUN_BEARING, math.tan(math.radians(elevation)))
        for casters in opaque.casters:
            casters.for_shadows(0, (east, north, 0)).draw(program, Faces.SILHOUETTE)
        self.target.depths.bind(TEXTURE_UNITS["sun_depths"])
        return {"sun_matrix": matrix.ravel().tolist(), "sun_texel": texel}

    def _fit(self, boxes: Floats, elevation: float) -> tuple[Floats, float]:
        """The sun's matrix for the ground in `boxes`, and a texel's side in metres."""
        low, high = boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)
        # The size changes in steps and the place by whole texels, so that edges don't crawl in a pan.
        side = 1.25 ** math.ceil(math.log(math.dist(low, high) + 8, 1.25))
        texel, depth = side / self.texels, side / 2 + MAX_MODEL_HEIGHT
        axes = view_axes(SUN_YAW, elevation)
        middle = np.round(axes @ (low + high) / 2 / texel) * texel @ axes
        return orthographic(side, 1, -depth, depth) @ view_matrix(middle, axes), texel

    def release(self) -> None:
        self.target.release()
