"""What the Colony's aircraft, specialists and later buildings say, and the neutral ones. See `answers.py`."""

import numpy as np

from synthesis.answers import BRASSY, HOLLOW, PURE, REEDY, clanks, engine, glass, knock, servo, stomp
from synthesis.munitions import bubbles, whoosh
from synthesis.signals import eased, glide, mix, noise
from synthesis.weapons import metal, varied


def rotor(seconds, beats, low, high):
    """`beats` are blades a second."""
    chop = np.maximum(glide(seconds, *(varied(each, 0.05) for each in beats)), 0) ** 4
    return eased((0.15 + chop) * noise(seconds, low, high), 0.08, seconds / 2)


def turbine(seconds, *hertz):
    return eased(
        0.12 * glide(seconds, *hertz) + 0.45 * noise(seconds, hertz[0] / 5, hertz[-1]), 0.12, seconds / 2
    )


UNITS = {
    "flak": (
        REEDY,
        ("G4 G4 D5", "D5 G4", "D5 D5 D5 G5"),
        lambda effort: mix(
            engine(0.5, (42, 50 + 35 * effort, 48), 900), (0.2, effort * clanks(4, 0.05, 1400))
        ),
    ),
    "mender": (
        PURE,
        ("F5 A5 C6", "C6 A5", "A5 F5 A5"),
        lambda effort: mix(0.7 * servo(0.2, 520, 760), (0.22, 0.6 * servo(0.18, 800, 600 + 400 * effort))),
    ),
    "skimmer": (
        HOLLOW,
        ("B4 E5", "E5 G5 B5", "B5 E5 B4"),
        lambda effort: mix(0.6 * rotor(0.6, (70, 90 + 70 * effort), 250, 1400), 0.4 * whoosh(0.6, 300, 900)),
    ),
    "kestrel": (
        REEDY,
        ("C5 G4 C5", "G4 C5", "C5 C5 G4"),
        lambda effort: 1.3 * rotor(0.7, (17, 19 + 9 * effort), 90, 900),
    ),
    "lancer": (
        PURE,
        ("D6 A6", "A5 D6 A6", "A6 A6 D6"),
        lambda effort: turbine(0.65, 2200, 2600 + 1800 * effort),
    ),
    "lifter": (
        HOLLOW,
        ("F3 C4", "C4 F4", "C4 F3"),
        lambda effort: mix(rotor(0.75, (38, 42 + 20 * effort), 70, 480), 0.3 * turbine(0.7, 800, 1000)),
    ),
    "bastion": (
        BRASSY,
        ("D2 A2 D3", "A2 D3", "D3 A2 D2"),
        lambda effort: mix(
            1.3 * engine(0.9, (15, 18 + 10 * effort, 17), 300),
            (0.1, effort * clanks(5, 0.13, 240)),
            0.4 * stomp(),
        ),
    ),
    "sapper_mine": (PURE, ("B6 B6", "B6"), lambda effort: 0.6 * clanks(2, 0.06, 2300)),
}
BUILDINGS = {
    "flak_tower": (
        REEDY,
        ("G5 G5 D6", "D6 G5", "D6 D6 D6"),
        lambda effort: mix(servo(0.2, 620, 820 + 300 * effort), (0.2, clanks(4, 0.04, 1500))),
    ),
    "airfield": (HOLLOW, ("A4 F4 C5", "F4 C5"), lambda effort: 0.7 * turbine(0.7, 1300, 1900)),
    "uplink": (
        PURE,
        ("G6 C6 G6 D6 G6", "D6 G6"),
        lambda effort: mix(0.6 * servo(0.6, 130, 150), (0.35, 0.3 * glass("G5", ring=0.15))),
    ),
    "derrick": (
        HOLLOW,
        ("E3 B3",),
        lambda effort: mix(0.5 * servo(0.25, 310, 250), (0.25, knock(110)), (0.45, 0.5 * metal(0.2, 350))),
    ),
    "watchtower": (PURE, ("B5",), lambda effort: mix(metal(0.7, 660), 0.3 * whoosh(0.6, 400, 700))),
    "wellspring": (PURE, ("F5 C6 F6",), lambda effort: 0.7 * bubbles(0.6, 16, 350, 1100)),
}
