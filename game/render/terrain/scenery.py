"""Decorative models that are generated from the terrain: crags on rock and cliffs, and clutter on land."""

import math
from collections.abc import Sequence
from functools import cache

import numpy as np

from game.compiled import kernel
from game.content.levels.terrain import Surface, Terrain
from game.content.models.mesh import TEAM, VERTEX, Mesh, band, flat_shaded
from game.geometry.arrays import Array, Floats, Ints
from game.render.models import LEVELS
from game.render.noise import hash_noise, smoothstep, value_noise
from game.render.scene import INSTANCE
from game.render.terrain.chunks import CHUNK
from game.render.terrain.mesh import TerrainMesh, TerrainView
from game.render.terrain.painting import TOO_STEEP, Rgb, mix, natural_colour, surface_at, water_level_of

Vector = tuple[float, float, float]

VARIANTS = 3
ROCKS, COLUMNS, TUFT, PEBBLE = 0, VARIANTS, 2 * VARIANTS, 2 * VARIANTS + 1
"""Where each shape's meshes start."""
CRAG_SCALE, CLUTTER_SCALE = 3.5, 14.0
"""The pixels to a metre below which the ground's paint alone stands for them."""
MAX_CRAG_CHUNKS = 400

SLATE, PALE_SLATE = (138.0, 120.0, 146.0), (186.0, 166.0, 178.0)
RUST, PALE_RUST = (184.0, 112.0, 98.0), (228.0, 166.0, 124.0)
CORAL, CREAM, FERN = (255.0, 128.0, 150.0), (255.0, 240.0, 190.0), (30.0, 128.0, 112.0)

TINTED = np.zeros((), VERTEX)
"""A vertex that takes its instance's colour."""
TINTED["colour"], TINTED["traits"][TEAM] = 255, 255


class Scenery:
    """The scenery in view. Crags are solid rocks; clutter is tufts and pebbles, drawn under every model."""

    def __init__(self) -> None:
        self.crags = self.clutter = np.zeros(0, INSTANCE)
        self._key: tuple[Terrain, bytes, bytes] | None = None

    def update(self, terrain: Terrain, ground: TerrainMesh, view: TerrainView) -> None:
        nearest = view.chunks[np.argsort(-view.scales[view.chunks], kind="stable")[:MAX_CRAG_CHUNKS]]
        with_crags, with_clutter = (
            np.sort(nearest[view.scales[nearest] > scale]) for scale in (CRAG_SCALE, CLUTTER_SCALE)
        )
        if self._key != (wanted := (terrain, with_crags.tobytes(), with_clutter.tobytes())):
            self._key = wanted
            self.crags, self.clutter = (
                _scatter(
                    terrain.heights,
                    terrain.surfaces,
                    water_level_of(terrain),
                    ground.boxes[chunks],
                    chunks is with_crags,
                )
                for chunks in (with_crags, with_clutter)
            )


