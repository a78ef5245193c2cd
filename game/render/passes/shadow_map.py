"""The shadow map: the models' depths as seen from the sun."""

import math

import numpy as np

from game.geometry.arrays import Floats
from game.geometry.projection import orthographic, view_axes, view_matrix
from game.render.daylight import SUN_BEARING
from game.render.gl.objects import DepthFramebuffer

SUN_YAW = math.degrees(math.atan2(-SUN_BEARING[1], -SUN_BEARING[0]))
MAX_MODEL_HEIGHT = 24.0


class ShadowMap:
    """A square depth texture, and the sun's camera that fills it."""

    def __init__(self, texels: int) -> None:
        """Raises `FramebufferError`."""
        self.texels, self.target = texels, DepthFramebuffer((texels, texels))

    def fit(self, boxes: Floats, elevation: float) -> tuple[Floats, float]:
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
