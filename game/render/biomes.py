"""The look of each biome: its ground, rock, plants, water and air. Colours run from 0 to 255."""

from dataclasses import dataclass
from typing import Any, NamedTuple

Rgb = tuple[float, float, float]


def rgb(code: int) -> Rgb:
    return float(code >> 16), float(code >> 8 & 255), float(code & 255)


class GroundPaints(NamedTuple):
    """What the terrain is painted with."""

    heights: tuple[Rgb, Rgb, Rgb, Rgb, Rgb, Rgb]
    """For unpainted land, from the hollows to the peaks."""
    patches: tuple[Rgb, Rgb]
    """Two kinds of rare patch on it."""
    surfaces: tuple[Rgb, Rgb, Rgb, Rgb]
    """Grass, dirt, sand and road, in the order of `Surface`. Sand also lines the shores."""
    cliff: Rgb
    scree: Rgb
    shallows: Rgb
    deeps: Rgb
    drifts: float
    """How strongly the wind has ridged the land."""


class SceneryPaints(NamedTuple):
    """The colours of crags and clutter. Each crag's lies between a pair."""

    rocks: tuple[Rgb, Rgb]
    columns: tuple[Rgb, Rgb]
    flowers: tuple[Rgb, Rgb]
    leaf: Rgb
    growth: float
    """The share of the lushest cells that have a tuft or a pebble."""
    pebbles: float
    """The share of those that are pebbles."""


class Weather(NamedTuple):
    """The specks that drift through the air."""

    colour: Rgb
    specks: int
    radius: float
    drift: float
    """Metres a second downwind."""
    fall: float
    """Metres a second downwards."""
    glow: float
    """How far they give their own light, from 0 to 1."""


@dataclass(frozen=True, eq=False)
class Biome:
    ground: GroundPaints
    scenery: SceneryPaints
    weather: Weather
    dust: Rgb
    """What vehicles throw up."""
    ruts: Rgb
    """What tracks multiply the ground by, where 255 leaves it alone."""
    air: Rgb
    """What the sky is multiplied by, where 128 leaves it alone."""
    clouds: float
    """The share of the sky that they cover."""
    crag_top: Rgb | None = None
    """What lies on the crags, if anything."""
    water_glow: float = 0.0
    """How far water gives its own light, from 0 to 1."""
    veins: Rgb = (0.0, 0.0, 0.0)
    """The light of cracks in the ground."""
    planet: float = 0.0
    """The radius in the sky, in radians, of a ringed planet."""


def _paints(*codes: int) -> tuple[Any, ...]:
    return tuple(map(rgb, codes))


