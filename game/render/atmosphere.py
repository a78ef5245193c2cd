"""Hands a biome and a daylight to the shaders, with the noise from which they make clouds and ripples."""

from functools import cache, lru_cache

import numpy as np

from game.geometry.arrays import Array
from game.render.biomes import Biome, Rgb
from game.render.daylight import Daylight, towards_sun
from game.render.gl.objects import Texture, gl
from game.render.gl.programs import Uniforms

NOISE_TEXELS = 256
NOISE_WAVES = (3.0, 5.0, 9.0, 9.0)
"""For each channel, about how many of its largest features fit across the texture."""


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


def noise_texture() -> Texture:
    texture = Texture(_tiling_noise(), mipmaps=True)
    gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_LINEAR)
    for setting in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T):
        gl.glTexParameteri(gl.GL_TEXTURE_2D, setting, gl.GL_REPEAT)
    return texture


@cache
def _tiling_noise() -> Array:
    """Four channels of white noise with its high frequencies damped. Their mean is a half."""
    white = np.random.default_rng(1).standard_normal((4, NOISE_TEXELS, NOISE_TEXELS))
    waves = np.hypot(np.fft.fftfreq(NOISE_TEXELS)[:, None], np.fft.rfftfreq(NOISE_TEXELS)) * NOISE_TEXELS
    relative = waves / np.reshape(NOISE_WAVES, (4, 1, 1))
    noise = np.fft.irfft2(np.fft.rfft2(white) * relative / (1 + relative**3.4))
    noise *= 42 / noise.std(axis=(1, 2), keepdims=True)
    return np.asarray((127.5 + noise).clip(0, 255).astype(np.uint8).transpose(1, 2, 0))
