"""The tiling noise from which shaders make clouds and ripples."""

from functools import cache

import numpy as np

from game.geometry.arrays import Array
from game.render.gl.objects import Texture, gl

NOISE_TEXELS = 256
NOISE_WAVES = (3.0, 5.0, 9.0, 9.0)
"""For each channel, about how many of its largest features fit across the texture."""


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
