"""The noises that effects are layered from. Every call gives another variation."""

import numpy as np

from synthesis.signals import (
    band,
    between,
    curve,
    drift,
    eased,
    glide,
    in_space,
    mix,
    noise,
    resonator,
    struck,
    varied,
)


def burst(seconds, low, high):
    return struck(noise(varied(seconds), varied(low), varied(high)), 0.0004)


def thump(seconds, start, end):
    start, end = varied(start), varied(end)
    return struck(glide(seconds, start, 1.3 * end, end, end, harmonics=(1, 0.3, 0.1)))


def metal(seconds, hertz):
    """A plate, whose modes are in no tune."""
    ratios = np.array([1, 1.58, 2.31, 2.94, 3.87, 5.12]) * between(0.95, 1.05, 6)
    ring = resonator(seconds, [(hertz * each, 0.6 / each, seconds / 5 / each**0.5) for each in ratios])
    return mix(ring, 0.4 * burst(0.015, 1500, 7000))


def rumble(seconds, low, high):
    return struck(noise(seconds, low, varied(high)) * (1 + 0.6 * drift(seconds, 17)), 0.02)


def debris(seconds, count):
    starts = 0.1 + seconds * between(0, 1, count) ** 1.6
    pitches = between(500, 2600, count)
    return mix(
        *(
            (at, np.exp(-2.5 * at / seconds) * burst(0.04, it, 2 * it))
            for at, it in zip(starts, pitches, strict=True)
        )
    )


def scrap(seconds, count):
    return mix(
        *((between(0.15, seconds), between(0.3, 1) * metal(0.3, between(300, 1100))) for _ in range(count))
    )


def blast(seconds, hertz):
    fire = mix(burst(0.07, 900, 7000), burst(seconds / 3, 200, 1800), rumble(seconds, 45, 5 * hertz))
    return driven(mix(fire, 1.2 * thump(seconds / 2, 1.6 * hertz, hertz / 2)), 1.5)


def whoosh(seconds, low, high):
    """Noise that passes from one band to another."""
    start, end = (noise(seconds, varied(each), 2.2 * each) for each in (low, high))
    return eased(start * curve(seconds, 1, 1, 0) + end * curve(seconds, 0, 0.7, 1), seconds / 4, seconds / 2)


def bubbles(seconds, count, low, high):
    """Each rises in pitch as it reaches the surface."""
    starts, pitches = seconds * between(0, 1, count) ** 1.5, between(low, high, count)
    return mix(
        *(
            (at, (1 - 0.7 * at / seconds) * between(0.4, 1) * struck(glide(0.06, it, 1.9 * it), 0.003))
            for at, it in zip(starts, pitches, strict=True)
        )
    )


def squelch(seconds, hertz):
    wet = struck(noise(seconds, hertz, 7 * hertz) * (0.3 + drift(seconds, 70) ** 2), 0.004)
    return mix(wet, 0.6 * bubbles(seconds, round(22 * seconds) + 1, hertz, 3 * hertz))


def driven(signal, drive):
    """Saturation, which binds the layers and lets small speakers suggest the bass."""
    return band(np.tanh(drive * signal), 30, 9000)


def outdoors(signal, seconds, wet):
    """A slap from far ground, and a dull tail."""
    slap = (varied(0.16, 0.25), 0.14 * band(signal, 100, 1400))
    return in_space(mix(signal, slap), seconds, wet, 0.03)
