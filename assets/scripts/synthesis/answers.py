"""What each kind says: its machinery, under a signal of its own. All the notes are in the music's scale."""

import numpy as np

from synthesis.notation import pitch_of
from synthesis.signals import (
    band,
    between,
    curve,
    eased,
    glide,
    hertz_of,
    in_space,
    mix,
    noise,
    resonator,
    struck,
)
from synthesis.weapons import burst, metal, thump, varied

PURE, HOLLOW, REEDY, BRASSY = (
    (1, 0.1),
    (1, 0, 0.35, 0, 0.15),
    (1, 0.6, 0.4, 0.25, 0.1),
    (0.7, 1, 0.8, 0.6, 0.4, 0.2),
)


def signal(notes, timbre, step=0.075):
    """Short tones, the last of them left to ring."""
    pitches = [hertz_of(pitch_of(name)) for name in notes.split()]
    tones = [
        (
            index * step,
            struck(glide(step * (4 if index == len(pitches) - 1 else 2.2), it, it, harmonics=timbre), 0.004),
        )
        for index, it in enumerate(pitches)
    ]
    return mix(*tones)


def glass(notes, step=0.06, ring=0.12):
    modes = [(1, 1, 1), (2.76, 0.25, 0.4), (5.4, 0.08, 0.2)]
    return mix(
        *(
            (
                index * step,
                resonator(6 * ring, [(hertz_of(pitch_of(name)) * a, b, ring * c) for a, b, c in modes]),
            )
            for index, name in enumerate(notes.split())
        )
    )


def chip():
    """A piece of crystal breaks off."""
    return glass(("C7 G7", "D7 A7", "A6 E7")[int(between(0, 3))], 0.05, 0.05)


def engine(seconds, revs, brightness):
    """`revs` are firings a second."""
    revs = [varied(each, 0.06) for each in revs]
    firing = np.maximum(glide(seconds, *revs), 0) ** 3
    block = glide(seconds, *(each / 2 for each in revs), harmonics=[order**-0.6 for order in range(1, 40)])
    sound = band(0.5 * block + 0.9 * firing * noise(seconds, 150, 2 * brightness), 70, brightness)
    return eased(0.35 * sound / sound.std(), 0.05, seconds / 2)


def servo(seconds, *hertz):
    whine = glide(seconds, *(varied(each, 0.05) for each in hertz), harmonics=(0.6, 0.5, 0.2, 0.4, 0.1, 0.2))
    return eased(0.4 * whine + 0.1 * noise(seconds, 900, 3500), 0.03, 0.06)


def clanks(count, step, hertz):
    return mix(*((index * step, varied(0.6, 0.3) * metal(0.08, varied(hertz))) for index in range(count)))


def stomp():
    return mix(thump(0.3, 130, 52), 0.6 * metal(0.3, 190), (0.1, 0.15 * burst(0.3, 2500, 6000)))


def knock(hertz):
    return mix(0.7 * burst(0.07, hertz, 4 * hertz), thump(0.1, 1.5 * hertz, hertz))


# A kind's timbre, its notes when selected, ordered and sent to attack, and its machinery, given an effort.
UNITS = {
    "harvester": (
        HOLLOW,
        ("C5 E5 G5", "G5 E5", "E5 C5 C5"),
        lambda effort: mix(
            engine(0.55, (19, 22 + 12 * effort, 24), 700), 0.35 * servo(0.3, 700, 900 + 400 * effort)
        ),
    ),
    "buggy": (
        PURE,
        ("A5 E6", "E6 D6 E6", "E6 A5 A5"),
        lambda effort: engine(0.5, (70, 110 + 90 * effort, 95 + 90 * effort, 90), 1900),
    ),
    "tank": (
        REEDY,
        ("D4 A4", "A4 A4", "A4 F4 D4"),
        lambda effort: mix(
            engine(0.65, (30, 36 + 24 * effort, 38), 480), (0.12, effort * clanks(5, 0.075, 560))
        ),
    ),
    "artillery": (
        HOLLOW,
        ("G3 C4 G4", "C4 G3", "G4 G3"),
        lambda effort: mix(
            clanks(7, 0.05 - 0.015 * effort, 1150),
            (0.36, effort * metal(0.3, 260)),
            0.5 * engine(0.5, (25, 30, 26), 400),
        ),
    ),
    "walker": (
        BRASSY,
        ("A2 E3", "E3 A3", "E3 D3 A2"),
        lambda effort: mix(servo(0.36, 110, 170 + 120 * effort, 150), (0.32, (0.3 + effort) * stomp())),
    ),
}
BUILDINGS = {
    "hq": (
        REEDY,
        ("D4 A4 D5", "D5 A4"),
        lambda effort: 0.3 * eased(glide(0.6, 146.8, 146.8, harmonics=REEDY), 0.1, 0.4),
    ),
    "depot": (HOLLOW, ("F4 A4", "A4 F4"), lambda effort: mix(knock(170), (0.13, 0.7 * knock(220)))),
    "factory": (
        BRASSY,
        ("C3 G3", "G3 C4"),
        lambda effort: mix(
            metal(0.4, 620),
            (0.17, 0.7 * metal(0.4, 820)),
            0.15 * noise(0.5, 2000, 6000) * curve(0.5, 0, 0, 1, 0.3, 0),
        ),
    ),
    "lab": (
        PURE,
        ("E5 A5 B5 E6", "B5 A5 E5"),
        lambda effort: 0.25 * eased(glide(0.45, 330, 660, 440, 880), 0.1, 0.3),
    ),
    "turret": (
        REEDY,
        ("E5 E5", "E5 B4", "B5 B5 B5"),
        lambda effort: mix(servo(0.22, 380, 560 + 300 * effort), (0.22, metal(0.12, 1000))),
    ),
    "wall": (PURE, ("G3",), lambda effort: mix(knock(260), (0.08, 0.4 * knock(340)))),
}
EFFORTS = {"select": 0.15, "order": 0.7, "attack_order": 1}


def answer(timbre, notes, machinery, effort):
    return in_space(mix(0.7 * signal(notes, timbre), 0.6 * machinery(effort)), 0.35, 0.12)
