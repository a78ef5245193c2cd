"""Makes model instances that stand on the terrain, for both the game and the editor."""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import entry_kernel
from game.content.levels.terrain import Terrain
from game.geometry.arrays import Array, Flags, Floats, Ints, Lines, Numbers
from game.geometry.heightfield import Heights, ground_at, on_ground
from game.render.noise import hash_noise
from game.render.scene import INSTANCE, Instances
from game.render.terrain.painting import water_level_of
from game.sim.state.motion import Medium
from game.sim.state.stats import Stats
from game.view.flight import flight_heights


def pose(
    terrain: Terrain,
    stats: Stats,
    ids: ArrayLike,
    kinds: Ints,
    colours: ArrayLike,
    points: Floats,
    headings: ArrayLike,
) -> Array:
    """An `INSTANCE` for each point. Headings are in radians.

    Vehicles lean with the ground, and aircraft fly. Props and resources get a turn and a size by their cell.
    """
    instances = np.zeros(len(points), INSTANCE)
    instances["id"], instances["model"], instances["angles"][:, 0] = ids, kinds, headings
    instances["colour"] = colours
    points = np.ascontiguousarray(points, float)
    _place_on_ground(instances, terrain.heights, points, stats.radius, stats.mobile, stats.building)
    if (media := stats.medium.take(kinds)).any():
        _lift(instances, terrain, points, media, stats.radius)
    return instances


def drawn_at(terrain: Terrain, stats: Stats, kinds: Ints, points: Floats) -> Floats:
    """Where the feet of entities at (n, 2) points are drawn: on the ground, on the water or in the air.

    For the entities of a frame, `scene.instances["position"]` already holds this.
    """
    return pose(terrain, stats, 0, kinds, 0, points, 0)["position"].astype(float)


def on_surface(terrain: Terrain, points: Floats) -> Floats:
    """(n, 2) points with the height of the ground, or of the water over it."""
    places = on_ground(terrain.heights, np.ascontiguousarray(points, float))
    places[:, 2] = np.maximum(places[:, 2], water_level_of(terrain))
    return places


def _lift(instances: Array, terrain: Terrain, points: Floats, media: Ints, radii: Floats) -> None:
    """Raise hover units to the water's surface, and aircraft to the air."""
    heights, level = instances["position"][:, 2], water_level_of(terrain)
    if len(afloat := ((media != Medium.GROUND.value) & (heights < level)).nonzero()[0]):
        heights[afloat], instances["slope"][afloat] = level, 0
    if len(flying := (media == Medium.AIR.value).nonzero()[0]):
        aloft = flight_heights(terrain, points.take(flying, axis=0), radii.take(instances["model"][flying]))
        instances["altitude"][flying], instances["slope"][flying] = aloft - heights[flying], 0
        heights[flying] = aloft


@entry_kernel
def _place_on_ground(
    instances: Instances, heights: Heights, points: Lines, radii: Numbers, mobile: Flags, built: Flags
) -> None:
    for row in range(len(points)):
        one, x, y = instances[row], points[row, 0], points[row, 1]
        radius, height = radii[one["model"]], ground_at(heights, x, y)[0]
        west, east = ground_at(heights, x - radius, y)[0], ground_at(heights, x + radius, y)[0]
        south, north = ground_at(heights, x, y - radius)[0], ground_at(heights, x, y + radius)[0]
        if mobile[one["model"]]:
            # Measured across the hull, the lean doesn't jump from one triangle to the next.
            one["slope"][0], one["slope"][1] = (east - west) / (2 * radius), (north - south) / (2 * radius)
        else:
            # On a slope it digs in, so that little of it hangs in the air.
            height -= min(0.5 * (height - min(west, east, south, north)), 0.2 * radius)
        if not mobile[one["model"]] and not built[one["model"]]:
            one["angles"][0] += math.tau * hash_noise(x, y)
            one["stretch"][0] = one["stretch"][1] = 0.3 * hash_noise(y, x + 1) - 0.17
            one["stretch"][2] = one["stretch"][0] + 0.3 * hash_noise(x + 2, y) - 0.12
        one["position"][0], one["position"][1], one["position"][2] = x, y, height
