"""Computes particles from their age alone. A burst is one particle effect at a place and a start time."""

import math
from collections.abc import Sequence
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import entry_kernel
from game.geometry.arrays import Array, Floats, Lines, Numbers, Rows, concatenate_records
from game.geometry.frustum import side_planes
from game.geometry.projection import Lens
from game.render.noise import hash_noise
from game.render.scene import SPRITE
from game.render.wind import WIND
from game.view.emitters import BEAM, EMITTERS, Emitter, ParticleEffect

EFFECT, BORN, SIZE, SEED, POSITION, VELOCITY, TINT = 0, 1, 2, 3, 4, 7, 10
"""The columns of an array of bursts; the last three are three wide."""
BURST_COLUMNS = 13
MAX_SPRITES = 5000
FULL_BURST_PIXELS = 14.0
"""A burst that is smaller on screen gets fewer sprites."""

_EMITTER_TABLE = np.array(
    [tuple(emitter) for effect in ParticleEffect for emitter in EMITTERS[effect]],
    [
        ("shape", int),
        ("sprites", int),
        ("seconds", float),
        ("radii", float, 2),
        ("colours", float, (2, 4)),
        *((name, float) for name in Emitter._field_defaults),
    ],
)
_FIRST_EMITTERS = np.cumsum([0, *(len(EMITTERS[effect]) for effect in ParticleEffect)])
_SECONDS = np.array(
    [max((it.seconds + it.delay for it in EMITTERS[each]), default=0) for each in ParticleEffect]
)
NO_BURSTS = np.empty((0, BURST_COLUMNS))


def make_bursts(
    effects: ArrayLike,
    born: ArrayLike,
    sizes: ArrayLike,
    seeds: ArrayLike,
    points: Floats,
    velocities: ArrayLike = 0,
    colours: ArrayLike = 255,
) -> Floats:
    """`points` is (n, 3), and the rest broadcast. `born` is in seconds of game time."""
    bursts = np.empty((len(points), BURST_COLUMNS))
    bursts[:, EFFECT], bursts[:, BORN], bursts[:, SIZE], bursts[:, SEED] = effects, born, sizes, seeds
    bursts[:, POSITION:VELOCITY], bursts[:, VELOCITY:TINT], bursts[:, TINT:] = points, velocities, colours
    return bursts


def end_of(bursts: Floats) -> float:
    """The time by which all of them are over. None may loop."""
    return float((bursts[:, BORN] + _SECONDS.take(bursts[:, EFFECT].astype(int))).max(initial=0))


def sprites_of(layers: Sequence[Sequence[Floats]], seconds: float, lens: Lens) -> Array:
    """Each layer is batches of bursts. If there is no room for all, the earlier layers go short."""
    planes, depths = side_planes(lens.matrix), lens.matrix[3] / lens.pixels_per_metre
    room, parts = np.empty(MAX_SPRITES, SPRITE), [np.empty(0, SPRITE)]
    for batches in reversed(layers):
        if len(bursts := np.concatenate([NO_BURSTS, *batches])):
            used = _emit(bursts, _EMITTER_TABLE, _FIRST_EMITTERS, seconds, planes, depths, room)
            parts.insert(0, room[:used])
            room = room[used:]
    return concatenate_records(*parts)


@entry_kernel
def _emit(
    bursts: Lines,
    emitters: Annotated[Array, _EMITTER_TABLE.dtype],
    firsts: Rows,
    seconds: float,
    planes: Lines,
    depths: Numbers,
    sprites: Annotated[Array, SPRITE],
) -> int:
    used = 0
    for burst in bursts:
        x, y, z, size = burst[POSITION], burst[POSITION + 1], burst[POSITION + 2], burst[SIZE]
        inside = math.inf
        for plane in planes:
            inside = min(inside, plane[0] * x + plane[1] * y + plane[2] * z + plane[3])
        first, end = firsts[int(burst[EFFECT])], firsts[int(burst[EFFECT]) + 1]
        length = abs(burst[VELOCITY]) + abs(burst[VELOCITY + 1]) + abs(burst[VELOCITY + 2])
        if first == end or inside < -6 * size - length * emitters[first]["span"]:
            continue
        pixels = size / max(depths[0] * x + depths[1] * y + depths[2] * z + depths[3], 1e-6)
        fullness, elapsed = min(pixels / FULL_BURST_PIXELS, 1.0) ** 2, seconds - burst[BORN]
        for which in range(first, end):
            emitter = emitters[which]
            count = max(int(emitter["sprites"] * fullness), 1 if emitter["sprites"] == 1 else 0)
            for index in range(count):
                seed, life = which * 64.0 + index, emitter["seconds"]
                age = elapsed - emitter["delay"] * index / count if life else 0.0
                if emitter["loops"]:
                    cycles = elapsed / life - index / count
                    age, seed = cycles % 1 * life if cycles >= 0 else -1.0, seed + 4096 * math.floor(cycles)
                if age < 0 or age > life or used == len(sprites):
                    continue
                share, roll = age / life if life else 0.0, hash_noise(burst[SEED], seed)
                angle = math.tau * (
                    index / count + roll * 997 % 1 / count + hash_noise(seed // 64, burst[SEED])
                )
                reach, rise = (
                    emitter["spread"] * (0.5 + 0.5 * roll) * size,
                    emitter["rise"] * (1.3 - 0.6 * roll) * size,
                )
                outwards = share * (2 - share)
                if emitter["orbit"]:
                    angle = math.tau * (index / count + emitter["orbit"] * elapsed)
                    reach, outwards = emitter["spread"] * size, 1.0
                beam = emitter["shape"] == BEAM
                behind = 0.0 if beam else emitter["span"] * (index + roll) / count
                sprite = sprites[used]
                for axis in range(3):
                    velocity = burst[VELOCITY + axis]
                    if axis < 2:
                        outward = reach * math.cos(angle - axis * math.pi / 2)
                        offset, speed = (
                            outward * outwards + WIND[axis] * emitter["wind"] * share * age / 2,
                            outward * 2 * (1 - share) / max(life, 0.01),
                        )
                    else:
                        speed = rise - emitter["gravity"] * size * age
                        offset = (rise + speed) / 2 * age
                    sprite["position"][axis] = (
                        burst[POSITION + axis] + offset + velocity * (emitter["carry"] * age - behind)
                    )
                    speed += velocity * (emitter["carry"] if life else 1.0)
                    sprite["tail"][axis] = (
                        -velocity * emitter["span"] if beam else -speed * min(emitter["streak"], elapsed)
                    )
                sprite["radius"] = size * (emitter["radii"][0] * (1 - share) + emitter["radii"][1] * share)
                for channel in range(4):
                    # It keeps its body for a while before it fades.
                    part = share * share if channel == 3 else share
                    tint = burst[TINT + channel] / 255 if emitter["tinted"] and channel < 3 else 1.0
                    sprite["colour"][channel] = tint * (
                        emitter["colours"][0, channel] * (1 - part) + emitter["colours"][1, channel] * part
                    )
                sprite["shape"] = emitter["shape"]
                used += 1
    return used
