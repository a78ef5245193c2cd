"""Adds lamps to the texels of a light map."""

import math
from typing import Annotated

from game.compiled import entry_kernel
from game.geometry.arrays import Array, Pixels
from game.render.scene import SPRITE


@entry_kernel
def splat(
    lamps: Annotated[Array, SPRITE], west: float, south: float, density: float, shade: int, texels: Pixels
) -> None:
    """Each raises texels towards its own colour, so that a crowd of lamps doesn't burn the picture out.

    With `shade` 1 they raise the alpha, and with 0 the other channels.
    """
    for lamp in lamps:
        x, y = (lamp["position"][0] - west) * density - 0.5, (lamp["position"][1] - south) * density - 0.5
        beam_x, beam_y = lamp["tail"][0] * density, lamp["tail"][1] * density
        radius, per_beam = lamp["radius"] * density, 1 / max(beam_x * beam_x + beam_y * beam_y, 1e-9)
        strength = lamp["colour"][3] / 255
        left, right = math.ceil(x + min(beam_x, 0) - radius), math.ceil(x + max(beam_x, 0) + radius)
        bottom, top = math.ceil(y + min(beam_y, 0) - radius), math.ceil(y + max(beam_y, 0) + radius)
        for row in range(max(bottom, 0), min(top, texels.shape[0])):
            for column in range(max(left, 0), min(right, texels.shape[1])):
                east, north = column - x, row - y
                # A beam widens and fades along its length.
                along = min(max((east * beam_x + north * beam_y) * per_beam, 0.0), 1.0)
                width = radius if per_beam > 1e8 else radius * (0.4 + 0.6 * along)
                left_over = 1 - ((east - along * beam_x) ** 2 + (north - along * beam_y) ** 2) / width**2
                if left_over > 0:
                    share = left_over * left_over * strength * (1 - 0.6 * along)
                    for channel in range(4):
                        if (channel == 3) == shade:
                            old = texels[row, column, channel]
                            lack = max(float(lamp["colour"][channel]) - old, 0.0)
                            texels[row, column, channel] = old + lack * share + 0.5
