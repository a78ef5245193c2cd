"""The creatures that walk."""

from modelling.brood.creature import Creature
from modelling.brood.life import bend, both, breathing, bursting, limp, strike, swaying, swing
from modelling.brood.shapes import attach, egg, eyes, layered, organ, pair, spike, striped, tube
from modelling.motion import grow, keyed, kick, moving, stretch, turn, wave
from modelling.solids import mirrored


def jaws(head, base, length, thickness):
    """A pair of fangs that curve inwards."""
    x, y, z = base
    spine = (
        (x, y, z, thickness),
        (x + 0.5 * length, y + 0.3 * length, z, thickness),
        (x + length, 0.3 * y, z, 0),
    )
    return pair(head, "jaw", base, tube("bone", *spine, sides=3))


def grub():
    """A fat, pale larva with crystal on its back."""
    model, saddle = Creature(0.55), layered("team", "team", "tallow")
    rings = (-0.5, 0.44), (-0.3, 0.6), (-0.08, 0.54), (0.16, 0.6), (0.4, 0.5), (0.6, 0.3)
    attach(
        model.body,
        tube(["tallow", saddle, saddle, "tallow", "tallow"], *((x, 0, 0.58, r) for x, r in rings), flat=0.8),
        spike("crystal", (-0.1, 0, 0.9), (-0.14, 0.02, 1.75), 0.26, 4),
        spike("deep crystal", (0.1, 0.12, 0.9), (0.3, 0.34, 1.42), 0.2, 4),
        spike("crystal", (-0.2, -0.14, 0.9), (-0.42, -0.4, 1.4), 0.2, 4),
    )
    rear = (
        (-1.08, 0, 0.56, 0),
        (-0.95, 0, 0.48, 0.24),
        (-0.78, 0, 0.5, 0.4),
        (-0.62, 0, 0.53, 0.5),
        (-0.4, 0, 0.55, 0.42),
    )
    tail = organ(
        model.body, "tail", (-0.4, 0, 0.55), tube(["russet", "tallow", saddle, "tallow"], *rear, flat=0.8)
    )
    skull = tube(
        "russet",
        (0.45, 0, 0.54, 0.3),
        (0.68, 0, 0.52, 0.37),
        (0.88, 0, 0.42, 0.22),
        (0.94, 0, 0.38, 0),
        flat=0.85,
    )
    head = organ(model.body, "head", (0.45, 0, 0.54), skull)
    eyes(head, (0.8, 0.2, 0.62), 0.09)
    fangs = jaws(head, (0.8, 0.17, 0.32), 0.34, 0.08)
    model.add_legs(
        ("russet", "chitin"), 0.09, 1.75, *(((x, 0.36, 0.34), (1.2 * x, 0.68)) for x in (0.33, 0, -0.33))
    )

    model.clip("idle", 2, breathing(tail, 0.06), swaying(head, yaw=14), both(fangs, swing(2, yaw=12)))
    ripple = moving([tail], lambda time: turn(yaw=12 * wave(time)) @ stretch(x=1 + 0.14 * wave(time, 2)))
    model.walks(0.5, 1 / 4, 0.14, ripple, swaying(head, phase=0.5, yaw=7))
    gnaw = moving([head], lambda time: turn(pitch=12 + 12 * wave(time, 2)))
    model.clip("work", 0.8, gnaw, both(fangs, swing(4, yaw=28)), swaying(tail, pitch=10))
    model.keels_over(100, moving([tail, head], bend(limp, pitch=-8)))
    return model


