"""Cuts decals into tiles that are small enough to follow the ground."""

import math
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel
from game.content.levels.terrain import Terrain
from game.geometry.arrays import Array, Lines
from game.geometry.frustum import side_planes
from game.geometry.heightfield import Heights, ground_at, on_ground
from game.geometry.projection import Lens
from game.render.scene import DECAL, DecalShape
from game.render.terrain.painting import water_level_of

# Each of a tile's corners is so many metres along and across its decal.
TILE = np.dtype([*((name, np.float32, 4) for name in ("alongs", "acrosses", "heights")), *DECAL.descr])
TILE_METRES, TILE_PIXELS = 1.0, 24.0
"""A tile's side is no longer than the greater of these."""
MAX_TILES_ALONG, MIN_TILES_AROUND = 256, 12
MIN_TRACK_SCALE = 7.0
"""Pixels to a metre."""
MARK_TILE_METRES = 2.0
"""For craters and tracks, which lie where the ground is gentle."""


def newest_in_view(tracks: Array, terrain: Terrain, lens: Lens, most: int) -> Array:
    """The last of `tracks` that are on screen. Those about to be left out fade."""
    if not lens.perspective and lens.pixels_per_metre <= MIN_TRACK_SCALE:
        return tracks[:0]
    pixels, depths = lens.project(on_ground(terrain.heights, tracks["centre"].astype(float)))
    near_screen = (np.abs(pixels / lens.size - 0.5) < 0.55).all(axis=1)
    visible = near_screen & (depths > 0) & (lens.pixels_per_metre > MIN_TRACK_SCALE * depths)
    kept = tracks.take(np.flatnonzero(visible)[-most:])
    kept["colour"][:, 3] = kept["colour"][:, 3] * np.minimum(
        2.5 * np.arange(most - len(kept), most) / most, 1
    )
    return kept


def tiles_of(decals: Array, terrain: Terrain, lens: Lens) -> Array:
    planes, level = side_planes(lens.matrix), water_level_of(terrain)
    room = 2 * len(decals) + 2048
    while True:
        tiles = np.empty(room, TILE)
        count = _tessellate(decals, terrain.heights, level, planes, lens.matrix, lens.pixels_per_metre, tiles)
        if count <= room:
            return tiles[:count]
        room = count


@entry_kernel
def _tessellate(
    decals: Annotated[Array, DECAL],
    heights: Heights,
    level: float,
    planes: Lines,
    matrix: Lines,
    pixels_per_metre: float,
    tiles: Annotated[Array, TILE],
) -> int:
    """Fills as many `tiles` as there are, and returns how many are needed."""
    count = 0
    for decal in decals:
        x, y = np.float64(decal["centre"][0]), np.float64(decal["centre"][1])
        depth = (
            matrix[3, 0] * x + matrix[3, 1] * y + matrix[3, 2] * ground_at(heights, x, y)[0] + matrix[3, 3]
        )
        pixel = max(depth, 1.0) / pixels_per_metre
        length, width = decal["half_size"][0] + 2 * pixel, decal["half_size"][1] + 2 * pixel
        metres = MARK_TILE_METRES if decal["shape"] >= DecalShape.CRATER else TILE_METRES
        side = max(metres, TILE_PIXELS * pixel)
        columns = min(int(2 * length / side) + 1, MAX_TILES_ALONG)
        rows = min(int(2 * width / side) + 1, MAX_TILES_ALONG)
        step, stride = 2 * length / columns, 2 * width / rows
        reach = math.sqrt(step * step + stride * stride) / 2
        edge = (5 * decal["outline"] + 7) * pixel if decal["outline"] > 0 else math.inf
        # A large ring is one band of tiles, and not a grid that it hardly touches.
        band = decal["shape"] == DecalShape.ELLIPSE and rows * columns > 4 and 2 * edge < min(length, width)
        if band:
            columns, rows, reach = max(4 * max(columns, rows), MIN_TILES_AROUND), 1, reach + edge
        cos, sin = math.cos(decal["angle"]), math.sin(decal["angle"])
        for index in range(rows * columns):
            along, across = (index % columns + 0.5) * step - length, (index // columns + 0.5) * stride - width
            if band:
                turn = math.tau * index / columns
                along, across = length * math.cos(turn), width * math.sin(turn)
            elif (
                decal["shape"] == DecalShape.RECTANGLE
                and min(length - abs(along) - step / 2, width - abs(across) - stride / 2) > edge
            ):
                continue
            east, north = x + along * cos - across * sin, y + along * sin + across * cos
            height, inside = max(ground_at(heights, east, north)[0], level), math.inf
            for plane in planes:
                inside = min(inside, plane[0] * east + plane[1] * north + plane[2] * height + plane[3])
            if inside < -3 * reach:
                continue
            count += 1
            if count > len(tiles):
                continue
            tile = tiles[count - 1]
            tile["angle"], tile["outline"], tile["shape"] = decal["angle"], decal["outline"], decal["shape"]
            for corner in range(4):
                u, v = along + (corner % 2 - 0.5) * step, across + (corner // 2 - 0.5) * stride
                if band:
                    turn, bulge = math.tau * (index + corner % 2) / columns, math.cos(math.pi / columns)
                    u = math.cos(turn) * (length - edge if corner // 2 else length / bulge)
                    v = math.sin(turn) * (width - edge if corner // 2 else width / bulge)
                height = ground_at(heights, x + u * cos - v * sin, y + u * sin + v * cos)[0]
                tile["alongs"][corner], tile["acrosses"][corner] = u, v
                tile["heights"][corner] = max(height, level)
                tile["colour"][corner] = decal["colour"][corner]
            for axis in range(2):
                tile["centre"][axis], tile["half_size"][axis] = (
                    decal["centre"][axis],
                    decal["half_size"][axis],
                )
    return count
