"""The larger creatures that walk."""

from modelling.brood.creature import Creature
from modelling.brood.poses import bend, both, breathing, bursting, limp, regrowing, strike, swaying, swing
from modelling.brood.shapes import add_pair, add_part, attach, egg, eyes, layered, spike, tube
from modelling.motion import grow, keyed, kick, moving, turn, wave
from modelling.solids import mirrored


def spitter():
    """It rears like a cobra, with a frill behind its snout and a throat full of acid."""
    model, back = Creature(0.45), layered("team", "moss")
    trunk = (
        (-0.86, 0, 0.4, 0),
        (-0.6, 0, 0.46, 0.3),
        (-0.25, 0, 0.5, 0.45),
        (0.2, 0, 0.5, 0.4),
        (0.52, 0, 0.5, 0),
    )
    attach(model.body, tube(["bone", "moss", back, back], *trunk, flat=0.8))
    neck = model.body.part("turret", (0.05, 0, 0.6)).part("neck", (0.05, 0, 0.6))
    attach(neck, tube("moss", (0.08, 0, 0.55, 0.27), (0.0, 0, 1.05, 0.2), (0.02, 0, 1.5, 0.17), sides=5))
    throat = add_part(neck, "throat", (0.15, 0, 1.05), egg("acid", (0.24, 0, 1.05), 0.29, 1.15, sides=5))
    snout = (-0.2, 0, 1.5, 0), (0.1, 0, 1.56, 0.27), (0.48, 0, 1.58, 0.12), (0.66, 0, 1.63, 0.21)
    head = add_part(neck, "head", (0, 0, 1.5), tube(["moss", "moss", "bone"], *snout, sides=5, mouth="acid"))
    eyes(head, (0.24, 0.17, 1.7), 0.08)
    hood = (-0.3, 0, 1.47, 0), (-0.2, 0, 1.52, 0.68), (-0.04, 0, 1.54, 0.3), (0.04, 0, 1.54, 0)
    frill = add_part(
        head,
        "frill",
        (-0.1, 0, 1.52),
        tube(
            [layered("team", "team", "team", "moss"), "team", "bone"], *hood, sides=10, flute=0.3, flat=0.85
        ),
    )
    legs = ((0.14, 0.24, 0.42), (0.5, 0.64)), ((-0.28, 0.28, 0.42), (-0.52, 0.66))
    model.add_legs(("moss", "chitin"), 0.11, 1.7, *legs)

    model.clip("idle", 2, breathing(throat, 0.12, 2), swaying(head, yaw=12), swaying(neck, roll=3))
    model.walks(0.72, 1 / 3, 0.22, swaying(neck, 2, pitch=4), swaying(head, 2, pitch=-4))
    model.clip(
        "attack",
        0.6,
        moving([neck], bend(strike, pitch=15)),
        moving([head], bend(strike, pitch=-18)),
        moving([throat], lambda time: grow(1 - 0.5 * strike(time))),
        moving([frill], lambda time: grow(1 + 0.25 * kick(time))),
    )
    model.keels_over(95, bursting(throat, 0.15), moving([frill], lambda time: grow(1 - 0.45 * limp(time))))
    return model


