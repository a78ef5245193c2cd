"""Decorative models that are generated from the terrain: crags on rock and cliffs, and clutter on land."""

import math
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from game.compiled import entry_kernel, kernel
from game.content.levels.terrain import Surface, Terrain
from game.content.models.mesh import TEAM, VERTEX, Mesh, band, flat_shaded
from game.geometry.arrays import Array, Bytes, concatenate_records
from game.geometry.frustum import Boxes
from game.geometry.heightfield import Heights
from game.render.biomes import Biome, GroundPaints, Rgb, SceneryPaints
from game.render.models.culling import LEVELS
from game.render.noise import hash_noise, smoothstep, value_noise
from game.render.scene import INSTANCE
from game.render.terrain.chunks import CHUNK
from game.render.terrain.painting import TOO_STEEP, mix, natural_colour, surface_at, water_level_of
from game.render.wind import bend

if TYPE_CHECKING:  # It loads GL, and helpers compile the kernels here without it.
    from game.render.terrain.mesh import TerrainMesh, TerrainView

Vector = tuple[float, float, float]

VARIANTS = 3
COLUMNS, TUFT, PEBBLE = VARIANTS, 2 * VARIANTS, 2 * VARIANTS + 1
"""Where each shape's meshes start. The rocks come first."""
CRAG_SCALE, CLUTTER_SCALE = 3.5, 14.0
"""The pixels to a metre below which the ground's paint alone stands for them."""
MAX_CRAG_CHUNKS = 400
SWAYS = 0.6 * (np.arange(PEBBLE + 1) == TUFT)

TINTED = np.zeros((), VERTEX)
"""A vertex that takes its instance's colour."""
TINTED["colour"], TINTED["traits"][TEAM] = 255, 255


class Scenery:
    """The scenery in view. Crags are solid rocks; clutter is tufts and pebbles, drawn under every model."""

    def __init__(self) -> None:
        self.crags = self._clutter = np.zeros(0, INSTANCE)
        self._key: object = None

    def clutter(self, seconds: float) -> Array:
        """As the wind has it at that time."""
        clutter = concatenate_records(self._clutter)
        bend(clutter, SWAYS, seconds)
        return clutter

    def update(
        self, terrain: Terrain, biome: Biome, ground: "TerrainMesh", view: "TerrainView", tufts: int
    ) -> None:
        """`tufts` is the most that a cell may have."""
        nearest = view.chunks[np.argsort(-view.scales[view.chunks], kind="stable")[:MAX_CRAG_CHUNKS]]
        with_crags, with_clutter = (
            np.sort(nearest[view.scales[nearest] > scale]) for scale in (CRAG_SCALE, CLUTTER_SCALE)
        )
        if self._key != (wanted := (terrain, biome, tufts, with_crags.tobytes(), with_clutter.tobytes())):
            self._key = wanted
            self.crags, self._clutter = (
                _scatter(
                    terrain.heights,
                    terrain.surfaces,
                    water_level_of(terrain),
                    ground.boxes[chunks],
                    biome.ground,
                    biome.scenery,
                    0 if chunks is with_crags else tufts,
                )
                for chunks in (with_crags, with_clutter)
            )