@kernel
def _scatter(heights: Floats, surfaces: Ints, level: float, boxes: Floats, crags: bool) -> Array:
    instances, count = np.empty(len(boxes) * CHUNK**2, INSTANCE), 0
    for box in boxes:
        for row in range(int(box[0, 1]), int(box[1, 1])):
            for column in range(int(box[0, 0]), int(box[1, 0])):
                x, y = column + 0.5, row + 0.5
                a, b = max(heights[row, column], level), max(heights[row, column + 1], level)
                c, d = max(heights[row + 1, column], level), max(heights[row + 1, column + 1], level)
                low, high, middle = min(a, b, c, d), max(a, b, c, d), (a + b + c + d) / 4
                rise, surface = max(abs(a - b), abs(c - d), abs(a - c), abs(b - d)), surfaces[row, column]
                if crags and surface != Surface.ROCK and rise < TOO_STEEP:
                    continue
                roll, size, hue = hash_noise(x, y), hash_noise(x + 4096, y), hash_noise(x, y + 4096)
                shape = int(roll * 999) % VARIANTS
                if not crags:
                    natural = surface == Surface.NATURAL or surface == Surface.GRASS
                    if (
                        not natural
                        or rise > 0.4
                        or low < level + 0.4
                        or roll > 0.2 * smoothstep(0.3, 0.8, value_noise(x / 5, y / 5))
                    ):
                        continue
                    colour = natural_colour(x, y, middle - max(level, -1.0))
                    shape, width, tall, low = TUFT, 0.2 + 0.14 * size, 0.22 + 0.2 * size, middle
                    if hue < 0.12:
                        shape, tall, colour = PEBBLE, 0.1 + 0.1 * size, mix(colour, PALE_SLATE, 0.8)
                    else:
                        colour = mix(
                            colour,
                            CORAL if hue < 0.22 else CREAM if hue < 0.34 else FERN,
                            0.85 if hue < 0.34 else 0.45,
                        )
                elif rise >= TOO_STEEP:
                    if surface != Surface.ROCK and roll > smoothstep(0.5, 1.5, rise):
                        continue
                    shape, width = shape + COLUMNS, 0.66 + 0.2 * size
                    tall = 0.3 + (middle + (high - middle) * (0.55 + 0.5 * size) - low)
                    low, colour = low - 0.2, mix(RUST, PALE_RUST, 0.5 * hue + 0.5 * value_noise(x / 6, y / 6))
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
                    colour = mix(SLATE, PALE_SLATE, hue)
                scatter = 0.2 if crags else 0.7
                x, y = x + scatter * (hue * 97 % 1 - 0.5), y + scatter * (size * 97 % 1 - 0.5)
                _set_instance(instances, count, shape, (x, y, low), (width, width, tall), roll * 997, colour)
                count += 1
    return instances[:count]


@kernel
def _set_instance(
    instances: Array, row: int, shape: int, position: Vector, scale: Vector, turn: float, colour: Rgb
) -> None:
    one = instances[row]
    one["model"], one["id"] = shape, 0
    for axis in range(3):
        one["position"][axis], one["stretch"][axis] = position[axis], scale[axis] - 1
        one["colour"][axis], one["state"][axis] = colour[axis], 0
    one["slope"][0] = one["slope"][1] = one["angles"][1] = 0
    one["angles"][0] = turn % math.tau


@cache
def scenery_meshes() -> list[Mesh]:
    """Each about 1 m in radius and height."""
    rock = ([(1.0, 0), (0.92, 0.55), (0.5, 1)], [(1.0, 0), (0.6, 0.95)])
    column = ([(1.05, 0), (0.96, 0.5), (0.76, 1)], [(1.05, 0), (0.8, 1)])
    rocks = [
        [_rock_mesh(seed, 5 + seed % 2, fine), _rock_mesh(seed, 5, coarse), _rock_mesh(seed, 4, coarse)]
        for fine, coarse in (rock, column)
        for seed in range(VARIANTS)
    ]
    # Three leaning blades, each with two faces.
    blade = np.array([(0.1, -0.3, 0), (0.1, 0.3, 0), (0.9, 0.1, 1)])
    turns = [
        np.array([(math.cos(a), math.sin(a), 0), (-math.sin(a), math.cos(a), 0), (0, 0, 1 - a / 14)])
        for a in (0, 2, 4.1)
    ]
    tuft = flat_shaded(np.array([(blade @ turn)[::way] for turn in turns for way in (1, -1)]), TINTED)
    tuft["normal"] = (0, 0, 1)
    shapes = [*rocks, [tuft], [_rock_mesh(0, 4, rock[1])]]
    return [
        Mesh(tuple(each[min(level, len(each) - 1)] for level in range(LEVELS)), None, (0, 0))
        for each in shapes
    ]


def _rock_mesh(seed: int, sides: int, rings: Sequence[tuple[float, float]]) -> Array:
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
    return faces
