"""What surrounds the map: the skirt, which is the wall below its edge, and the backdrop behind it."""

import numpy as np

from game.content.levels.terrain import Terrain
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.frustum import boxes_in_view
from game.geometry.projection import Lens
from game.render.scene import skirt_bottom_of
from game.render.terrain.chunks import CHUNK, SEAMS
from game.render.terrain.painting import water_level_of

PANEL = np.dtype([("start", np.float32, 3), ("end", np.float32, 3)])
BACKDROP_TILE = np.dtype([("corners", np.float32, 4)])

_Y, _X = np.meshgrid(np.linspace(-1, 1, 10), np.linspace(-1, 1, 17), indexing="ij")
_RAYS = np.stack([np.dstack([_X, _Y, 0 * _X + depth, 0 * _X + 1]) for depth in (-1, 1)])
_BACKDROP_TILES = np.dstack([_X[:-1, :-1], _Y[:-1, :-1], _X[1:, 1:], _Y[1:, 1:]]).astype(np.float32)


class Skirt:
    """The wall below the map's edge. It shares the chunks' vertices at their detail, so no gap opens."""

    def __init__(self, terrain: Terrain, patterns: Ints) -> None:
        width, depth = terrain.size
        # The corners along the edge, anticlockwise, and back to the first.
        across, up = np.arange(width), np.arange(depth)
        x = np.concatenate([across, np.full(depth, width), width - across, np.zeros(depth + 1, int)])
        y = np.concatenate([np.zeros(width, int), up, np.full(width, depth), depth - up, [0]])
        chunks = np.minimum(y, depth - 1) // CHUNK * -(-width // CHUNK) + np.minimum(x, width - 1) // CHUNK
        used = (x % width | y % depth) % (1 << patterns[chunks] // SEAMS) == 0
        points = np.stack([x, y, terrain.heights[y, x]], axis=1, dtype=np.float32)[used]
        starts, ends = points[:-1], points[1:]
        self._panels = np.hstack([starts, ends])
        self._boxes = np.stack([np.minimum(starts, ends), np.maximum(starts, ends)], axis=1)
        self._boxes[:, 0, 2] = skirt_bottom_of(terrain)
        self._boxes[:, 1, 2] = np.maximum(self._boxes[:, 1, 2], water_level_of(terrain))

    def panels_in(self, planes: Floats) -> Array:
        """As `PANEL`s."""
        return self._panels.take(boxes_in_view(planes, self._boxes), axis=0)


def visible_backdrop_tiles(terrain: Terrain, lens: Lens) -> Array:
    """The tiles of the window where the ground may not cover the backdrop. Filling the rest is slow."""
    ends = _RAYS @ lens.inverse.T
    near, far = ends[..., :3] / ends[..., 3:]
    low, high = terrain.height_range
    drop = near[..., 2:] - far[..., 2:]
    covered = drop[..., 0] > 1e-6
    # A ray that is over the map both at the highest level and at the lowest must meet the ground.
    for level in (low, max(high, water_level_of(terrain))):
        places = (near + (far - near) * (near[..., 2:] - level) / np.maximum(drop, 1e-6))[..., :2]
        covered &= ((places > 0) & (places < terrain.size)).all(axis=-1)
    return np.asarray(
        _BACKDROP_TILES[~(covered[:-1, :-1] & covered[1:, :-1] & covered[:-1, 1:] & covered[1:, 1:])]
    )
