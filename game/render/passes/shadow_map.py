"""The models' depths as the sun sees them, for the presets that run on a GPU."""

import math

import numpy as np

from game.geometry.arrays import Floats
from game.geometry.projection import orthographic, view_axes, view_matrix
from game.render.daylight import TO_SUN
from game.render.gl.objects import Framebuffer, Texture, gl

AXES = view_axes(math.degrees(math.atan2(-TO_SUN[1], -TO_SUN[0])), math.degrees(math.asin(TO_SUN[2])))
MAX_MODEL_HEIGHT = 24.0


class ShadowMap:
    def __init__(self, texels: int) -> None:
        self.texels, self.depths, self.target = texels, Texture.blank(), Framebuffer((1, 1), ())
        self.target.size = (texels, texels)
        gl.glTexImage2D(
            gl.GL_TEXTURE_2D,
            0,
            gl.GL_DEPTH_COMPONENT24,
            texels,
            texels,
            0,
            gl.GL_DEPTH_COMPONENT,
            gl.GL_FLOAT,
            None,
        )
        gl.glFramebufferTexture2D(
            gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, gl.GL_TEXTURE_2D, self.depths.id, 0
        )
        gl.glReadBuffer(gl.GL_NONE)

    def cover(self, boxes: Floats) -> tuple[Floats, float]:
        """The sun's matrix for the ground in `boxes`, and a texel's side in metres."""
        low, high = boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)
        # The size changes in steps and the place by whole texels, so that edges don't crawl in a pan.
        side = 1.25 ** math.ceil(math.log(math.dist(low, high) + 8, 1.25))
        texel, depth = side / self.texels, side / 2 + MAX_MODEL_HEIGHT
        middle = np.round(AXES @ (low + high) / 2 / texel) * texel @ AXES
        return orthographic(side, 1, -depth, depth) @ view_matrix(middle, AXES), texel

    def release(self) -> None:
        self.depths.release()
        self.target.release()
