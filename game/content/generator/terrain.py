"""The land around a plan: bases on plateaus, open routes, and mesas and lakes between them."""

from dataclasses import dataclass

import numpy as np
from PIL import Image

from game.content.generator.plan import BASE_RADIUS, FIELD_RADIUS, RAMP_LENGTH, MapPlan
from game.content.levels.sculpting import MAX_HEIGHT as MAX_LAND_HEIGHT
from game.content.levels.sculpting import blurred, smoothstep, to_line
from game.content.levels.symmetry import Symmetry
from game.content.levels.terrain import MAX_SLOPE, Surface, Terrain
from game.geometry.arrays import Floats, Ints

MAX_HEIGHT = 16.0
WATER_LEVEL = 1.5
LOWLAND = 3.0
PLATEAU = 3.0
"""How far bases, and each step of a mesa, stand above what is around them."""
ROUTE_HALF_WIDTH = 3.5
CLIFF_BLEND, LAND_BLEND = 2.2, 6.0
"""The metres over which a route meets made-up hills, and a designer's own land."""
HEIGHT_ABOVE_WATER = 0.5
GENTLE_RISE = 0.2
"""Metres a metre, both east and north, which still makes a slope that can be built on."""


@dataclass(frozen=True, eq=False)
class GeneratedTerrain:
    """A generated map's ground, and how far each cell is from what must stay open."""

    terrain: Terrain
    route_distance: Floats
    """For each cell, the metres to the nearest route or site; less than 0 on them."""


def noise(plan: MapPlan, metres: float, random: np.random.Generator) -> Floats:
    """Symmetric random values at cell corners, mostly from -1 to 1, with features about `metres` wide."""
    columns, rows = np.add(plan.symmetry.size, 1).tolist()
    total = np.zeros((rows, columns))
    for wave, weight in ((metres, 0.62), (metres / 2, 0.28), (metres / 4, 0.1)):
        knots = random.standard_normal((int(rows / wave) + 2, int(columns / wave) + 2), np.float32)
        total += weight * np.asarray(Image.fromarray(knots).resize((columns, rows), Image.Resampling.BICUBIC))
    return plan.symmetry.blended(total, plan.sites[0])


def at_cells(corners: Floats) -> Floats:
    return (corners[:-1, :-1] + corners[1:, 1:] + corners[1:, :-1] + corners[:-1, 1:]) / 4


def threshold(values: Floats, share: float) -> float:
    """The value that `share` of the values exceed; with a share of 0, one far above them all."""
    return float(np.quantile(values, 1 - share)) if share else 1e3


