"""The map from above, for the minimap, previews and test reports. It needs no GL."""

import numpy as np

from game.content.terrain import Terrain
from game.geometry.arrays import Array


def terrain_picture(terrain: Terrain) -> Array:
    """(rows, columns, 4) uint8, south row first."""
    palette = np.array([(110, 170, 90, 255), (150, 110, 100, 255), (40, 150, 190, 255)], np.uint8)
    return palette[terrain.blocked.astype(int) + terrain.water]
