"""The Brood's giant."""

from modelling.brood.creature import Creature, jaws
from modelling.brood.poses import bend, both, breathing, bursting, limp, strike, swaying, swing
from modelling.brood.shapes import add_pair, add_part, attach, egg, eyes, layered, spike, tube
from modelling.motion import keyed, kick, moving, stretch, turn
from modelling.solids import mirrored


def matriarch():
    """A crowned giant with two scythes, who drags a sac of glowing eggs."""
    model, back = Creature(0.55), layered("team", "sinew")
    attach(
        model.body,
        tube(
            ["chitin", layered("team", "chitin"), "chitin"],
            (-0.25, 0, 0.58, 0.2),
            (-0.05, 0, 0.58, 0.33),
            (0.25, 0, 0.58, 0.3),
            (0.48, 0, 0.56, 0),
        ),
    )
    glow, plate = layered("amber", "amber", "amber", "sinew"), layered("team", "team", "chitin")
    rings = (
        (-1.12, 0.5, 0),
        (-1.0, 0.55, 0.22),
        (-0.88, 0.6, 0.39),
        (-0.74, 0.64, 0.42),
        (-0.6, 0.68, 0.5),
        (-0.46, 0.68, 0.45),
        (-0.32, 0.66, 0.44),
        (-0.14, 0.6, 0.2),
    )
    skin = tube(
        ["amber", plate, glow, plate, glow, plate, "chitin"],
        *((x, 0, z, r) for x, z, r in rings),
        sides=8,
        flat=0.9,
    )
    sac = add_part(model.body, "sac", (-0.15, 0, 0.6), skin)
    for x, z in ((-0.38, 1.0), (-0.66, 1.02), (-0.92, 0.84)):
        attach(sac, spike("bone", (x, 0.16, z - 0.06), (x - 0.16, 0.26, z + 0.26), 0.07), copies=mirrored)
    eggs = sac.part("eggs", (-0.6, 0, 0.5))
    attach(
        eggs,
        *(egg("amber", at, 0.15, sides=5) for at in ((-0.46, 0.44, 0.5), (-0.76, 0.38, 0.44))),
        copies=mirrored,
    )
    chest = tube(
        ["chitin", "sinew", back, "chitin"],
        (0.2, 0, 0.6, 0.22),
        (0.3, 0, 0.9, 0.16),
        (0.34, 0, 1.12, 0.25),
        (0.38, 0, 1.28, 0.27),
        (0.44, 0, 1.45, 0.08),
    )
    torso = add_part(model.body, "torso", (0.2, 0, 0.65), chest)
    skull = tube(
        ["chitin", "chitin", "bone"],
        (0.3, 0, 1.5, 0),
        (0.46, 0, 1.5, 0.17),
        (0.64, 0, 1.44, 0.13),
        (0.8, 0, 1.32, 0),
        sides=5,
    )
    crest = tube("team", (0.56, 0, 1.54, 0.08), (0.34, 0, 1.7, 0.3), (0.08, 0, 1.92, 0), sides=4, flat=0.25)
    head = add_part(
        torso, "head", (0.42, 0, 1.42), skull, crest, spike("bone", (0.24, 0, 1.78), (0.06, 0, 2.12), 0.06)
    )
    attach(head, spike("bone", (0.36, 0.22, 1.68), (0.14, 0.46, 1.98), 0.07), copies=mirrored)
    eyes(head, (0.62, 0.11, 1.5), 0.055)
    fangs = jaws(head, (0.62, 0.08, 1.35), 0.24, 0.04)
    arm = tube(
        ["team", "chitin", "chitin"],
        (0.36, 0.14, 1.34, 0),
        (0.36, 0.33, 1.24, 0.14),
        (0.42, 0.54, 1.0, 0.07),
        (0.64, 0.54, 1.42, 0.06),
        sides=4,
    )
    arms = add_pair(torso, "arm", (0.36, 0.24, 1.26), arm)
    blade = tube(
        "bone",
        (0.5, 0.54, 1.58, 0),
        (0.7, 0.54, 1.42, 0.075),
        (0.92, 0.48, 1.12, 0.08),
        (0.98, 0.42, 0.8, 0.05),
        (0.9, 0.36, 0.42, 0),
        sides=4,
        flat=1.7,
    )
    blades = add_pair(arms, "scythe", (0.64, 0.54, 1.42), blade)
    legs = (
        ((0.28, 0.2, 0.52), (0.66, 0.72)),
        ((0.1, 0.26, 0.52), (0.1, 0.98)),
        ((-0.08, 0.24, 0.52), (-0.48, 0.9)),
    )
    model.add_legs(("sinew", "chitin"), 0.11, 1.6, *legs)

    model.clip(
        "idle",
        3,
        breathing(sac, 0.03),
        breathing(eggs, 0.05, 2),
        swaying(head, yaw=14),
        both(blades, swing(pitch=6)),
        both(fangs, swing(3, yaw=16)),
    )
    model.walks(
        0.6, 1 / 2, 0.2, swaying(sac, 1, 0.4, yaw=4), swaying(torso, yaw=6), both(arms, swing(2, pitch=4))
    )
    reap = both(
        arms,
        lambda time: turn(0, keyed(time, {0: 0, 0.08: -35, 0.22: 22, 0.7: -25, 1: 0}), -20 * strike(time)),
    )
    model.clip(
        "attack",
        0.9,
        reap,
        moving([torso], bend(strike, pitch=16)),
        both(blades, bend(strike, pitch=-30)),
        both(fangs, bend(kick, yaw=35)),
    )
    model.collapses(
        0.3,
        moving([torso], bend(limp, pitch=72, roll=18)),
        both(arms, bend(limp, pitch=-60, roll=40)),
        moving([sac], lambda time: stretch(z=keyed(time, {0: 1, 0.3: 1.15, 0.45: 0.6}))),
        bursting(eggs, 0.3),
    )
    return model