def skitter():
    """A dart of a body behind a pair of fangs."""
    model, back = Creature(0.45), layered("team", "russet")
    thorax = (-0.3, 0, 0.48, 0.16), (-0.15, 0, 0.55, 0.36), (0.2, 0, 0.52, 0.3), (0.35, 0, 0.46, 0.15)
    attach(model.body, tube(layered("team", "team", "russet"), *thorax, sides=5, flat=0.85))
    attach(model.body, spike("bone", (0.05, 0, 0.72), (-0.3, 0, 1.12), 0.12))
    sting = (-1.05, 0, 1.0, 0), (-0.78, 0, 0.7, 0.15), (-0.52, 0, 0.56, 0.27), (-0.22, 0, 0.5, 0.14)
    tail = organ(model.body, "tail", (-0.25, 0, 0.5), tube(["bone", back, back], *sting, sides=5))
    skull = tube(
        "russet", (0.25, 0, 0.46, 0.14), (0.45, 0, 0.48, 0.29), (0.74, 0, 0.4, 0), sides=5, flat=0.75
    )
    head = organ(model.body, "head", (0.28, 0, 0.46), skull)
    eyes(head, (0.54, 0.15, 0.58), 0.08)
    fangs = jaws(head, (0.5, 0.18, 0.38), 0.55, 0.11)
    legs = (
        ((0.2, 0.2, 0.42), (0.48, 0.72)),
        ((0, 0.24, 0.42), (-0.04, 0.84)),
        ((-0.15, 0.2, 0.42), (-0.56, 0.7)),
    )
    model.add_legs(("russet", "chitin"), 0.085, 1.6, *legs)

    model.clip(
        "idle", 1.6, swaying(tail, yaw=16), swaying(head, 1, 0.5, yaw=10), both(fangs, swing(3, yaw=12))
    )
    model.walks(0.8, 1 / 4, 0.22, swaying(tail, phase=0.5, yaw=14))
    snap = both(fangs, lambda time: turn(yaw=keyed(time, {0: 0, 0.1: 40, 0.25: -16, 0.6: 25, 1: 0})))
    model.clip("attack", 0.4, model.lunging(0.24, 8), snap, moving([tail], bend(strike, pitch=25)))
    model.keels_over(175, moving([tail], bend(limp, pitch=-45)))
    return model


def spitter():
    """It rears like a cobra, with a frill behind its snout and a throat full of acid."""
    model, back = Creature(0.45), layered("team", "moss")
    trunk = (
        (-1.0, 0, 0.34, 0),
        (-0.68, 0, 0.44, 0.26),
        (-0.3, 0, 0.5, 0.42),
        (0.15, 0, 0.5, 0.36),
        (0.42, 0, 0.5, 0),
    )
    attach(model.body, tube(["moss", back, back, "moss"], *trunk, flat=0.8))
    neck = model.body.part("turret", (0.05, 0, 0.6)).part("neck", (0.05, 0, 0.6))
    attach(neck, tube("moss", (0.08, 0, 0.55, 0.27), (0.0, 0, 1.05, 0.2), (0.02, 0, 1.5, 0.17), sides=5))
    throat = organ(neck, "throat", (0.15, 0, 1.05), egg("acid", (0.24, 0, 1.05), 0.29, 1.15, sides=5))
    snout = (-0.2, 0, 1.5, 0), (0.1, 0, 1.56, 0.27), (0.55, 0, 1.58, 0.11), (0.76, 0, 1.62, 0.2)
    head = organ(neck, "head", (0, 0, 1.5), tube(["moss", "moss", "bone"], *snout, sides=5, mouth="acid"))
    eyes(head, (0.24, 0.17, 1.7), 0.08)
    hood = (-0.3, 0, 1.47, 0), (-0.2, 0, 1.52, 0.68), (-0.04, 0, 1.54, 0.3), (0.04, 0, 1.54, 0)
    frill = organ(
        head, "frill", (-0.1, 0, 1.52), tube(["team", "team", "bone"], *hood, sides=10, flute=0.3, flat=0.85)
    )
    legs = ((0.12, 0.24, 0.42), (0.56, 0.66)), ((-0.35, 0.28, 0.42), (-0.62, 0.7))
    model.add_legs(("moss", "chitin"), 0.11, 1.65, *legs)

    model.clip("idle", 2, breathing(throat, 0.12, 2), swaying(head, yaw=12), swaying(neck, roll=3))
    model.walks(0.8, 1 / 3, 0.22, swaying(neck, 2, pitch=4), swaying(head, 2, pitch=-4))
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
    cases = pair(model.body, "wing case", (0.05, 0.1, 0.8), tube(shell, *case, sides=5, flat=1.05))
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
    head = organ(model.body, "head", (0.45, 0, 0.45), tube(["jet", "bone", "bone", "bone"], *horn, sides=5))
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


