"""Each weapon's sound as it fires and as it hits, and explosions."""

from synthesis.noises import (
    blast,
    burst,
    debris,
    driven,
    metal,
    outdoors,
    rumble,
    scrap,
    squelch,
    thump,
    whoosh,
)
from synthesis.signals import between, curve, drift, eased, glide, mix, noise, resonator, struck, varied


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
    impact = mix(0.7 * burst(0.05, 900, 6000), burst(0.5, 90, 900), thump(0.4, 120, 46))
    return outdoors(mix(driven(impact, 1.6), 0.2 * debris(0.7, 22)), 0.9, 0.25)


def plasma_hit():
    sparks = struck(noise(0.4, 1500, 6000) * drift(0.4, 160) ** 2)
    return outdoors(driven(mix(sparks, thump(0.22, 520, 90), 0.5 * burst(0.15, 200, 1500)), 1.2), 0.5, 0.2)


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


def explosion():
    return outdoors(mix(blast(1.1, 105), 0.2 * debris(0.9, 18), 0.13 * scrap(0.8, 3)), 1.1, 0.28)


def big_explosion():
    later = [(varied(at, 0.3), level * blast(1.2, 95)) for at, level in ((0.28, 0.6), (0.7, 0.35))]
    collapse = 0.25 * rumble(2.6, 70, 700) * curve(2.6, 0, 1, 3, 4)
    return outdoors(
        mix(blast(2.4, 78), *later, collapse, 0.22 * debris(2, 45), 0.13 * scrap(1.8, 6)), 1.6, 0.3
    )


EFFECTS = {
    "bullet": (-18, 5, bullet),
    "shell": (-11, 5, shell),
    "turret_shell": (-13, 3, autocannon),
    "mortar": (-10, 4, mortar),
    "plasma": (-12, 4, plasma),
    "hit": (-16, 4, hit),
    "bullet_hit": (-25, 4, bullet_hit),
    "mortar_hit": (-10, 4, mortar_hit),
    "plasma_hit": (-16, 3, plasma_hit),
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
    "explosion": (-10, 4, explosion),
    "big_explosion": (-8, 3, big_explosion),
}