def ramhorn():
    """A black beetle, all shell, behind a great horn."""
    model = Creature(0.45)
    attach(
        model.body,
        tube("sinew", (-0.92, 0, 0.42, 0), (-0.5, 0, 0.46, 0.48), (0.1, 0, 0.46, 0.45), sides=5, flat=0.65),
    )
    shell = layered("team", "jet")
    case = (-1.02, 0.1, 0.4, 0), (-0.76, 0.24, 0.54, 0.3), (-0.35, 0.3, 0.64, 0.42), (0.1, 0.26, 0.62, 0.36)
    cases = add_pair(
        model.body, "wing case", (0.05, 0.1, 0.8), tube(["jet", shell, shell], *case, sides=5, flat=1.05)
    )
    shield = (-0.1, 0, 0.66, 0), (0.02, 0, 0.66, 0.7), (0.36, 0, 0.58, 0.55), (0.6, 0, 0.46, 0.25)
    attach(
        model.body, tube("jet", *shield, flat=0.72), spike("bone", (0.2, 0, 0.95), (0.55, 0, 1.36), 0.15, 4)
    )
    attach(model.body, spike("bone", (0.2, 0.42, 0.72), (0.7, 0.66, 0.9), 0.14), copies=mirrored)
    horn = (
        (0.42, 0, 0.42, 0.3),
        (0.72, 0, 0.44, 0.25),
        (1.0, 0, 0.72, 0.18),
        (1.08, 0, 1.12, 0.11),
        (0.92, 0, 1.56, 0),
    )
    head = add_part(
        model.body, "head", (0.45, 0, 0.45), tube(["jet", "bone", "bone", "bone"], *horn, sides=5)
    )
    eyes(head, (0.64, 0.25, 0.55), 0.085)
    legs = (
        ((0.3, 0.36, 0.34), (0.58, 0.76)),
        ((-0.1, 0.42, 0.34), (-0.1, 0.92)),
        ((-0.45, 0.38, 0.34), (-0.7, 0.78)),
    )
    model.add_legs(("jet", "russet"), 0.11, 1.65, *legs)

    airing = both(cases, lambda time: turn(pitch=2.5 + 2.5 * wave(time, 1, 0.75)))
    model.clip("idle", 2.4, swaying(head, roll=9, yaw=7), airing)
    model.walks(0.64, 1 / 3, 0.18, swaying(head, roll=6))
    toss = moving([head], lambda time: turn(pitch=keyed(time, {0: 0, 0.12: 32, 0.4: -18, 1: 0})))
    model.clip("attack", 0.7, model.lunging(0.16, -4), toss, both(cases, bend(kick, pitch=16, yaw=-8)))
    model.keels_over(170, moving([head], bend(limp, pitch=55)), both(cases, bend(limp, yaw=-30)))
    return model


def shade():
    """A dark mantis, whose wings lie behind it like a cloak."""
    model = Creature(0.6)
    attach(model.body, tube("jet", (-0.95, 0, 0.5, 0), (-0.45, 0, 0.54, 0.28), (0.1, 0, 0.64, 0.18), sides=4))
    cloak = tube(
        ["jet", "team", "team"],
        (-0.92, 0.46, 0.7, 0),
        (-0.7, 0.35, 0.78, 0.22),
        (-0.38, 0.24, 0.86, 0.3),
        (0.08, 0.06, 0.92, 0.08),
        sides=4,
        flat=0.3,
    )
    wings = add_pair(model.body, "wing", (0.05, 0.04, 0.78), cloak)
    chest = tube(
        ["jet", "team", "jet"],
        (0, 0, 0.55, 0.2),
        (0.1, 0, 0.98, 0.17),
        (0.22, 0, 1.36, 0.31),
        (0.3, 0, 1.58, 0.06),
        sides=5,
    )
    torso = add_part(model.body, "torso", (0, 0, 0.62), chest)
    head = add_part(
        torso,
        "head",
        (0.3, 0, 1.56),
        tube("jet", (0.14, 0, 1.76, 0), (0.34, 0, 1.72, 0.34), (0.7, 0, 1.48, 0), sides=4, flat=0.55),
    )
    eyes(head, (0.4, 0.27, 1.76), 0.125, "blood")
    attach(head, spike("bone", (0.32, 0.07, 1.74), (0.06, 0.3, 2.3), 0.07), copies=mirrored)
    arm = tube("jet", (0.22, 0.16, 1.32, 0.11), (0.28, 0.46, 0.98, 0.12), (0.54, 0.46, 1.42, 0.09), sides=3)
    arms = add_pair(torso, "arm", (0.22, 0.16, 1.32), arm)
    blade = tube(
        "bone",
        (0.4, 0.46, 1.58, 0),
        (0.62, 0.46, 1.42, 0.11),
        (0.8, 0.4, 1.02, 0.09),
        (0.76, 0.3, 0.4, 0),
        sides=4,
        flat=1.7,
    )
    blades = add_pair(arms, "scythe", (0.54, 0.46, 1.42), blade)
    legs = ((0, 0.1, 0.6), (0.4, 0.66)), ((-0.25, 0.12, 0.58), (-0.66, 0.68))
    model.add_legs(("jet", "jet"), 0.1, 1.6, *legs)

    model.clip(
        "idle", 2.4, swaying(head, roll=18, yaw=20), swaying(torso, roll=4), both(blades, swing(2, pitch=7))
    )
    model.walks(0.9, 1 / 3, 0.25, moving([torso], lambda time: turn(pitch=7 + 3 * wave(time, 2))))
    slash = both(arms, lambda time: turn(pitch=keyed(time, {0: 0, 0.08: -45, 0.24: 25, 0.7: -20, 1: 0})))
    model.clip(
        "attack",
        0.6,
        slash,
        moving([torso], bend(strike, pitch=10)),
        both(blades, bend(strike, pitch=-25)),
        both(wings, bend(kick, pitch=30, yaw=-22)),
    )
    model.keels_over(92, both(arms, bend(limp, pitch=30, yaw=-20)), moving([torso], bend(limp, pitch=35)))
    return model