@entry_kernel
def _scatter(
    heights: Heights,
    surfaces: Bytes,
    level: float,
    boxes: Boxes,
    ground: GroundPaints,
    paints: SceneryPaints,
    tufts: int,
) -> Array:
    """Clutter, with up to `tufts` to a cell; or with 0, crags."""
    instances, count, crags = np.zeros(len(boxes) * CHUNK**2 * max(tufts, 1), INSTANCE), 0, tufts == 0
    for box in boxes:
        for row in range(int(box[0, 1]), int(box[1, 1])):
            for column in range(int(box[0, 0]), int(box[1, 0])):
                x, y = column + 0.5, row + 0.5
                a, b = max(heights[row, column], level), max(heights[row, column + 1], level)
                c, d = max(heights[row + 1, column], level), max(heights[row + 1, column + 1], level)
                low, high, middle = min(a, b, c, d), max(a, b, c, d), (a + b + c + d) / 4
                rise, surface = max(abs(a - b), abs(c - d), abs(a - c), abs(b - d)), surfaces[row, column]
                if not crags:
                    natural = surface == Surface.NATURAL or surface == Surface.GRASS
                    if natural and rise <= 0.4 and low >= level + 0.4:
                        count = _grow(instances, count, (x, y, middle), level, ground, paints, tufts)
                    continue
                if surface != Surface.ROCK and rise < TOO_STEEP:
                    continue
                roll, size, hue = hash_noise(x, y), hash_noise(x + 4096, y), hash_noise(x, y + 4096)
                shape = int(roll * 999) % VARIANTS
                if rise >= TOO_STEEP:
                    if surface != Surface.ROCK and roll > smoothstep(0.5, 1.5, rise):
                        continue
                    shape, width = shape + COLUMNS, 0.66 + 0.2 * size
                    tall = 0.3 + (middle + (high - middle) * (0.55 + 0.5 * size) - low)
                    low, colour = low - 0.2, mix(*paints.columns, 0.5 * hue + 0.5 * value_noise(x / 6, y / 6))
                else:
                    around = 0
                    for near in range(9):
                        around += surface_at(surfaces, x + near % 3 - 1, y + near // 3 - 1) == Surface.ROCK
                    if around == 9 and (row + column) % 2:
                        continue
                    # Rock is low at its edge, so that it hides little of a unit behind it.
                    width, tall = 0.66 + 0.1 * size, high - low + 0.55 + 0.3 * size
                    if around == 9:
                        width, tall = 1.0 + 0.25 * size, tall + 0.2 + 1.1 * size * value_noise(x / 4, y / 4)
                    colour = mix(*paints.rocks, hue)
                x, y = x + 0.2 * (hue * 97 % 1 - 0.5), y + 0.2 * (size * 97 % 1 - 0.5)
                _set_instance(instances, count, shape, (x, y, low), (width, width, tall), roll * 997, colour)
                count += 1
    return instances[:count]


@kernel
def _grow(
    instances: Array,
    count: int,
    centre: Vector,
    level: float,
    ground: GroundPaints,
    paints: SceneryPaints,
    tufts: int,
) -> int:
    """Add a cell's clutter after the first `count` instances, and return the new count."""
    x, y, z = centre
    lushness = value_noise(x / 5, y / 5)
    for tuft in range(tufts):
        roll = hash_noise(x + 8192 * tuft, y)
        # After the first, they grow only in thickets, which leaves open ground between.
        chance = 4.5 * smoothstep(0.58, 0.85, lushness) if tuft else smoothstep(0.3, 0.8, lushness)
        if roll >= paints.growth * chance:
            continue
        size, hue = hash_noise(x + 4096, y + 8192 * tuft), hash_noise(x + 8192 * tuft, y + 4096)
        colour, pick = natural_colour(ground, x, y, z - max(level, -1.0)), size * 31 % 1
        shape, width, tall = TUFT, 0.17 + 0.14 * size, 0.24 + 0.3 * size * lushness
        if hue < paints.pebbles / (1 + 0.5 * tuft):
            shape, width, tall = PEBBLE, 0.08 + 0.2 * size**2, 0.06 + 0.14 * size**2
            colour = mix(colour, paints.rocks[1], 0.8)
        elif pick < 0.25 / (1 + 0.5 * tuft):
            colour = mix(colour, paints.flowers[int(hue * 64) % 2], 0.85)
        else:
            colour = mix(colour, paints.leaf, 0.36 * pick)
        place = x + hue * 97 % 1 - 0.5, y + size * 97 % 1 - 0.5, z
        _set_instance(instances, count, shape, place, (width, width, tall), roll * 9973, colour)
        count += 1
    return count


@kernel
def _set_instance(
    instances: Array, row: int, shape: int, position: Vector, scale: Vector, turn: float, colour: Rgb
) -> None:
    one = instances[row]
    one["model"], one["angles"][0] = shape, turn % math.tau
    for axis in range(3):
        one["position"][axis], one["stretch"][axis] = position[axis], scale[axis] - 1
        one["colour"][axis] = colour[axis]


@cache
def scenery_meshes(crag_top: Rgb | None) -> list[Mesh]:
    """Each about 1 m in radius and height."""
    rock = ([(1.0, 0), (0.92, 0.55), (0.5, 1)], [(1.0, 0), (0.6, 0.95)])
    column = ([(1.05, 0), (0.96, 0.5), (0.76, 1)], [(1.05, 0), (0.8, 1)])
    rocks = [
        [_rock_mesh(seed, *form, crag_top) for form in ((5 + seed % 2, fine), (5, coarse), (4, coarse))]
        for fine, coarse in (rock, column)
        for seed in range(VARIANTS)
    ]
    # Leaning blades, each with two faces, and darker at the root.
    blade = np.array([(0.3, -0.3, 0), (0.3, 0.3, 0), (0.9, 0.1, 1)])
    turns = [
        np.array([(math.cos(a), math.sin(a), 0), (-math.sin(a), math.cos(a), 0), (0, 0, 1 - a / 20)])
        for a in (0, 2.4, 4.8, 7.2, 9.6)
    ]
    tuft = flat_shaded(np.array([(blade @ turn)[::way] for turn in turns for way in (1, -1)]), TINTED)
    tuft["normal"], tuft["colour"][..., :3] = (0, 0, 1), 205 + 50 * np.ceil(tuft["position"][..., 2:])
    shapes = [*rocks, [tuft], [_rock_mesh(0, 4, rock[1], None)]]
    return [
        Mesh(tuple(each[min(level, len(each) - 1)] for level in range(LEVELS)), None, (0, 0))
        for each in shapes
    ]


def _rock_mesh(seed: int, sides: int, rings: Sequence[tuple[float, float]], top: Rgb | None) -> Array:
    """A rough, capped prism through `rings`, which are radii and heights."""
    random = np.random.default_rng(seed)
    radii, heights = np.array(rings).T[..., None]
    angles = (np.arange(sides) + random.uniform(-0.17, 0.17, (len(rings), sides))) * math.tau / sides
    radii = radii * random.uniform(0.88, 1.06, angles.shape)
    x, y = radii * np.cos(angles), radii * np.sin(angles)
    points = np.stack([x, y, heights * (1 + 0.05 * x / rings[-1][0] ** 2)], axis=-1)
    cap = [points[-1, [0, side, side + 1]] for side in range(1, sides - 1)]
    faces = flat_shaded(np.concatenate([*map(band, points[:-1], points[1:]), cap]), TINTED)
    faces["colour"][..., :3] = 200 + 55 * np.minimum(faces["position"][..., 2:], 1)
    if top:
        faces["colour"][-len(cap) :, :, :3], faces["traits"][-len(cap) :, :, TEAM] = top, 0
    return faces
