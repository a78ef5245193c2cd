"""Turns bursts, which say what began where and when, into the sprites of one moment. Nothing is stepped."""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints
from game.geometry.frustum import side_planes
from game.geometry.projection import Lens
from game.render.noise import chance
from game.render.scene import SPRITE
from game.view.recipes import RECIPES, Effect

EFFECT, BORN, SIZE, SEED, POSITION, VELOCITY = 0, 1, 2, 3, 4, 7
"""The columns of an array of bursts; the last two are three wide."""
BURST_COLUMNS = 10
MOST_SPRITES = 5000
FULL_SPRAY_PIXELS = 14.0
"""A burst that is smaller on screen gets fewer sprites."""

_SPRAYS = np.array(
    [tuple(spray) for effect in Effect for spray in RECIPES[effect]],
    [
        ("shape", int),
        ("sprites", int),
        ("seconds", float),
        ("radii", float, 2),
        ("colours", float, (2, 4)),
        *((name, float) for name in ("spread", "rise", "gravity", "carry", "streak", "delay", "loops")),
    ],
)
_FIRST_SPRAYS = np.cumsum([0, *(len(RECIPES[effect]) for effect in Effect)])
LONGEST_SECONDS = float((_SPRAYS["seconds"] + _SPRAYS["delay"]).max())


def make_bursts(
    effects: ArrayLike,
    born: ArrayLike,
    sizes: ArrayLike,
    seeds: ArrayLike,
    points: Floats,
    velocities: ArrayLike = 0,
) -> Floats:
    """`points` is (n, 3), and the rest broadcast. `born` is in seconds of game time."""
    bursts = np.empty((len(points), BURST_COLUMNS))
    bursts[:, EFFECT], bursts[:, BORN], bursts[:, SIZE], bursts[:, SEED] = effects, born, sizes, seeds
    bursts[:, POSITION:VELOCITY], bursts[:, VELOCITY:] = points, velocities
    return bursts


def sprites_of(bursts: Floats, seconds: float, lens: Lens) -> Array:
    sprites = np.empty(MOST_SPRITES, SPRITE)
    planes, depths = side_planes(lens.matrix), lens.matrix[3] / lens.pixels_per_metre
    return sprites[: _spray(bursts, _SPRAYS, _FIRST_SPRAYS, seconds, planes, depths, sprites)]


@kernel
def _spray(
    bursts: Floats,
    sprays: Array,
    firsts: Ints,
    seconds: float,
    planes: Floats,
    depths: Floats,
    sprites: Array,
) -> int:
    used = 0
    for burst in bursts:
        x, y, z, size = burst[POSITION], burst[POSITION + 1], burst[POSITION + 2], burst[SIZE]
        inside = math.inf
        for plane in planes:
            inside = min(inside, plane[0] * x + plane[1] * y + plane[2] * z + plane[3])
        if inside < -4 * size:
            continue
        pixels = size / max(depths[0] * x + depths[1] * y + depths[2] * z + depths[3], 1e-6)
        fullness, elapsed = min(pixels / FULL_SPRAY_PIXELS, 1.0) ** 2, seconds - burst[BORN]
        for which in range(firsts[int(burst[EFFECT])], firsts[int(burst[EFFECT]) + 1]):
            spray = sprays[which]
            count = max(int(spray["sprites"] * fullness), 1 if spray["sprites"] == 1 else 0)
            for index in range(count):
                dice, life = which * 64.0 + index, spray["seconds"]
                age = elapsed - spray["delay"] * index / count if life else 0.0
                if spray["loops"]:
                    cycles = elapsed / life - index / count
                    age, dice = cycles % 1 * life if cycles >= 0 else -1.0, dice + 4096 * math.floor(cycles)
                if age < 0 or age > life or used == len(sprites):
                    continue
                share, luck = age / life if life else 0.0, chance(burst[SEED], dice)
                angle = math.tau * (index / count + luck * 997 % 1 / count + chance(dice // 64, burst[SEED]))
                reach, rise = (
                    spray["spread"] * (0.5 + 0.5 * luck) * size,
                    spray["rise"] * (1.3 - 0.6 * luck) * size,
                )
                sprite = sprites[used]
                for axis in range(3):
                    velocity = burst[VELOCITY + axis]
                    if axis < 2:
                        outward = reach * math.cos(angle - axis * math.pi / 2)
                        offset, speed = (
                            outward * share * (2 - share),
                            outward * 2 * (1 - share) / max(life, 0.01),
                        )
                    else:
                        speed = rise - spray["gravity"] * size * age
                        offset = (rise + speed) / 2 * age
                    sprite["position"][axis] = (
                        burst[POSITION + axis] + offset + velocity * spray["carry"] * age
                    )
                    speed += velocity * (spray["carry"] if life else 1.0)
                    sprite["tail"][axis] = -speed * min(spray["streak"], elapsed)
                sprite["radius"] = size * (spray["radii"][0] * (1 - share) + spray["radii"][1] * share)
                for channel in range(4):
                    # It keeps its body for a while before it fades.
                    part = share * share if channel == 3 else share
                    sprite["colour"][channel] = (
                        spray["colours"][0, channel] * (1 - part) + spray["colours"][1, channel] * part
                    )
                sprite["shape"] = spray["shape"]
                used += 1
    return used
