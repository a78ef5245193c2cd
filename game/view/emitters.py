"""The look of each particle effect. Lengths are multiples of the size of whatever causes the effect."""

from enum import IntEnum, auto
from functools import partial
from typing import NamedTuple

from game.render.scene import SpriteShape

Rgba = tuple[int, int, int, int]
PUFF, GLOW, STAR = SpriteShape.PUFF, SpriteShape.GLOW, SpriteShape.STAR
FIREBALL, SOIL, LIGHT = SpriteShape.FIREBALL, SpriteShape.SOIL, SpriteShape.LIGHT
BEAM, BUBBLE, PLUS = SpriteShape.BEAM, SpriteShape.BUBBLE, SpriteShape.PLUS


class ParticleEffect(IntEnum):
    """The particle effects, each of which is a list in `EMITTERS`."""

    NOTHING = 0
    MUZZLE = auto()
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
    SLASH = auto()
    BEAM = auto()
    BEAM_HIT = auto()
    SKY_BEAM = auto()
    LAUNCH = auto()
    MISSILE = auto()
    FLAK = auto()
    FLAK_BURST = auto()
    SPIT = auto()
    ACID = auto()
    SPLASH = auto()
    SPINE = auto()
    PRICK = auto()
    BOMB = auto()
    BLEEDING = auto()
    SPURT = auto()
    BURST = auto()
    HATCH = auto()
    SPRAY = auto()
    SMOKE_PUFF = auto()
    STALK = auto()
    SHIELD_HIT = auto()
    HEAL = auto()
    CHARGE = auto()
    CAST = auto()
    PULSE = auto()
    SHOCKWAVE = auto()
    WARP = auto()
    WARP_TRAIL = auto()
    FANFARE = auto()
    STUNNED = auto()
    BURNING = auto()
    WEAKENED = auto()
    BOOSTED = auto()
    SHIELDED = auto()
    MENDING = auto()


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
    span: float = 0
    """The share of the burst's vector, back from its place, that a beam covers or sprites are strewn on."""
    orbit: float = 0
    """The turns a second at which they circle the place, at `spread`, rather than fly outwards."""
    tinted: bool = False
    """Whether the burst's own colour multiplies theirs."""


FLASH = (255, 200, 90, 255), (255, 120, 30, 90)
FLAME = (255, 236, 130, 255), (240, 80, 30, 200)
EMBER = (255, 210, 110, 255), (255, 90, 30, 160)
SOOT = (66, 60, 70, 205), (130, 124, 140, 0)
HAZE = (240, 234, 226, 190), (220, 214, 220, 0)
GRIT = (250, 250, 250, 115), (255, 255, 255, 0)
CRYSTAL = (120, 240, 255, 255), (190, 255, 255, 140)
FIRELIGHT = (255, 160, 60, 255), (160, 40, 10, 0)
SHOT_LIGHT = (255, 170, 80, 130), (255, 170, 80, 130)
BURNING_LIGHT = (235, 115, 35, 230), (190, 75, 20, 170)
ARC_LIGHT = (130, 210, 255, 200), (40, 90, 140, 0)
IRON = (60, 50, 56, 255), (60, 50, 56, 255)
FOAM = (250, 253, 255, 200), (225, 242, 255, 0)
# These are for tinted emitters.
ENERGY = (255, 255, 255, 255), (150, 190, 255, 60)
ENERGY_LIGHT = (255, 255, 255, 255), (80, 85, 160, 0)
BRIGHT = (255, 255, 255, 255), (255, 255, 255, 0)
STEADY = (255, 255, 255, 255), (255, 255, 255, 255)
FAINT = (255, 255, 255, 110), (255, 255, 255, 110)
FILM = (255, 255, 255, 80), (255, 255, 255, 80)
THREAD = (255, 255, 255, 50), (255, 255, 255, 50)
LIQUID = (255, 255, 255, 255), (170, 170, 150, 230)
MIST = (235, 235, 225, 170), (200, 200, 190, 0)

