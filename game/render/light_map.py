"""The light map: what lamps add to the ground in view, and what models take from it, as seen from above."""

import math

import numpy as np

from game.geometry.arrays import Array, Floats
from game.geometry.frustum import points_in_view
from game.geometry.projection import Lens
from game.render.gl.objects import Texture
from game.render.gl.programs import Uniforms
from game.render.light_splats import splat
from game.render.scene import SPRITE

MAX_DENSITY = 4.0
"""Texels to a metre."""
MAX_OVERDRAW = 2.0
"""Lamps that would fill the map more times over than this get a coarser one, which bounds their cost."""
CONTACT_SHADE, CONTACT_REACH = 170, 0.85
"""The darkness under a model's middle, out of 255, and how far it spreads, in the model's own reach."""


class LightMap:
    """Red, green and blue are lamplight, and alpha is the shade around the feet of models."""

    def __init__(self) -> None:
        self.texture = Texture.blank()

    def fill(self, boxes: Floats, side: int, lamps: Array, bodies: Floats | None) -> Uniforms:
        """Cover the ground's `boxes` in up to `side` texels each way. `bodies` are the models' spheres."""
        low, high = boxes[:, 0, :2].min(axis=0).astype(float), boxes[:, 1, :2].max(axis=0)
        # Texels keep their places on the ground as the view moves, so that the light doesn't crawl.
        lit = 4 * float(np.square(_reaches(lamps)).sum())
        metres = max((high - low).max(), math.sqrt(lit / MAX_OVERDRAW))
        density = min(2.0 ** math.floor(math.log2(side / metres)), MAX_DENSITY)
        corner = np.floor(low * density) / density
        columns, rows = np.ceil((high - corner) * density).astype(int).tolist()
        texels = np.zeros((rows, columns, 4), np.uint8)
        west, south = corner.tolist()
        splat(lamps, west, south, density, 0, texels)
        if bodies is not None:
            shades = np.zeros(bodies.shape[1], SPRITE)
            shades["position"], shades["radius"] = bodies[:3].T, CONTACT_REACH * bodies[3]
            shades["colour"] = CONTACT_SHADE
            splat(shades, west, south, density, 1, texels)
        self.texture.fill(texels)
        return {"light_map_box": (west, south, density / columns, density / rows)}

    def release(self) -> None:
        self.texture.release()


def lamps_in_view(lamps: Array, lens: Lens) -> Array:
    return lamps.take(points_in_view(lens.matrix, lamps["position"] + lamps["tail"] / 2, _reaches(lamps)))


def _reaches(lamps: Array) -> Floats:
    """From the middle of each one's beam."""
    return np.asarray(lamps["radius"] + np.hypot(lamps["tail"][:, 0], lamps["tail"][:, 1]) / 2)
