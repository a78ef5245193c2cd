"""Shots, hits and explosions, each built of layers. Every call gives another variation."""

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
)


def varied(value, share=0.1):
    return value * between(1 - share, 1 + share)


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


def driven(signal, drive):
    """Saturation, which binds the layers and lets small speakers suggest the bass."""
    return band(np.tanh(drive * signal), 30, 9000)


def outdoors(signal, seconds, wet):
    """A slap from far ground, and a dull tail."""
    slap = (varied(0.16, 0.25), 0.14 * band(signal, 100, 1400))
    return in_space(mix(signal, slap), seconds, wet, 0.03)


def bullet():
    def shot():
        return mix(burst(0.025, 2000, 8000), burst(0.09, 400, 2200), 0.9 * thump(0.08, 380, 130))

    rounds = mix(shot(), (varied(0.075), 0.8 * shot()), (0.12, 0.1 * metal(0.1, varied(2600))))
    return outdoors(driven(rounds, 1.2), 0.45, 0.18)


def shell():
    shot = mix(burst(0.04, 1200, 7000), 1.1 * burst(0.3, 140, 1300), 1.2 * thump(0.35, 190, 58))
    breech = varied(0.36), 0.07 * metal(0.2, varied(720))
    return outdoors(mix(driven(shot, 1.6), 0.25 * rumble(0.8, 50, 350), breech), 0.9, 0.25)


def autocannon():
    shot = mix(
        burst(0.03, 1800, 8000), burst(0.18, 250, 2000), thump(0.2, 260, 85), 0.4 * metal(0.25, varied(430))
    )
    return outdoors(mix(driven(shot, 1.6), (varied(0.22), 0.1 * metal(0.12, varied(1300)))), 0.7, 0.25)


def mortar():
    tube = resonator(0.3, [(varied(155) * order, 0.6 / order, 0.06) for order in (1, 3, 5)])
    shot = mix(0.4 * burst(0.03, 800, 4000), burst(0.45, 70, 600), 1.4 * thump(0.55, 130, 44), tube)
    hertz = varied(1500)
    leaving = 0.1, 0.03 * eased(glide(0.7, hertz, 0.85 * hertz, 0.6 * hertz), 0.15, 0.5)
    return outdoors(mix(driven(shot, 1.4), 0.3 * rumble(1.2, 40, 260), leaving), 1.2, 0.3)


def plasma():
    hertz = varied(1900, 0.15)
    beams = [
        0.5 * struck(glide(0.42, each, each / 4, each / 9, each / 13, harmonics=(1, 0.5, 0.35, 0.15)))
        for each in (hertz, 0.76 * hertz, 0.51 * hertz)
    ]
    sizzle = 0.3 * struck(noise(0.4, 2500, 7000) * (1 + drift(0.4, 120)))
    return outdoors(driven(mix(*beams, sizzle, 1.1 * thump(0.35, 150, 52)), 1.2), 0.8, 0.25)


def hit():
    layers = burst(0.16, 250, 2600), 0.7 * thump(0.14, 200, 80), 0.8 * metal(0.3, varied(520, 0.25))
    return outdoors(driven(mix(*layers), 1.2), 0.5, 0.18)


def bullet_hit():
    hertz = varied(3000, 0.25)
    ricochet = 0.02, between(0, 0.16) * struck(glide(0.22, hertz, 0.6 * hertz), 0.01)
    return mix(metal(0.1, varied(1500, 0.3)), 0.5 * burst(0.05, 600, 3500), ricochet)


def mortar_hit():
    blast = mix(0.7 * burst(0.05, 900, 6000), burst(0.5, 90, 900), thump(0.4, 120, 46))
    return outdoors(mix(driven(blast, 1.6), 0.2 * debris(0.7, 22)), 0.9, 0.25)


def plasma_hit():
    sparks = struck(noise(0.4, 1500, 6000) * drift(0.4, 160) ** 2)
    return outdoors(driven(mix(sparks, thump(0.22, 520, 90), 0.5 * burst(0.15, 200, 1500)), 1.2), 0.5, 0.2)


def blast(seconds, hertz):
    fire = mix(burst(0.07, 900, 7000), burst(seconds / 3, 200, 1800), rumble(seconds, 45, 5 * hertz))
    return driven(mix(fire, 1.2 * thump(seconds / 2, 1.6 * hertz, hertz / 2)), 1.5)


def scrap(seconds, count):
    return mix(
        *((between(0.15, seconds), between(0.3, 1) * metal(0.3, between(300, 1100))) for _ in range(count))
    )


def explosion():
    return outdoors(mix(blast(1.1, 105), 0.2 * debris(0.9, 18), 0.13 * scrap(0.8, 3)), 1.1, 0.28)


def big_explosion():
    later = [(varied(at, 0.3), level * blast(1.2, 95)) for at, level in ((0.28, 0.6), (0.7, 0.35))]
    collapse = 0.25 * rumble(2.6, 70, 700) * curve(2.6, 0, 1, 3, 4)
    return outdoors(
        mix(blast(2.4, 78), *later, collapse, 0.22 * debris(2, 45), 0.13 * scrap(1.8, 6)), 1.6, 0.3
    )
