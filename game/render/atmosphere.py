"""Hands a biome and a daylight to the shaders."""

from functools import lru_cache

from game.render.biomes import Biome, Rgb
from game.render.daylight import Daylight, towards_sun
from game.render.gl.programs import Uniforms


def light_uniforms(daylight: Daylight) -> Uniforms:
    """Those of shaders/light.glsl, which is all that a model needs."""
    return {"to_sun": daylight.to_sun, "sunlight": daylight.sunlight, "skylight": daylight.skylight}


@lru_cache(1)
def atmosphere_uniforms(biome: Biome, daylight: Daylight) -> Uniforms:
    def in_air(colour: Rgb) -> list[float]:
        return [each * tint / 128 for each, tint in zip(colour, biome.air, strict=True)]

    def unit(colour: Rgb) -> list[float]:
        return [each / 255 for each in colour]

    weather = biome.weather
    return {
        **light_uniforms(daylight),
        "pallor": daylight.pallor,
        "fill_light": daylight.fill,
        "lamp_strength": daylight.lamps,
        "zenith": in_air(daylight.zenith),
        "horizon": in_air(daylight.horizon),
        "backdrop": in_air(daylight.backdrop),
        "halo": daylight.halo,
        "to_disc": towards_sun(daylight.disc_elevation),
        "stars": daylight.stars,
        "bloom_threshold": daylight.bloom_threshold,
        "cloud_cover": biome.clouds,
        "shallows": unit(biome.ground.shallows),
        "deeps": unit(biome.ground.deeps),
        "sand": unit(biome.ground.surfaces[2]),
        "drifts": biome.ground.drifts,
        "dark_rock": unit(biome.scenery.columns[0]),
        "pale_rock": unit(biome.scenery.columns[1]),
        "water_glow": biome.water_glow,
        "veins": unit(biome.veins),
        "planet": biome.planet,
        "dust": unit(biome.dust),
        "ruts": unit(biome.ruts),
        "speck_colour": unit(weather.colour),
        "speck_form": (weather.radius, weather.drift, weather.fall, weather.glow),
    }