BIOMES = {
    "grassland": Biome(
        GroundPaints(
            heights=_paints(0x3A9880, 0x62B470, 0x9CC862, 0xD4C66C, 0xCE968A, 0xEAE4EE),
            patches=(rgb(0xE882BE), rgb(0xD4C66C)),
            surfaces=_paints(0x68BE5C, 0xBA865C, 0xEED498, 0x9E98A0),
            cliff=rgb(0xBA7A68),
            scree=rgb(0x806C7A),
            shallows=rgb(0x48CECC),
            deeps=rgb(0x1A68B0),
            drifts=0.0,
        ),
        SceneryPaints(
            rocks=(rgb(0x8A7892), rgb(0xBAA6B2)),
            columns=(rgb(0xB87062), rgb(0xE4A67C)),
            flowers=(rgb(0xFF8096), rgb(0xFFF0BE)),
            leaf=rgb(0x1E8070),
            growth=0.2,
            pebbles=0.12,
        ),
        Weather(rgb(0xF4FFA0), specks=500, radius=0.04, drift=0.6, fall=-0.1, glow=1.0),
        dust=rgb(0xE8D4AA),
        ruts=rgb(0xC8B4A8),
        air=rgb(0x808080),
        clouds=0.42,
    ),
    "desert": Biome(
        GroundPaints(
            heights=_paints(0xD89C62, 0xE6B472, 0xEEC686, 0xE6AE72, 0xCE8258, 0xE8C8A4),
            patches=(rgb(0xC8744E), rgb(0xF6E2B4)),
            surfaces=_paints(0xB0B060, 0xC07C50, 0xF6DEA8, 0x9A8478),
            cliff=rgb(0xB0583C),
            scree=rgb(0x8E5644),
            shallows=rgb(0x46D8C0),
            deeps=rgb(0x1480A4),
            drifts=1.0,
        ),
        SceneryPaints(
            rocks=(rgb(0x96604E), rgb(0xC8906A)),
            columns=(rgb(0xAE4E38), rgb(0xE8945A)),
            flowers=(rgb(0xA07844), rgb(0x8C9450)),
            leaf=rgb(0x6C7838),
            growth=0.1,
            pebbles=0.5,
        ),
        Weather(rgb(0xFAE2B0), specks=1500, radius=0.02, drift=7.0, fall=0.2, glow=0.0),
        dust=rgb(0xFAE0B0),
        ruts=rgb(0xD4BCB0),
        air=rgb(0x8A8278),
        clouds=0.2,
    ),
    "snow": Biome(
        GroundPaints(
            heights=_paints(0xC0D6E8, 0xD8E6F0, 0xE6F0F4, 0xECF2F4, 0xECF0F8, 0xF4F6FC),
            patches=(rgb(0x96CCE8), rgb(0xAAB8CC)),
            surfaces=_paints(0xA4C0C4, 0x968E98, 0xB8DCEC, 0x6C7284),
            cliff=rgb(0x66728E),
            scree=rgb(0x7882A0),
            shallows=rgb(0x4CA4C8),
            deeps=rgb(0x143C6E),
            drifts=0.6,
        ),
        SceneryPaints(
            rocks=(rgb(0x566080), rgb(0x8490AA)),
            columns=(rgb(0x525E80), rgb(0x8CA0BE)),
            flowers=(rgb(0x8C745C), rgb(0xF4F8FF)),
            leaf=rgb(0x486468),
            growth=0.05,
            pebbles=0.45,
        ),
        Weather(rgb(0xFFFFFF), specks=4000, radius=0.04, drift=1.2, fall=1.3, glow=0.25),
        dust=rgb(0xFAFCFF),
        ruts=rgb(0xACBAD4),
        air=rgb(0x808488),
        clouds=0.44,
        crag_top=rgb(0xECF2FC),
    ),
    "alien": Biome(
        GroundPaints(
            heights=_paints(0x5458A8, 0x786CBC, 0x9C7CC4, 0xC890BC, 0xE8A49C, 0xF4DCD0),
            patches=(rgb(0x38D8C0), rgb(0xE8809C)),
            surfaces=_paints(0x40A0AC, 0x6C6490, 0xD8B8C8, 0x9C9CB8),
            cliff=rgb(0x3C3860),
            scree=rgb(0x383054),
            shallows=rgb(0x78F0A0),
            deeps=rgb(0x0C9488),
            drifts=0.0,
        ),
        SceneryPaints(
            rocks=(rgb(0x383460), rgb(0x605890)),
            columns=(rgb(0x30385C), rgb(0x586C98)),
            flowers=(rgb(0x60FFD8), rgb(0xFFB060)),
            leaf=rgb(0xF090D8),
            growth=0.22,
            pebbles=0.1,
        ),
        Weather(rgb(0x90FFDC), specks=1200, radius=0.05, drift=0.4, fall=-0.35, glow=1.0),
        dust=rgb(0xD8B8E4),
        ruts=rgb(0xB4ACC8),
        air=rgb(0x88788E),
        clouds=0.34,
        crag_top=rgb(0x48B4AC),
        water_glow=0.85,
        veins=rgb(0x30E8C0),
        planet=0.046,
    ),
}
"""By a level's `biome`."""
