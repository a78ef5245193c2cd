"""Paints the ground from above, lit and shadowed: for the renderer, the minimap and previews. Needs no GL.

A texel depends only on the terrain near it, so an edit is repainted in a window around it.
"""

import math

import numpy as np

from game.compiled import kernel
from game.content.levels.terrain import MAX_SLOPE_DEGREES, Surface, Terrain
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.heightfield import ground_at
from game.render.daylight import SKYLIGHT, SUNLIGHT, TO_SUN
from game.render.noise import smoothstep, value_noise

Rgb = tuple[float, float, float]

SHADOW_REACH, BLUR_REACH = 11, 4
"""How many cells away a change shows: to the north and west, where shadows fall, and on the other sides."""
SHORE_METRES = 2.0
"""Alpha runs from 0 to 255 between this far inland and this far out."""
NO_WATER = -1e4
TOO_STEEP = math.tan(math.radians(MAX_SLOPE_DEGREES))

MOSS, MEADOW, LIME = (58.0, 152.0, 128.0), (98.0, 180.0, 112.0), (156.0, 200.0, 98.0)
STEPPE, HEATH, FROST = (212.0, 198.0, 108.0), (206.0, 150.0, 138.0), (234.0, 228.0, 238.0)
BLOOM, LAWN, DIRT = (232.0, 130.0, 190.0), (104.0, 190.0, 92.0), (186.0, 134.0, 92.0)
SAND, ROAD = (238.0, 212.0, 152.0), (158.0, 152.0, 160.0)
CLIFF, SCREE = (186.0, 122.0, 104.0), (128.0, 108.0, 122.0)
SHALLOWS, DEEPS = (72.0, 206.0, 204.0), (26.0, 104.0, 176.0)
FIRST_PAINT, PAINTS = int(Surface.GRASS), (LAWN, DIRT, SAND, ROAD)
"""In the order of `Surface`."""


def terrain_picture(terrain: Terrain) -> Array:
    """(rows, columns, 4) uint8, south row first."""
    picture = paint(terrain, (0, 0, *terrain.size), 1)
    picture[..., 3] = 255
    return picture


def paint(terrain: Terrain, window: tuple[int, int, int, int], density: int) -> Array:
    """The cells within west, south, east and north, at `density` texels a metre. Alpha is the shore."""
    west, south, east, north = window
    texels = np.empty(((north - south) * density, (east - west) * density, 4), np.uint8)
    top = terrain.height_range[1]
    _paint(terrain.heights, terrain.surfaces, water_level_of(terrain), top, west, south, density, texels)
    return texels


def water_level_of(terrain: Terrain) -> float:
    return NO_WATER if terrain.water_level is None else float(terrain.water_level)


@kernel
def surface_at(surfaces: Ints, x: float, y: float) -> int:
    rows, columns = surfaces.shape
    return int(surfaces[min(max(int(y), 0), rows - 1), min(max(int(x), 0), columns - 1)])


@kernel
def mix(one: Rgb, other: Rgb, share: float) -> Rgb:
    return (
        one[0] + (other[0] - one[0]) * share,
        one[1] + (other[1] - one[1]) * share,
        one[2] + (other[2] - one[2]) * share,
    )


@kernel
def natural_colour(x: float, y: float, altitude: float) -> Rgb:
    """Unpainted land: lush low down and drier higher up, in patches."""
    broad, fine = value_noise(x / 13 + y / 31, y / 13 - x / 31), value_noise(x / 3.7 - y / 9, y / 3.7 + x / 9)
    dryness = altitude + 7 * (broad - 0.5) + 2.5 * (fine - 0.5)
    colour = mix(mix(MOSS, MEADOW, smoothstep(-2.5, 0.5, dryness)), LIME, smoothstep(1.0, 4.5, dryness))
    colour = mix(mix(colour, STEPPE, smoothstep(5.0, 9.5, dryness)), HEATH, smoothstep(11.0, 20.0, dryness))
    colour = mix(colour, FROST, smoothstep(28.0, 40.0, dryness))
    rare = value_noise(x / 8 + 71 - y / 19, y / 8 + 37 + x / 19) + 0.3 * (fine - 0.5)
    return mix(
        mix(colour, BLOOM, 0.5 * smoothstep(0.88, 1.02, rare)), STEPPE, 0.6 * smoothstep(0.22, 0.08, rare)
    )