def burster():
    """A tick, swollen until it glows between its ribs."""
    model = Creature(0.35)
    skull = tube(
        "chitin",
        (-0.3, 0, 0.34, 0),
        (0.2, 0, 0.36, 0.36),
        (0.7, 0, 0.36, 0.24),
        (1.02, 0, 0.26, 0),
        sides=5,
        flat=0.7,
    )
    attach(model.body, skull)
    eyes(model.body, (0.78, 0.13, 0.48), 0.08)
    ribs = striped("amber", "team", "amber")
    profile = (0.25, 0.3), (0.55, 0.7), (1.0, 0.8), (1.42, 0.58), (1.62, 0.22), (1.66, 0)
    rings = ((-0.14, 0, z, radius) for z, radius in profile)
    sac = organ(
        model.body, "sac", (-0.1, 0, 0.4), tube(["chitin", ribs, ribs, ribs, "chitin"], *rings, sides=12)
    )
    for x, y in ((0.34, 0.3), (-0.62, 0.3)):
        attach(sac, spike("bone", (x, y, 1.3), (1.45 * x + 0.06, 1.6 * y, 1.68), 0.11), copies=mirrored)
    attach(sac, spike("bone", (-0.14, 0, 1.58), (-0.14, 0, 2.0), 0.13))
    legs = (
        ((0.45, 0.2, 0.3), (0.72, 0.62)),
        ((0.15, 0.28, 0.3), (0.1, 0.88)),
        ((-0.1, 0.2, 0.3), (-0.52, 0.74)),
    )
    model.add_legs(("chitin", "chitin"), 0.08, 1.6, *legs)

    model.clip("idle", 1.2, breathing(sac, 0.05, 2))
    model.walks(0.64, 1 / 4, 0.16, swaying(sac, 1, 0.2, roll=8))
    model.clip("attack", 0.4, moving([sac], lambda time: grow(1 + 0.18 * kick(time))))
    model.keels_over(180, bursting(sac, 0.08, 0.2))
    return model


def weaver():
    """A pale water strider on stilts, with a lantern of silk."""
    model, back = Creature(0.8), layered("team", "team", "membrane")
    thorax = (
        (-0.25, 0, 0.82, 0.1),
        (-0.08, 0, 0.84, 0.27),
        (0.22, 0, 0.84, 0.22),
        (0.36, 0, 0.86, 0.1),
        (0.48, 0, 0.88, 0.16),
        (0.68, 0, 0.8, 0),
    )
    attach(model.body, tube([back, back, back, "membrane", "membrane"], *thorax, sides=5))
    eyes(model.body, (0.52, 0.12, 0.96), 0.07, "mint")
    attach(
        model.body,
        tube("mint", (0.5, 0.05, 0.98, 0.02), (0.62, 0.2, 1.3, 0.06), (0.86, 0.3, 1.36, 0), sides=3),
        copies=mirrored,
    )
    bulb = (
        (-0.18, 0, 0.84, 0.1),
        (-0.38, 0, 1.0, 0.28),
        (-0.52, 0, 1.2, 0.33),
        (-0.58, 0, 1.45, 0.22),
        (-0.52, 0, 1.72, 0),
    )
    lantern = organ(model.body, "lantern", (-0.2, 0, 0.84), tube(["team", "team", "mint", "mint"], *bulb))
    palp = tube("membrane", (0.36, 0.1, 0.8, 0.05), (0.6, 0.24, 0.62, 0.06), (0.84, 0.08, 0.6, 0), sides=3)
    palps = pair(model.body, "palp", (0.36, 0.1, 0.8), palp)
    legs = (
        ((0.2, 0.14, 0.8), (0.85, 0.72)),
        ((0.05, 0.18, 0.8), (0, 1.05)),
        ((-0.1, 0.14, 0.8), (-0.85, 0.76)),
    )
    model.add_legs(("chitin", "membrane"), 0.06, 1.55, *legs)

    model.clip("idle", 2, breathing(lantern, 0.06), both(palps, swing(3, pitch=18, yaw=12)))
    model.walks(0.9, 1 / 3, 0.16, swaying(lantern, 2, pitch=5))
    model.clip(
        "attack", 0.7, moving([lantern], bend(strike, pitch=55)), both(palps, bend(strike, pitch=-50, yaw=25))
    )
    model.collapses(
        0.6, moving([lantern], lambda time: turn(roll=70 * limp(time)) @ grow(1 - 0.3 * limp(time)))
    )
    return model