def make_terrain(
    plan: MapPlan, hills: float, lakes: float, random: np.random.Generator, land: Terrain | None = None
) -> GeneratedTerrain:
    """Hills and lakes around the plan's sites and routes; or, given `land`, those cut into it."""
    symmetry = plan.symmetry
    x, y = np.meshgrid(*(np.arange(side + 1, dtype=np.float32) for side in symmetry.size))
    rough = noise(plan, 9, random)
    # Measuring from warped places bends the routes.
    warped = [axis + 3.5 * noise(plan, 22, random).clip(-1, 1) for axis in (x, y)]

    def nearest(distances: list[Floats]) -> Floats:
        return np.asarray(symmetry.grids(np.minimum.reduce(distances)).min(axis=0))

    to_base = nearest([np.hypot(x - plan.sites[0, 0], y - plan.sites[0, 1])])
    clearings = [*plan.sites[1:].tolist(), np.divide(symmetry.size, 2).tolist()]
    to_field = nearest([np.hypot(x - east, y - north) for east, north in clearings])
    to_route = nearest([to_line(warped[0], warped[1], *route)[0] for route in plan.routes.astype(np.float32)])
    to_site = np.minimum(to_base - BASE_RADIUS, to_field - FIELD_RADIUS)
    route_distance = np.minimum(to_route - ROUTE_HALF_WIDTH, to_site) - 1.2 * (1 + rough.clip(-1, 1))

    water_level: float | None
    if land is None:
        swell = 0.45 * noise(plan, 16, random).clip(-1.2, 1.2) * smoothstep(to_site / 8)
        cleared = LOWLAND + swell + PLATEAU * smoothstep((BASE_RADIUS + RAMP_LENGTH - to_base) / RAMP_LENGTH)
        natural = swell + _mesas_and_lakes(noise(plan, 24, random), rough, route_distance, hills, lakes)
        blend_metres, water_level = CLIFF_BLEND, WATER_LEVEL
    else:
        # Real land, shrunk to a map, has a crag in every cell.
        natural = _smoothed(symmetry.blended(land.heights, plan.sites[0]), 0)
        blend_metres, water_level = LAND_BLEND, land.water_level
        cleared = _slope_limited(
            natural if water_level is None else np.maximum(natural, water_level + HEIGHT_ABOVE_WATER)
        )
    heights = (
        (cleared + (natural - cleared) * smoothstep(route_distance / blend_metres)).clip(0).astype(np.float32)
    )

    if not symmetry.exact:
        # The corners have no images, so cliffs shut them off.
        beyond = np.hypot(x - x.max() / 2, y - y.max() / 2) - x.max() / 2 + 2 + rough.clip(-1, 1)
        heights += ((heights.max() + PLATEAU + rough - heights) * smoothstep(beyond / 3)).astype(np.float32)

    surfaces: Ints = np.zeros(symmetry.size[::-1], np.uint8)
    surfaces[at_cells(np.minimum(to_route - 1.3, to_field - 4) + 1.4 * rough) < 0] = Surface.DIRT
    surfaces[at_cells(to_base + 1.5 * rough) < 6] = Surface.DIRT
    if symmetry.exact:
        heights = symmetry.grids(heights).max(axis=0)  # Sums in another order differ in the last bit.
        rounding = (MAX_HEIGHT if land is None else MAX_LAND_HEIGHT) / 2**16
        surfaces = _fairly_blocked(Terrain(heights, surfaces, water_level), symmetry, rounding)
    return GeneratedTerrain(Terrain(heights, surfaces, water_level), at_cells(route_distance))


def _fairly_blocked(land: Terrain, symmetry: Symmetry, rounding: float) -> Ints:
    """The surfaces, with rock or water on every image of a cell that might block on only some of them.

    A mirror or a quarter turn flips the cells' diagonals, and saving moves each height by up to `rounding`.
    """
    surfaces, slopes, heights = land.surfaces.copy(), *map(symmetry.grids, (land.slopes, land.cell_heights))
    if (symmetry.matrices.sum(axis=2).prod(axis=1) > 0).all():
        return surfaces
    level = -np.inf if land.water_level is None else land.water_level
    wet = heights.min(axis=0) < level + rounding
    steep = (slopes.max(axis=0) > MAX_SLOPE - 2 * rounding) & (slopes.min(axis=0) <= MAX_SLOPE + 2 * rounding)
    surfaces[steep & ~wet] = Surface.ROCK
    surfaces[wet & (heights.max(axis=0) >= level - rounding)] = Surface.WATER
    return surfaces


def _mesas_and_lakes(
    relief: Floats, rough: Floats, route_distance: Floats, hills: float, lakes: float
) -> Floats:
    # Mesas shrink from the routes, so that their cliffs keep outlines of their own.
    near_route = 1 - smoothstep(route_distance / 5)
    mesa = relief - threshold(relief, 0.7 * hills) - 0.3 * near_route
    lake = -relief - threshold(-relief, 0.55 * lakes)
    steps = PLATEAU * (smoothstep(mesa / 0.1) + smoothstep((mesa - 0.55) / 0.1))
    depth = np.minimum(smoothstep(lake / 0.8 + 0.5), smoothstep(route_distance / 7))
    return np.asarray(LOWLAND + steps + 0.5 * rough * smoothstep(mesa / 0.3) - (LOWLAND - 0.4) * depth)


def _smoothed(heights: Floats, brush_radius: float) -> Floats:
    return blurred(brush_radius)(heights, np.s_[0 : heights.shape[0], 0 : heights.shape[1]])


def _slope_limited(heights: Floats) -> Floats:
    """Halfway between only cutting and only filling, until nothing is steeper than `GENTLE_RISE`."""
    return _smoothed((_cut_down(heights) - _cut_down(-heights)) / 2, 20)


def _cut_down(heights: Floats) -> Floats:
    for _ in range(4):
        climb = GENTLE_RISE * np.arange(heights.shape[1])
        heights = np.rot90(np.minimum.accumulate(heights - climb, axis=1) + climb)
    return heights
