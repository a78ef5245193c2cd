"""The look of each particle effect. Lengths are multiples of the size of whatever causes the effect."""

from enum import IntEnum, auto
from typing import NamedTuple

from game.render.scene import SpriteShape

Rgba = tuple[int, int, int, int]
PUFF, GLOW, STAR = SpriteShape.PUFF, SpriteShape.GLOW, SpriteShape.STAR
FIREBALL, SOIL, LIGHT = SpriteShape.FIREBALL, SpriteShape.SOIL, SpriteShape.LIGHT


class ParticleEffect(IntEnum):
    """The particle effects, each of which is a list in `EMITTERS`."""

    MUZZLE = 0
    PLASMA_MUZZLE = auto()
    BULLET = auto()
    SHELL = auto()
    MORTAR = auto()
    PLASMA = auto()
    SPARKS = auto()
    BLAST = auto()
    PLASMA_BLAST = auto()
    EXPLOSION = auto()
    SMOKE = auto()
    FIRE = auto()
    DUST = auto()
    DUST_RING = auto()
    SPARKLE = auto()
    WELDING = auto()


class Emitter(NamedTuple):
    """One group of like particles in an effect."""

    shape: SpriteShape
    sprites: int
    seconds: float
    """Each sprite's life. With 0, it just rides along."""
    radii: tuple[float, float]
    """At birth and at death, as are the colours."""
    colours: tuple[Rgba, Rgba]
    spread: float = 0
    """How far outwards the sprites fly."""
    rise: float = 0
    """Upwards, each second."""
    gravity: float = 0
    carry: float = 0
    """The share of the source's velocity that they keep; -1 leaves them behind a moving source."""
    streak: float = 0
    """The seconds of its flight that each is smeared over."""
    delay: float = 0
    """The last one is born this much later than the first."""
    loops: bool = False
    wind: float = 0
    """The metres a second at which the wind has them moving by the time that they die."""


FLASH = (255, 200, 90, 255), (255, 120, 30, 90)
FLAME = (255, 236, 130, 255), (240, 80, 30, 200)
EMBER = (255, 210, 110, 255), (255, 90, 30, 160)
SOOT = (66, 60, 70, 205), (130, 124, 140, 0)
HAZE = (240, 234, 226, 190), (220, 214, 220, 0)
GRIT = (250, 250, 250, 115), (255, 255, 255, 0)
VIOLET = (200, 90, 255, 255), (110, 90, 255, 60)
CRYSTAL = (120, 240, 255, 255), (190, 255, 255, 140)
FIRELIGHT = (255, 160, 60, 255), (160, 40, 10, 0)
SHOT_LIGHT = (255, 170, 80, 130), (255, 170, 80, 130)
BURNING_LIGHT = (235, 115, 35, 230), (190, 75, 20, 170)
VIOLET_LIGHT = (200, 90, 255, 255), (60, 30, 160, 0)
ARC_LIGHT = (130, 210, 255, 200), (40, 90, 140, 0)
IRON = (60, 50, 56, 255), (60, 50, 56, 255)

