"""Blows, beams, rockets and what creatures spit, as they leave and as they land."""

from synthesis.signals import between, curve, drift, eased, glide, mix, noise, struck
from synthesis.weapons import blast, burst, debris, driven, metal, outdoors, rumble, thump, varied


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


def melee():
    snaps = ((0.07 + 0.028 * index, 0.8 * burst(0.02, 1200, 5000)) for index in range(2))
    return outdoors(mix(0.5 * whoosh(0.12, 1500, 600), *snaps), 0.25, 0.1)


def melee_hit():
    return outdoors(mix(thump(0.1, 260, 110), 0.8 * burst(0.08, 500, 3200), 0.4 * debris(0.1, 5)), 0.3, 0.1)


def beam():
    hertz = varied(220, 0.06)
    hum = sum(
        glide(0.45, 1.5 * it, it, it, it, 0.9 * it, harmonics=(1, 0.7, 0.6, 0.3, 0.3, 0.2))
        for it in (hertz, 1.02 * hertz)
    )
    zap = 0.5 * struck(glide(0.12, varied(3400), 900))
    return outdoors(mix(eased(0.3 * hum + 0.14 * noise(0.45, 3000, 8000), 0.01, 0.25), zap), 0.6, 0.2)


def beam_hit():
    return eased(noise(0.3, 2200, 7000) * (0.25 + drift(0.3, 180) ** 2), 0.01, 0.2)


def missile():
    launch = mix(0.7 * burst(0.06, 500, 4000), 0.7 * thump(0.14, 220, 90))
    return outdoors(mix(launch, 0.7 * whoosh(0.6, 1900, 600) * (1 + 0.4 * drift(0.6, 90))), 0.7, 0.2)


def missile_hit():
    return outdoors(mix(blast(0.5, 150), 0.12 * debris(0.4, 10)), 0.7, 0.25)


def flak():
    def shot():
        return mix(0.7 * burst(0.025, 1200, 5000), burst(0.1, 200, 1200), 1.1 * thump(0.12, 270, 105))

    return outdoors(driven(mix(shot(), (varied(0.11), 0.85 * shot())), 1.5), 0.6, 0.22)


def flak_hit():
    return outdoors(mix(burst(0.03, 900, 4500), burst(0.2, 130, 800), 0.12 * debris(0.2, 8)), 0.9, 0.4)


def acid():
    spit = struck(glide(0.14, varied(240), varied(800), harmonics=(1, 0.4)), 0.01)
    return outdoors(
        mix(0.8 * spit, 0.6 * squelch(0.16, 500), (0.04, 0.3 * whoosh(0.22, 3000, 1500))), 0.3, 0.1
    )


def acid_hit():
    fizz = struck(noise(0.6, 3500, 9000) * (1 + 0.7 * drift(0.6, 110)), 0.05)
    return mix(squelch(0.22, 300), 0.5 * thump(0.1, 190, 90), (0.04, 0.3 * fizz))


def spine():
    hertz = varied(2600, 0.15)
    flight = mix(0.4 * whoosh(0.16, 4200, 1800), 0.2 * struck(glide(0.18, hertz, hertz / 2)))
    return outdoors(mix(0.6 * thump(0.06, 520, 240), flight), 0.3, 0.1)


def spine_hit():
    return mix(burst(0.03, 900, 4000), thump(0.07, 440, 210), 0.15 * metal(0.08, varied(1700)))


def bomb():
    hertz = varied(1700)
    return mix(
        0.7 * thump(0.09, 300, 140), (0.03, 0.3 * eased(glide(0.55, hertz, 0.8 * hertz, hertz / 2), 0.1, 0.2))
    )


def bomb_hit():
    return outdoors(mix(blast(1.0, 80), 0.4 * rumble(1.2, 35, 200), 0.18 * debris(0.8, 24)), 1.1, 0.28)


# For each: its level in dB at its loudest, its number of variations, and what makes one.
EFFECTS = {
    "melee": (-23, 4, melee),
    "melee_hit": (-21, 4, melee_hit),
    "beam": (-17, 3, beam),
    "beam_hit": (-26, 3, beam_hit),
    "missile": (-15, 3, missile),
    "missile_hit": (-13, 3, missile_hit),
    "flak": (-15, 4, flak),
    "flak_hit": (-18, 3, flak_hit),
    "acid": (-19, 4, acid),
    "acid_hit": (-20, 3, acid_hit),
    "spine": (-22, 4, spine),
    "spine_hit": (-24, 3, spine_hit),
    "bomb": (-22, 3, bomb),
    "bomb_hit": (-9, 3, bomb_hit),
}