def lobber():
    """A flat scorpion, whose tail holds a ball of bile over its head."""
    model, back = Creature(0.36), layered("team", "ochre")
    trunk = (
        (-0.72, 0, 0.36, 0),
        (-0.5, 0, 0.38, 0.38),
        (-0.15, 0, 0.4, 0.5),
        (0.05, 0, 0.4, 0.46),
        (0.35, 0, 0.38, 0.42),
        (0.68, 0, 0.3, 0),
    )
    attach(model.body, tube(["ochre", back, "chitin", back, "ochre"], *trunk, sides=5, flat=0.55))
    eyes(model.body, (0.5, 0.13, 0.47), 0.07)
    claw = tube(
        ["chitin", "ochre", "team"],
        (0.3, 0.3, 0.34, 0.08),
        (0.46, 0.56, 0.36, 0.08),
        (0.7, 0.54, 0.36, 0.21),
        (1.08, 0.4, 0.3, 0),
        sides=4,
        flat=0.7,
    )
    claws = add_pair(
        model.body, "claw", (0.3, 0.3, 0.34), claw, spike("bone", (0.66, 0.44, 0.34), (0.98, 0.16, 0.3), 0.09)
    )
    turret = model.body.part("turret", (-0.25, 0, 0.5))
    lower = tube(
        ["ochre", "team"], (-0.25, 0, 0.45, 0.24), (-0.66, 0, 0.82, 0.21), (-0.76, 0, 1.32, 0.17), sides=4
    )
    tail = add_part(turret, "tail", (-0.25, 0, 0.5), lower)
    upper = tube("ochre", (-0.78, 0, 1.18, 0.15), (-0.62, 0, 1.66, 0.17), (-0.28, 0, 1.86, 0.11), sides=4)
    tip = add_part(
        tail, "tip", (-0.76, 0, 1.28), upper, spike("bone", (-0.35, 0, 1.95), (0.42, 0, 2.14), 0.13)
    )
    bile = add_part(tip, "bile", (-0.25, 0, 1.85), egg("acid", (-0.04, 0, 1.78), 0.31))
    legs = (
        ((0.15, 0.34, 0.32), (0.2, 0.88)),
        ((-0.15, 0.38, 0.32), (-0.3, 0.92)),
        ((-0.42, 0.3, 0.32), (-0.76, 0.68)),
    )
    model.add_legs(("ochre", "chitin"), 0.08, 1.6, *legs)

    model.clip("idle", 2.4, swaying(tail, roll=4), swaying(tip, 2, pitch=5), both(claws, swing(yaw=8)))
    model.walks(0.6, 1 / 3, 0.16, swaying(tail, roll=4), both(claws, swing(2, yaw=4)))
    model.clip(
        "attack",
        1.2,
        moving([tail], bend(strike, pitch=32)),
        moving([tip], bend(strike, pitch=-18)),
        regrowing(bile),
    )
    model.collapses(
        0.16, moving([tail], bend(limp, roll=78)), bursting(bile, 0.2), both(claws, bend(limp, yaw=35))
    )
    return model


MAKERS = (spitter, ramhorn, shade, lobber)
