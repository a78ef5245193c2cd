"""What each machine answers when it is selected or ordered: its machinery, under notes of its own.

All the notes are in the music's scale.
"""

from functools import partial

from synthesis.machinery import clanks, engine, knock, rotor, servo, stomp, turbine
from synthesis.noises import bubbles, metal, whoosh
from synthesis.signals import curve, eased, glide, in_space, mix, noise
from synthesis.tones import BRASSY, HOLLOW, PURE, REEDY, beeps, glass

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
EFFORTS = {"select": 0.15, "order": 0.7, "attack_order": 1}


def answer(timbre, notes, machinery, effort):
    return in_space(mix(0.7 * beeps(notes, timbre), 0.6 * machinery(effort)), 0.35, 0.12)


EFFECTS = {
    f"{kind}_{occasion}": (-19, 2 if kind in UNITS else 1, partial(answer, timbre, notes, machinery, effort))
    for kind, (timbre, tunes, machinery) in (UNITS | BUILDINGS).items()
    for (occasion, effort), notes in zip(EFFORTS.items(), tunes, strict=False)
}