EMITTERS = {
    ParticleEffect.MUZZLE: [
        Emitter(PUFF, 2, 0.5, (0.14, 0.4), HAZE, spread=0.15, rise=0.5, carry=1.2),
        Emitter(GLOW, 1, 0.13, (0.42, 0.3), FLASH, carry=3, streak=0.1),
        Emitter(STAR, 1, 0.1, (0.8, 0.6), FLASH),
        Emitter(LIGHT, 1, 0.18, (4.2, 3.5), FIRELIGHT),
    ],
    ParticleEffect.PLASMA_MUZZLE: [
        Emitter(STAR, 1, 0.18, (0.8, 0.3), VIOLET),
        Emitter(LIGHT, 1, 0.25, (4, 3), VIOLET_LIGHT),
    ],
    ParticleEffect.BULLET: [Emitter(GLOW, 1, 0, (0.07, 0.07), FLASH, streak=0.025)],
    ParticleEffect.SHELL: [
        Emitter(GLOW, 1, 0, (0.15, 0.15), FLASH, streak=0.035),
        Emitter(LIGHT, 1, 0, (1.6, 1.6), SHOT_LIGHT),
    ],
    ParticleEffect.MORTAR: [
        Emitter(PUFF, 12, 0.22, (0.13, 0.3), HAZE, spread=0.06, carry=-1, loops=True),
        Emitter(GLOW, 1, 0, (0.26, 0.26), FLASH, streak=0.02),
        Emitter(LIGHT, 1, 0, (2.4, 2.4), SHOT_LIGHT),
    ],
    ParticleEffect.PLASMA: [
        Emitter(GLOW, 5, 0.1, (0.3, 0.08), VIOLET, spread=0.15, carry=-1, loops=True),
        Emitter(GLOW, 1, 0, (0.45, 0.45), VIOLET, streak=0.015),
        Emitter(LIGHT, 1, 0, (2.8, 2.8), VIOLET_LIGHT),
    ],
    ParticleEffect.SPARKS: [
        Emitter(STAR, 1, 0.12, (0.6, 0.3), FLASH),
        Emitter(LIGHT, 1, 0.14, (2.4, 2), FIRELIGHT),
        Emitter(GLOW, 3, 0.25, (0.06, 0.03), EMBER, spread=0.8, rise=2.5, gravity=14, streak=0.05),
    ],
    ParticleEffect.BLAST: [
        Emitter(PUFF, 4, 0.8, (0.2, 0.5), SOOT, spread=0.5, rise=0.9, delay=0.1),
        Emitter(FIREBALL, 5, 0.3, (0.42, 0.14), FLAME, spread=0.6, rise=1.2, delay=0.06),
        Emitter(GLOW, 1, 0.16, (0.8, 1.2), FLASH),
        Emitter(LIGHT, 1, 0.45, (4, 3.2), FIRELIGHT),
        Emitter(GLOW, 5, 0.45, (0.06, 0.03), EMBER, spread=1.4, rise=3.5, gravity=14, streak=0.05),
    ],
    ParticleEffect.PLASMA_BLAST: [
        Emitter(GLOW, 1, 0.3, (0.9, 1.4), VIOLET),
        Emitter(LIGHT, 1, 0.5, (5, 4), VIOLET_LIGHT),
        Emitter(STAR, 7, 0.5, (0.32, 0.1), VIOLET, spread=1.3, rise=1.2),
    ],
    ParticleEffect.EXPLOSION: [
        Emitter(SOIL, 9, 0.8, (0.25, 0.6), GRIT, spread=2.2),
        Emitter(PUFF, 8, 1.7, (0.4, 1.1), SOOT, spread=0.9, rise=1.4, delay=0.45, wind=1),
        Emitter(FIREBALL, 9, 0.55, (0.7, 0.2), FLAME, spread=0.9, rise=1.8, delay=0.22),
        Emitter(GLOW, 1, 0.24, (1.5, 2.3), FLASH),
        Emitter(LIGHT, 1, 1.2, (8, 5), FIRELIGHT),
        Emitter(PUFF, 6, 0.85, (0.1, 0.07), IRON, spread=2.2, rise=5.5, gravity=14),
        Emitter(GLOW, 9, 0.75, (0.08, 0.03), EMBER, spread=2.8, rise=5, gravity=13, streak=0.06),
    ],
    ParticleEffect.SMOKE: [
        Emitter(PUFF, 8, 2.3, (0.22, 0.85), SOOT, spread=0.45, rise=1.5, carry=-0.3, loops=True, wind=1.3)
    ],
    ParticleEffect.FIRE: [
        Emitter(FIREBALL, 5, 0.55, (0.32, 0.07), FLAME, spread=0.3, rise=1.4, loops=True),
        Emitter(LIGHT, 1, 0.17, (3.3, 3), BURNING_LIGHT, loops=True),
    ],
    ParticleEffect.DUST: [
        Emitter(SOIL, 5, 0.8, (0.28, 0.85), GRIT, spread=0.6, rise=0.6, carry=-0.85, loops=True)
    ],
    ParticleEffect.DUST_RING: [Emitter(SOIL, 14, 0.9, (0.14, 0.32), GRIT, spread=1.7, rise=0.1)],
    ParticleEffect.SPARKLE: [Emitter(STAR, 4, 0.55, (0.4, 0.12), CRYSTAL, spread=0.8, rise=1.6, delay=0.4)],
    ParticleEffect.WELDING: [
        Emitter(STAR, 3, 0.14, (0.6, 0.3), CRYSTAL, delay=0.4),
        Emitter(LIGHT, 3, 0.14, (3, 2.4), ARC_LIGHT, delay=0.4),
        Emitter(GLOW, 8, 0.45, (0.06, 0.03), EMBER, spread=1, rise=2.5, gravity=12, streak=0.05, delay=0.4),
    ],
}