def shade():
    """A dark mantis, whose wings lie behind it like a cloak."""
    model = Creature(0.6)
    attach(model.body, tube("jet", (-0.95, 0, 0.5, 0), (-0.45, 0, 0.56, 0.22), (0.1, 0, 0.64, 0.14), sides=4))
    cloak = tube(
        ["jet", "team", "team"],
        (-1.1, 0.34, 0.72, 0),
        (-0.8, 0.27, 0.76, 0.17),
        (-0.45, 0.19, 0.8, 0.23),
        (0.08, 0.04, 0.78, 0.05),
        sides=4,
        flat=0.3,
    )
    wings = pair(model.body, "wing", (0.05, 0.04, 0.78), cloak)
    chest = tube(
        ["jet", "team", "jet"],
        (0, 0, 0.55, 0.15),
        (0.1, 0, 0.98, 0.13),
        (0.22, 0, 1.36, 0.24),
        (0.3, 0, 1.58, 0.06),
        sides=5,
    )
    torso = organ(model.body, "torso", (0, 0, 0.62), chest)
    head = organ(
        torso,
        "head",
        (0.3, 0, 1.56),
        tube("jet", (0.18, 0, 1.7, 0), (0.34, 0, 1.68, 0.26), (0.64, 0, 1.48, 0), sides=4, flat=0.55),
    )
    eyes(head, (0.39, 0.21, 1.71), 0.1, "blood")
    attach(head, spike("bone", (0.32, 0.07, 1.74), (0.1, 0.26, 2.15), 0.05), copies=mirrored)
    arm = tube("jet", (0.22, 0.16, 1.32, 0.08), (0.32, 0.38, 0.98, 0.09), (0.6, 0.36, 1.42, 0.06), sides=3)
    arms = pair(torso, "arm", (0.22, 0.16, 1.32), arm)
    blade = tube(
        "bone",
        (0.5, 0.36, 1.52, 0),
        (0.7, 0.36, 1.4, 0.07),
        (0.92, 0.33, 1.05, 0.06),
        (0.9, 0.28, 0.5, 0),
        sides=4,
        flat=2.2,
    )
    blades = pair(arms, "scythe", (0.6, 0.36, 1.42), blade)
    legs = ((0, 0.1, 0.6), (0.4, 0.66)), ((-0.25, 0.12, 0.58), (-0.66, 0.68))
    model.add_legs(("jet", "jet"), 0.075, 1.6, *legs)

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
    claws = pair(
        model.body, "claw", (0.3, 0.3, 0.34), claw, spike("bone", (0.66, 0.44, 0.34), (0.98, 0.16, 0.3), 0.09)
    )
    turret = model.body.part("turret", (-0.25, 0, 0.5))
    lower = tube(
        ["ochre", "team"], (-0.25, 0, 0.45, 0.24), (-0.66, 0, 0.82, 0.21), (-0.76, 0, 1.32, 0.17), sides=4
    )
    tail = organ(turret, "tail", (-0.25, 0, 0.5), lower)
    upper = tube("ochre", (-0.78, 0, 1.18, 0.15), (-0.62, 0, 1.66, 0.17), (-0.28, 0, 1.86, 0.11), sides=4)
    tip = organ(tail, "tip", (-0.76, 0, 1.28), upper, spike("bone", (-0.35, 0, 1.95), (0.42, 0, 2.14), 0.13))
    bile = organ(tip, "bile", (-0.25, 0, 1.85), egg("acid", (-0.04, 0, 1.78), 0.31))
    legs = (
        ((0.15, 0.34, 0.32), (0.2, 0.88)),
        ((-0.15, 0.38, 0.32), (-0.3, 0.92)),
        ((-0.42, 0.3, 0.32), (-0.76, 0.68)),
    )
    model.add_legs(("ochre", "chitin"), 0.08, 1.6, *legs)

    model.clip("idle", 2.4, swaying(tail, roll=4), swaying(tip, 2, pitch=5), both(claws, swing(yaw=8)))
    model.walks(0.6, 1 / 3, 0.16, swaying(tail, roll=4), both(claws, swing(2, yaw=4)))
    refill = moving([bile], lambda time: grow(keyed(time, {0: 1, 0.1: 0.1, 0.35: 0.1, 1: 1})))
    model.clip(
        "attack", 1.2, moving([tail], bend(strike, pitch=26)), moving([tip], bend(strike, pitch=-24)), refill
    )
    model.collapses(
        0.16, moving([tail], bend(limp, roll=78)), bursting(bile, 0.2), both(claws, bend(limp, yaw=35))
    )
    return model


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
    glow, plate = layered("sinew", "amber", "amber", "sinew"), layered("team", "team", "chitin")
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
        ["sinew", plate, glow, plate, glow, plate, "chitin"],
        *((x, 0, z, r) for x, z, r in rings),
        sides=8,
        flat=0.9,
    )
    sac = organ(model.body, "sac", (-0.15, 0, 0.6), skin)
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
    torso = organ(model.body, "torso", (0.2, 0, 0.65), chest)
    skull = tube(
        ["chitin", "chitin", "bone"],
        (0.3, 0, 1.5, 0),
        (0.46, 0, 1.5, 0.17),
        (0.64, 0, 1.44, 0.13),
        (0.8, 0, 1.32, 0),
        sides=5,
    )
    crest = tube("team", (0.56, 0, 1.54, 0.08), (0.34, 0, 1.7, 0.3), (0.08, 0, 1.92, 0), sides=4, flat=0.25)
    head = organ(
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
    arms = pair(torso, "arm", (0.36, 0.24, 1.26), arm)
    blade = tube(
        "bone",
        (0.5, 0.54, 1.58, 0),
        (0.7, 0.54, 1.42, 0.05),
        (0.94, 0.48, 1.12, 0.055),
        (1.02, 0.42, 0.8, 0.035),
        (0.94, 0.36, 0.42, 0),
        sides=4,
        flat=2.4,
    )
    blades = pair(arms, "scythe", (0.64, 0.54, 1.42), blade)
    legs = (
        ((0.28, 0.2, 0.52), (0.66, 0.72)),
        ((0.1, 0.26, 0.52), (0.1, 0.98)),
        ((-0.08, 0.24, 0.52), (-0.48, 0.9)),
    )
    model.add_legs(("sinew", "chitin"), 0.09, 1.6, *legs)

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


MAKERS = (grub, skitter, spitter, ramhorn, burster, weaver, shade, lobber, matriarch)