tinted = partial(Emitter, tinted=True)

EMITTERS = {
    ParticleEffect.NOTHING: [],
    ParticleEffect.MUZZLE: [
        Emitter(PUFF, 2, 0.5, (0.14, 0.4), HAZE, spread=0.15, rise=0.5, carry=1.2),
        Emitter(GLOW, 1, 0.13, (0.42, 0.3), FLASH, carry=3, streak=0.1),
        Emitter(STAR, 1, 0.1, (0.8, 0.6), FLASH),
        Emitter(LIGHT, 1, 0.18, (4.2, 3.5), FIRELIGHT),
    ],
    ParticleEffect.PLASMA_MUZZLE: [
        tinted(STAR, 1, 0.18, (0.8, 0.3), ENERGY),
        tinted(LIGHT, 1, 0.25, (4, 3), ENERGY_LIGHT),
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
        tinted(GLOW, 5, 0.1, (0.3, 0.08), ENERGY, spread=0.15, carry=-1, loops=True),
        tinted(GLOW, 1, 0, (0.45, 0.45), ENERGY, streak=0.015),
        tinted(LIGHT, 1, 0, (2.8, 2.8), ENERGY_LIGHT),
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
        tinted(GLOW, 1, 0.3, (0.9, 1.4), ENERGY),
        tinted(LIGHT, 1, 0.5, (5, 4), ENERGY_LIGHT),
        tinted(STAR, 7, 0.5, (0.32, 0.1), ENERGY, spread=1.3, rise=1.2),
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
    ParticleEffect.SLASH: [
        tinted(STAR, 1, 0.14, (0.75, 0.3), BRIGHT),
        tinted(GLOW, 3, 0.16, (0.08, 0.04), BRIGHT, spread=1.1, rise=1.5, streak=0.07),
    ],
    ParticleEffect.BEAM: [
        tinted(BEAM, 1, 0.4, (0.26, 0.08), BRIGHT, span=1),
        tinted(STAR, 5, 0.4, (0.26, 0.06), ENERGY, spread=0.3, rise=0.5, span=1),
        tinted(LIGHT, 2, 0.4, (2.4, 2), (FAINT[0], BRIGHT[1]), span=1),
    ],
    ParticleEffect.BEAM_HIT: [
        tinted(GLOW, 1, 0.32, (0.7, 0.4), ENERGY),
        tinted(GLOW, 4, 0.35, (0.07, 0.03), BRIGHT, spread=1.1, rise=3, gravity=12, streak=0.05),
    ],
    ParticleEffect.SKY_BEAM: [
        tinted(BEAM, 1, 0.9, (0.5, 0.05), BRIGHT, span=1),
        tinted(BUBBLE, 1, 0.5, (0.3, 1.6), BRIGHT),
        tinted(STAR, 14, 0.9, (0.2, 0.04), ENERGY, spread=0.5, rise=0.8, span=0.3),
        tinted(LIGHT, 1, 1, (5, 3), ENERGY_LIGHT),
    ],
    ParticleEffect.LAUNCH: [
        Emitter(PUFF, 3, 0.5, (0.16, 0.45), HAZE, spread=0.3, carry=-1.5),
        Emitter(GLOW, 1, 0.12, (0.4, 0.25), FLASH),
    ],
    ParticleEffect.MISSILE: [
        Emitter(PUFF, 12, 0.24, (0.07, 0.2), HAZE, spread=0.08, carry=-1, loops=True),
        Emitter(GLOW, 1, 0, (0.17, 0.17), FLASH, streak=0.025),
        Emitter(LIGHT, 1, 0, (1.8, 1.8), SHOT_LIGHT),
    ],
    ParticleEffect.FLAK: [Emitter(GLOW, 3, 0.05, (0.09, 0.07), FLASH, carry=-1, streak=0.008, loops=True)],
    ParticleEffect.FLAK_BURST: [
        Emitter(PUFF, 4, 0.9, (0.25, 0.5), SOOT, spread=0.7, rise=0.15, delay=0.12, wind=0.6),
        Emitter(STAR, 3, 0.1, (0.7, 0.4), FLASH, spread=0.9, delay=0.12),
        Emitter(GLOW, 4, 0.3, (0.05, 0.03), EMBER, spread=1.5, gravity=6, streak=0.05),
    ],
    ParticleEffect.SPIT: [tinted(FIREBALL, 3, 0.22, (0.14, 0.05), LIQUID, spread=0.3, carry=2.5, gravity=5)],
    ParticleEffect.ACID: [
        tinted(FIREBALL, 6, 0.16, (0.14, 0.04), LIQUID, spread=0.1, carry=-0.7, gravity=9, loops=True),
        tinted(FIREBALL, 1, 0, (0.17, 0.17), LIQUID, streak=0.012),
        tinted(LIGHT, 1, 0, (1.6, 1.6), FAINT),
    ],
    ParticleEffect.SPLASH: [
        tinted(PUFF, 3, 0.8, (0.25, 0.6), MIST, spread=0.6, rise=0.6),
        tinted(FIREBALL, 1, 0.2, (0.3, 0.6), BRIGHT),
        tinted(FIREBALL, 8, 0.5, (0.15, 0.05), LIQUID, spread=1.3, rise=3, gravity=14, streak=0.02),
        tinted(LIGHT, 1, 0.5, (3, 2.4), ENERGY_LIGHT),
    ],
    ParticleEffect.SPINE: [tinted(FIREBALL, 1, 0, (0.055, 0.055), STEADY, streak=0.025)],
    ParticleEffect.PRICK: [
        tinted(FIREBALL, 4, 0.25, (0.07, 0.03), LIQUID, spread=0.8, rise=2, gravity=14, streak=0.04)
    ],
    ParticleEffect.BOMB: [
        Emitter(PUFF, 5, 0.14, (0.08, 0.16), HAZE, carry=-1, loops=True),
        tinted(FIREBALL, 1, 0, (0.22, 0.22), STEADY, streak=0.012),
    ],
    ParticleEffect.BLEEDING: [
        tinted(FIREBALL, 3, 0.6, (0.1, 0.06), LIQUID, spread=0.9, rise=1.2, gravity=9, loops=True)
    ],
    ParticleEffect.SPURT: [tinted(FIREBALL, 4, 0.4, (0.13, 0.05), LIQUID, spread=1.1, rise=3, gravity=16)],
    ParticleEffect.BURST: [
        tinted(PUFF, 6, 1.1, (0.35, 0.9), MIST, spread=1, rise=0.5, wind=0.6),
        tinted(FIREBALL, 5, 0.25, (0.5, 0.25), LIQUID, spread=0.8, rise=1.5),
        tinted(FIREBALL, 12, 0.7, (0.17, 0.06), LIQUID, spread=2.2, rise=4.2, gravity=13, streak=0.02),
        Emitter(PUFF, 4, 0.75, (0.12, 0.08), IRON, spread=1.8, rise=4.5, gravity=13),
        tinted(LIGHT, 1, 0.6, (4, 3), ENERGY_LIGHT),
    ],
    ParticleEffect.HATCH: [
        tinted(PUFF, 6, 0.8, (0.3, 0.6), MIST, spread=1.1, rise=0.5),
        tinted(FIREBALL, 7, 0.55, (0.12, 0.05), LIQUID, spread=1.5, rise=3.5, gravity=13),
    ],
    ParticleEffect.SPRAY: [
        Emitter(PUFF, 6, 0.5, (0.2, 0.45), FOAM, spread=1.1, rise=0.9, gravity=3, carry=-0.9, loops=True)
    ],
    ParticleEffect.SMOKE_PUFF: [
        Emitter(PUFF, 1, 1.1, (0.3, 0.7), SOOT, rise=0.4, wind=1),
        Emitter(FIREBALL, 1, 0.2, (0.45, 0.2), FLAME),
    ],
    ParticleEffect.STALK: [tinted(BEAM, 1, 0, (0.02, 0.02), THREAD, span=1)],
    ParticleEffect.SHIELD_HIT: [tinted(BUBBLE, 1, 0.3, (1, 1.1), BRIGHT, carry=1)],
    ParticleEffect.HEAL: [tinted(PLUS, 2, 0.8, (0.17, 0.13), BRIGHT, spread=0.6, rise=1.1, delay=0.3)],
    ParticleEffect.CHARGE: [
        tinted(GLOW, 1, 0.2, (0.4, 0.55), STEADY, loops=True),
        tinted(BUBBLE, 2, 0.6, (1.3, 0.2), (BRIGHT[1], BRIGHT[0]), loops=True),
        tinted(LIGHT, 1, 0, (3, 3), FAINT),
    ],
    ParticleEffect.CAST: [
        tinted(STAR, 1, 0.25, (0.9, 0.3), BRIGHT),
        tinted(LIGHT, 1, 0.3, (4, 3), ENERGY_LIGHT),
    ],
    ParticleEffect.PULSE: [
        tinted(BUBBLE, 1, 0.35, (0.3, 1), BRIGHT),
        tinted(STAR, 12, 0.6, (0.16, 0.05), BRIGHT, spread=1.1, rise=0.4),
        tinted(LIGHT, 1, 0.6, (2, 2.4), ENERGY_LIGHT),
    ],
    ParticleEffect.SHOCKWAVE: [
        Emitter(SOIL, 22, 0.7, (0.08, 0.2), GRIT, spread=1.3, rise=0.1),
        tinted(GLOW, 14, 0.45, (0.03, 0.015), BRIGHT, spread=1.3, rise=1, gravity=4, streak=0.06),
        tinted(LIGHT, 1, 0.4, (1.6, 2), ENERGY_LIGHT),
    ],
    ParticleEffect.WARP: [
        tinted(BUBBLE, 1, 0.35, (1.5, 0.3), BRIGHT),
        tinted(GLOW, 8, 0.55, (0.09, 0.04), BRIGHT, spread=0.9, rise=3, streak=0.15),
        tinted(LIGHT, 1, 0.5, (5, 3), ENERGY_LIGHT),
    ],
    ParticleEffect.WARP_TRAIL: [
        tinted(BEAM, 1, 0.25, (0.25, 0.05), (FAINT[0], BRIGHT[1]), span=1),
        tinted(STAR, 9, 0.5, (0.3, 0.08), BRIGHT, spread=0.3, rise=0.6, span=1),
    ],
    ParticleEffect.FANFARE: [
        tinted(STAR, 8, 1.1, (0.4, 0.15), BRIGHT, spread=0.8, rise=1.6, delay=0.3, orbit=0.8),
        tinted(LIGHT, 1, 1, (4, 3), ENERGY_LIGHT),
    ],
    ParticleEffect.STUNNED: [tinted(STAR, 3, 0, (0.3, 0.3), STEADY, spread=0.6, orbit=1)],
    ParticleEffect.BURNING: [
        tinted(FIREBALL, 4, 0.6, (0.24, 0.05), LIQUID, spread=0.6, rise=1.2, loops=True),
        tinted(LIGHT, 1, 0, (2.4, 2.4), FAINT),
    ],
    ParticleEffect.WEAKENED: [
        tinted(GLOW, 3, 0.9, (0.12, 0.08), BRIGHT, spread=1, rise=-0.8, streak=0.12, loops=True)
    ],
    ParticleEffect.BOOSTED: [
        tinted(GLOW, 3, 0.55, (0.09, 0.05), BRIGHT, spread=0.9, rise=1.7, streak=0.16, loops=True)
    ],
    ParticleEffect.SHIELDED: [tinted(BUBBLE, 1, 0, (1, 1), FILM)],
    ParticleEffect.MENDING: [tinted(PLUS, 1, 1.1, (0.16, 0.12), BRIGHT, spread=0.7, rise=0.8, loops=True)],
}
