"""Shields, abilities, and what happens to a unit besides being hit."""

from synthesis import creatures
from synthesis.machinery import clanks, knock, servo
from synthesis.noises import bubbles, burst, metal, squelch, thump, whoosh
from synthesis.signals import drift, eased, glide, in_space, mix, noise, resonator, struck, varied
from synthesis.tones import BRASSY, HOLLOW, PURE, REEDY, beeps, glass


def shimmer(seconds, *hertz):
    """Three tones a little apart, which beat."""
    tones = sum(
        glide(seconds, *(detune * each for each in hertz), harmonics=HOLLOW) for detune in (0.99, 1, 1.5)
    )
    return eased(tones / 3, seconds / 5, seconds / 2)


def shield_hit():
    hertz = varied(880, 0.12)
    ring = resonator(0.35, [(hertz * each, 1 / each, 0.06) for each in (1, 1.02, 1.5, 2.7)])
    return in_space(mix(0.5 * ring, 0.6 * struck(glide(0.16, hertz / 2, hertz / 5))), 0.4, 0.2)


def stun():
    arcs = struck(noise(0.5, 1200, 7000) * drift(0.5, 130) ** 4, 0.003)
    return in_space(mix(arcs, 0.6 * struck(glide(0.55, 900, 200, 70, harmonics=BRASSY))), 0.5, 0.2)


def teleport():
    pop = 0.22, mix(0.7 * thump(0.12, 500, 150), 0.3 * glass("E6 B6", 0.03, 0.08))
    return in_space(mix(shimmer(0.26, 200, 500, 2200), pop), 0.6, 0.25)


def scan():
    ping = glass("E6", ring=0.2)
    return in_space(
        mix(ping, (0.28, 0.4 * ping), (0.56, 0.15 * ping), 0.2 * shimmer(0.8, 165, 165)), 1.2, 0.35
    )


def hatch():
    cracks = ((0.05 * index + varied(0.02, 0.9), 0.7 * burst(0.02, 900, 4500)) for index in range(4))
    return mix(*cracks, (0.16, squelch(0.35, 280)))


def hatchway(*notes):
    return mix(0.6 * servo(0.22, *notes), (0.22, 0.8 * knock(150)), (0.22, 0.3 * metal(0.2, 420)))


EFFECTS = {
    "shield_hit": (-22, 3, shield_hit),
    "ability": (
        -20,
        2,
        lambda: in_space(mix(shimmer(0.4, 330, 660), 0.5 * whoosh(0.4, 500, 1800)), 0.5, 0.2),
    ),
    "heal": (
        -26,
        2,
        lambda: in_space(mix(0.4 * glass("C6 E6 G6", 0.07, 0.1), shimmer(0.45, 523, 523)), 0.7, 0.3),
    ),
    "boost": (
        -20,
        2,
        lambda: in_space(mix(0.6 * beeps("D4 A4 D5", REEDY, 0.05), whoosh(0.45, 300, 1500)), 0.5, 0.2),
    ),
    "weaken": (
        -21,
        2,
        lambda: in_space(mix(shimmer(0.5, 660, 440, 160), 0.4 * whoosh(0.4, 2000, 500)), 0.5, 0.2),
    ),
    "stun": (-18, 2, stun),
    "cloak": (
        -24,
        1,
        lambda: in_space(mix(0.5 * shimmer(0.6, 1760, 880, 440), whoosh(0.6, 4000, 900)), 0.8, 0.3),
    ),
    "scan": (-21, 1, scan),
    "teleport": (-19, 2, teleport),
    "spawn": (
        -21,
        2,
        lambda: mix(knock(190), (0.08, 0.5 * clanks(3, 0.05, 900)), (0.25, 0.3 * beeps("A5", PURE))),
    ),
    "transform": (
        -19,
        2,
        lambda: mix(servo(0.45, 160, 320, 240), 0.6 * clanks(5, 0.09, 640), (0.45, knock(120))),
    ),
    "capture": (
        -17,
        1,
        lambda: in_space(mix(beeps("G3 C4 G4 C5", BRASSY, 0.11), 0.5 * knock(110)), 0.9, 0.3),
    ),
    "promote": (
        -20,
        1,
        lambda: in_space(mix(0.6 * beeps("G4 C5 E5", BRASSY), (0.15, glass("C6 G6"))), 0.8, 0.25),
    ),
    "board": (-22, 2, lambda: hatchway(260, 420)),
    "unload": (-22, 2, lambda: hatchway(420, 260)),
    "creature_explosion": (-16, 3, lambda: creatures.death("gurgle", 1)),
    "creature_big_explosion": (-11, 2, lambda: creatures.death("growl", 2.2)),
    "creature_mine": (-26, 3, creatures.gnaw),
    "creature_teleport": (-20, 2, lambda: mix(whoosh(0.26, 500, 1700), (0.22, thump(0.16, 170, 70)))),
    "creature_spawn": (-19, 3, hatch),
    "creature_transform": (-18, 2, lambda: mix(hatch(), (0.2, 0.7 * squelch(0.6, 160)))),
    "creature_board": (
        -22,
        2,
        lambda: mix(squelch(0.25, 260), (0.1, struck(glide(0.2, varied(320), 110), 0.02))),
    ),
    "creature_unload": (
        -22,
        2,
        lambda: mix(struck(glide(0.16, varied(130), 380), 0.02), (0.08, squelch(0.25, 330))),
    ),
    "creature_work": (-27, 3, lambda: mix(bubbles(0.45, 8, 130, 380), 0.25 * squelch(0.4, 180))),
    "creature_place": (-18, 2, lambda: mix(thump(0.25, 130, 58), 0.8 * squelch(0.4, 170))),
}
