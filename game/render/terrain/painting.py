"""Paints the ground from above: for the renderer, the minimap and previews. Needs no GL.

A texel depends only on the terrain near it, so an edit is repainted in a window around it. The paint holds
no light, only the land's relief, from which a table gives the sunlight at any hour.
"""

import math
from functools import lru_cache
from typing import Annotated

import numpy as np

from game.compiled import Struct, entry_kernel, kernel
from game.content.levels.terrain import MAX_SLOPE_DEGREES, Surface, Terrain
from game.geometry.arrays import Array, Bytes, Floats, Ints, Numbers, Pixels
from game.geometry.heightfield import Heights, ground_at
from game.render.biomes import Biome, GroundPaints, Rgb
from game.render.daylight import DAYLIGHTS, SUN_BEARING
from game.render.noise import smoothstep, value_noise

SHADOW_REACH, BLUR_REACH = 12, 4
"""How many cells away a change shows: to the north and west, where shadows fall, and on the other sides."""
SHADOW_METRES, STRIDE = 13.0, 1.36
"""How far the skyline is searched, and how much further each sample lies than the last."""
SHORE_METRES = 2.0
"""The shore runs from 0 to 255 between this far inland and this far out."""
NO_WATER = -1e4
TOO_STEEP = math.tan(math.radians(MAX_SLOPE_DEGREES))
FIRST_PAINT, DIRT, SAND = int(Surface.GRASS), 1, 2
"""The first `Surface` that is only paint, and two places in `GroundPaints.surfaces`."""
MAX_RISE = 2.0
"""The steepest slope, and the highest skyline, that the relief tells apart."""
LOWEST_SKYLINE = 0.25
"""No sun is so low that a skyline below this would shade anything."""


class Painting(Struct):
    """Arrays of texels, south row first."""

    colours: Pixels
    """RGBA bytes, unlit. Alpha is left for the sunlight."""
    relief: Annotated[Ints, np.uint16, 2]
    """A byte for the ground's rise towards the sun, and a byte for the skyline's that way."""
    shore: Bytes


def terrain_picture(terrain: Terrain, biome: Biome, density: int = 1) -> Array:
    """The whole map at noon, as (rows, columns, 4) uint8, south row first."""
    noon, painting = DAYLIGHTS["noon"], paint(terrain, biome, (0, 0, *terrain.size), density)
    picture, relief = painting.colours, painting.relief
    lights = np.add(noon.skylight, np.outer(np.arange(256) / 255, noon.sunlight), dtype=np.float32)
    picture[..., :3] = np.minimum(
        picture[..., :3] * lights.take(sunshine(noon.elevation).take(relief), axis=0), 255
    )
    picture[..., 3] = 255
    return picture


def paint(terrain: Terrain, biome: Biome, window: tuple[int, int, int, int], density: int) -> Painting:
    """The cells within west, south, east and north, at `density` texels a metre."""
    west, south, east, north = window
    shape = (north - south) * density, (east - west) * density
    out = Painting(
        colours=np.empty((*shape, 4), np.uint8),
        relief=np.empty(shape, np.uint16),
        shore=np.empty(shape, np.uint8),
    )
    levels = np.array((water_level_of(terrain), terrain.height_range[1]))
    _paint(terrain.heights, terrain.surfaces, levels, biome.ground, west, south, density, out)
    return out


@lru_cache(maxsize=8)
def sunshine(elevation: float) -> Array:
    """For each value of the relief, the share of the sunlight that the ground catches, out of 255."""
    skyline, rise = np.ogrid[0:MAX_RISE:256j, -MAX_RISE:MAX_RISE:256j]
    level, up = math.cos(math.radians(elevation)), math.sin(math.radians(elevation))
    # Slopes are lit as if steeper, or gentle hills would not show.
    facing = (up - 1.5 * rise * level) / np.sqrt(1 + 2.25 * rise**2)
    clear = np.clip(0.5 + (up / level - skyline) / (0.36 * up / level), 0, 1)
    return np.asarray((255 * facing.clip(0, 1) * clear).round().astype(np.uint8).ravel())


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
def natural_colour(paints: GroundPaints, x: float, y: float, altitude: float) -> Rgb:
    """Unpainted land, which changes with its height, and in patches."""
    broad, fine = value_noise(x / 13 + y / 31, y / 13 - x / 31), value_noise(x / 3.7 - y / 9, y / 3.7 + x / 9)
    height, colour = altitude + 7 * (broad - 0.5) + 2.5 * (fine - 0.5), paints.heights[0]
    for band, (start, end) in enumerate(((-2.5, 0.5), (1.0, 4.5), (5.0, 9.5), (11.0, 20.0), (28.0, 40.0))):
        colour = mix(colour, paints.heights[band + 1], smoothstep(start, end, height))
    rare = value_noise(x / 8 + 71 - y / 19, y / 8 + 37 + x / 19) + 0.3 * (fine - 0.5)
    colour = mix(colour, paints.patches[0], 0.5 * smoothstep(0.88, 1.02, rare))
    return mix(colour, paints.patches[1], 0.6 * smoothstep(0.22, 0.08, rare))