@kernel
def _paint(
    heights: Floats, surfaces: Ints, level: float, top: float, west: int, south: int, density: int, out: Array
) -> None:
    for row in range(out.shape[0]):
        for column in range(out.shape[1]):
            x, y = west + (column + 0.5) / density, south + (row + 0.5) / density
            height, east, north = ground_at(heights, x, y)
            slope, depth = math.sqrt(east * east + north * north), level - height
            pond, wide_pond, rubble = _coverage(surfaces, x, y)
            shore = max(
                depth / max(slope, 0.12) - 0.03,
                1.3 * (pond - 0.45) + 1.4 * (2 * wide_pond - 1) * abs(2 * pond - 1),
            )

            colour = natural_colour(x, y, height - (level if level > NO_WATER else -1.0))
            colour = mix(
                colour,
                SAND,
                max(
                    smoothstep(-2.4, -1.1, shore) * smoothstep(-1.2, -0.6, depth),
                    smoothstep(0.03, 0.22, wide_pond),
                ),
            )
            colour = _blend_surfaces(surfaces, x, y, colour)
            colour = mix(colour, DIRT, 0.5 * smoothstep(0.3, TOO_STEEP, slope))
            colour = mix(colour, CLIFF, smoothstep(0.85 * TOO_STEEP, TOO_STEEP, slope))
            colour = mix(
                colour, SCREE, 1.0 if surface_at(surfaces, x, y) == Surface.ROCK else min(1.4 * rubble, 0.6)
            )

            if shore > 0:
                colour = mix(
                    SHALLOWS, DEEPS, max(smoothstep(0.0, 2.0, depth), 0.8 * smoothstep(0.4, 1.1, wide_pond))
                )
            if depth > 0:
                height, east, north = level, 0.0, 0.0
            # Slopes are lit as if steeper, or gentle hills would not show.
            facing = (TO_SUN[2] - 1.5 * (east * TO_SUN[0] + north * TO_SUN[1])) / math.sqrt(
                1 + 2.25 * (east * east + north * north)
            )
            sun = max(facing, 0.0) * _sun_visibility(heights, surfaces, x, y, height, top)
            for channel in range(3):
                out[row, column, channel] = min(
                    colour[channel] * (SKYLIGHT[channel] + SUNLIGHT[channel] * sun), 255
                )
            out[row, column, 3] = min(max(127.5 + 127.5 * shore / SHORE_METRES, 0), 255)


@kernel
def _blend_surfaces(surfaces: Ints, x: float, y: float, natural: Rgb) -> Rgb:
    """The mean paint of the four nearest cells, so that a diagonal road has no steps."""
    colour, covered = natural, 0.0
    for corner in range(4):
        cell_x, cell_y = math.floor(x - 0.5) + corner % 2 + 0.5, math.floor(y - 0.5) + corner // 2 + 0.5
        surface, share = surface_at(surfaces, cell_x, cell_y), (1 - abs(cell_x - x)) * (1 - abs(cell_y - y))
        painted = mix(natural, PAINTS[surface - FIRST_PAINT], 0.88) if surface >= FIRST_PAINT else natural
        covered += share
        colour = mix(colour, painted, share / max(covered, 1e-9))
    return colour


@kernel
def _coverage(surfaces: Ints, x: float, y: float) -> tuple[float, float, float]:
    """The shares of the ground that are water within a metre and within two, and rock within two."""
    pond = wide_pond = rubble = 0.0
    for row in range(4):
        for column in range(4):
            cell_x, cell_y = math.floor(x - 1.5) + column + 0.5, math.floor(y - 1.5) + row + 0.5
            surface = surface_at(surfaces, cell_x, cell_y)
            wide = (2 - abs(cell_x - x)) * (2 - abs(cell_y - y)) / 16
            if surface == Surface.WATER:
                pond += max(1 - abs(cell_x - x), 0.0) * max(1 - abs(cell_y - y), 0.0)
                wide_pond += wide
            elif surface == Surface.ROCK:
                rubble += wide
    return pond, wide_pond, rubble


@kernel
def _sun_visibility(heights: Floats, surfaces: Ints, x: float, y: float, height: float, top: float) -> float:
    """1 in the sun, and 0 in the shadow of a hill or a rock."""
    light = 0.3 if surface_at(surfaces, x + TO_SUN[0], y + TO_SUN[1]) == Surface.ROCK else 1.0
    along = 0.8
    while along < SHADOW_REACH and light > 0:
        ray = height + along * TO_SUN[2]
        if ray > top + 0.5:
            break
        light = min(
            light,
            smoothstep(-0.3, 0.3, ray - ground_at(heights, x + along * TO_SUN[0], y + along * TO_SUN[1])[0]),
        )
        along *= 1.5
    return light