@entry_kernel
def _paint(
    heights: Heights,
    surfaces: Bytes,
    levels: Numbers,
    paints: GroundPaints,
    west: int,
    south: int,
    density: int,
    out: Painting,
) -> None:
    """`levels` are the water's and the highest ground's."""
    level, top, colours, relief, shores = levels[0], levels[1], out.colours, out.relief, out.shore
    for row in range(relief.shape[0]):
        for column in range(relief.shape[1]):
            x, y = west + (column + 0.5) / density, south + (row + 0.5) / density
            height, east, north = ground_at(heights, x, y)
            slope, depth = math.sqrt(east * east + north * north), level - height
            pond, wide_pond, rubble = _coverage(surfaces, x, y)
            shore = max(
                depth / min(max(slope, 0.12), TOO_STEEP) - 0.03,
                1.3 * (pond - 0.45) + 1.4 * (2 * wide_pond - 1) * abs(2 * pond - 1),
            )

            colour = natural_colour(paints, x, y, height - (level if level > NO_WATER else -1.0))
            beach = smoothstep(-2.4, -1.1, shore) * smoothstep(-1.2, -0.6, depth)
            colour = mix(colour, paints.surfaces[SAND], max(beach, smoothstep(0.03, 0.22, wide_pond)))
            colour = _blend_surfaces(paints, surfaces, x, y, colour)
            colour = mix(colour, paints.surfaces[DIRT], 0.5 * smoothstep(0.3, TOO_STEEP, slope))
            colour = mix(colour, paints.cliff, smoothstep(0.85 * TOO_STEEP, TOO_STEEP, slope))
            surface = surface_at(surfaces, x, y)
            colour = mix(colour, paints.scree, 1.0 if surface == Surface.ROCK else min(1.4 * rubble, 0.6))

            rise = east * SUN_BEARING[0] + north * SUN_BEARING[1]
            if shore > 0:
                deep = max(smoothstep(0.0, 2.0, depth), 0.8 * smoothstep(0.4, 1.1, wide_pond))
                colour, height = mix(paints.shallows, paints.deeps, deep), max(height, level)
                rise = 0.0 if depth > 0 else rise
            elif paints.drifts > 0 and surface == Surface.NATURAL:
                rise += paints.drifts * _drift_rise(x, y)
            for channel in range(3):
                colours[row, column, channel] = colour[channel]
            skyline = min(_skyline(heights, surfaces, x, y, height, top) / MAX_RISE, 1.0)
            relief[row, column] = 256 * int(255 * skyline) + int(
                min(max(128 + 128 * rise / MAX_RISE, 0), 255)
            )
            shores[row, column] = min(max(127.5 + 127.5 * shore / SHORE_METRES, 0), 255)


@kernel
def _drift_rise(x: float, y: float) -> float:
    """Dunes that are only shading: a long slope towards the sun, and a short one away."""
    phase = (0.3 * x - 0.95 * y) / 7 + 1.6 * value_noise(x / 11, y / 11) + 0.3 * value_noise(x / 4, y / 4)
    return (0.36 * smoothstep(0.0, 0.14, phase % 1) * (1 - phase % 1) ** 2 - 0.12) * smoothstep(
        0.15, 0.6, value_noise(x / 17 + 9, y / 17)
    )


@kernel
def _blend_surfaces(paints: GroundPaints, surfaces: Ints, x: float, y: float, natural: Rgb) -> Rgb:
    """The mean paint of the four nearest cells, so that a diagonal road has no steps."""
    colour, covered = natural, 0.0
    for corner in range(4):
        cell_x, cell_y = math.floor(x - 0.5) + corner % 2 + 0.5, math.floor(y - 0.5) + corner // 2 + 0.5
        surface, share = surface_at(surfaces, cell_x, cell_y), (1 - abs(cell_x - x)) * (1 - abs(cell_y - y))
        painted = mix(
            natural, paints.surfaces[max(surface - FIRST_PAINT, 0)], 0.88 * (surface >= FIRST_PAINT)
        )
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
def _skyline(heights: Floats, surfaces: Ints, x: float, y: float, height: float, top: float) -> float:
    """The rise per metre to the top of the hills and rocks that lie towards the sun."""
    beside_rock = surface_at(surfaces, x + 0.7 * SUN_BEARING[0], y + 0.7 * SUN_BEARING[1]) == Surface.ROCK
    rise, along = 1.1 if beside_rock else LOWEST_SKYLINE, 0.8
    while along < SHADOW_METRES and height + along * rise / STRIDE < top:
        # Where the skyline climbs, a brink may lie between this sample and the last.
        for share in (1.0, 0.92, 0.85, 0.79):
            near = share * along
            ground = ground_at(heights, x + near * SUN_BEARING[0], y + near * SUN_BEARING[1])[0]
            if ground - height <= rise * near:
                break
            rise = (ground - height) / near
        along *= STRIDE
    return rise
