"""The living buildings that guard a base."""

from modelling.brood.living_building import GROUND, LivingBuilding, sagging
from modelling.brood.poses import breathing, bursting, limp, regrowing, strike, swaying
from modelling.brood.shapes import add_part, attach, bead, egg, lathe, ring_of, spike, tube
from modelling.motion import ease, grow, kick, moving, shift, stretch, turn
from modelling.rig import Model
from modelling.solids import mirrored


def thorn():
    """A bud that bristles with spines, and aims the longest."""
    model = LivingBuilding(2)
    stem = lathe(
        ["chitin", "russet", "russet"],
        (0, 0),
        (0.1, 0.6),
        (0.42, 0.56),
        (0.7, 0.3),
        (1.15, 0.26),
        sides=8,
        flute=0.2,
    )
    bulb = add_part(model, "bulb", GROUND, stem)
    attach(bulb, spike("bone", (0.42, 0, 0.4), (0.9, 0, 0.8), 0.13), copies=ring_of(5))
    pod = (-0.7, 0, 1.25, 0), (-0.42, 0, 1.3, 0.42), (0, 0, 1.36, 0.52), (0.34, 0, 1.4, 0.36)
    skin = tube(["chitin", "team", "team"], *pod, sides=10, flute=0.2, mouth="amber")
    head = add_part(model.part("turret", (0, 0, 1)), "head", (0, 0, 1), skin)
    quills = add_part(head, "quills", (-0.1, 0, 1.35), spike("bone", (-0.1, 0, 1.75), (-0.55, 0, 2.4), 0.15))
    attach(
        quills,
        spike("bone", (-0.14, 0.3, 1.6), (-0.6, 0.72, 2.0), 0.14),
        spike("bone", (-0.14, 0.42, 1.3), (-0.6, 0.92, 1.35), 0.13),
        copies=mirrored,
    )
    attach(
        head,
        tube("chitin", (0.15, 0.36, 1.38, 0.12), (0.5, 0.4, 1.42, 0.1), (0.8, 0.24, 1.44, 0), sides=3),
        copies=mirrored,
    )
    spine = add_part(head, "spine", (0.22, 0, 1.39), spike("bone", (0.22, 0, 1.39), (1.25, 0, 1.5), 0.17, 4))

    model.clip("idle", 3, swaying(head, roll=4), breathing(quills, 0.06, 2), breathing(bulb, 0.03))
    recoil = moving([head], lambda time: shift(x=-0.1 * kick(time)) @ turn(pitch=-12 * kick(time)))
    model.clip(
        "attack", 0.7, recoil, regrowing(spine), moving([quills], lambda time: grow(1 + 0.2 * kick(time)))
    )
    model.grows([bulb], [head], [spine, quills])
    droop = moving(
        [head], lambda time: shift(0, -0.2 * limp(time), -0.55 * limp(time)) @ turn(roll=70 * limp(time))
    )
    model.withers(sagging(bulb, 0.45), droop, bursting(quills, 0.15, 0.5))
    return model


def sporecap():
    """A spotted toadstool, whose vents puff acid at the sky."""
    model = LivingBuilding(2)
    stalk = add_part(
        model,
        "stalk",
        GROUND,
        lathe(
            ["sinew", "tallow", "tallow"],
            (0, 0),
            (0.1, 0.55),
            (0.45, 0.36),
            (1.0, 0.22),
            (1.5, 0.3),
            twist=0.5,
        ),
    )
    attach(stalk, egg("acid", (0.6, 0, 0.32), 0.19, sides=5), copies=ring_of(3, 20))
    turret = stalk.part("turret", (0, 0, 1.4))
    top = lathe(
        ["acid", "bone", "team", "moss"],
        (0, 0),
        (1.42, 0.2),
        (1.3, 0.92),
        (1.45, 0.95),
        (1.8, 0.66),
        (2.0, 0),
        sides=10,
        twist=0.5,
    )
    cap = add_part(turret, "cap", (0, 0, 1.4), top)
    attach(cap, bead("acid", (0.78, 0, 1.62), 0.12), copies=ring_of(5))
    vents = cap.part("vents", (0, 0, 1.8))
    attach(
        vents,
        tube(
            ["moss", "bone"],
            (0.22, 0, 1.8, 0.19),
            (0.3, 0, 2.25, 0.11),
            (0.37, 0, 2.5, 0.18),
            sides=5,
            mouth="acid",
        ),
        copies=ring_of(3),
    )

    model.clip("idle", 3, swaying(cap, roll=4), breathing(vents, 0.06, 2))
    puff = moving([cap], lambda time: shift(z=-0.25 * kick(time)) @ stretch(z=1 - 0.2 * kick(time)))
    model.clip("attack", 0.6, puff, moving([vents], lambda time: stretch(z=1 - 0.4 * strike(time))))
    model.grows([stalk], [cap], [vents])
    model.withers(sagging(stalk, 0.35, 18), bursting(vents, 0.15))
    return model


def bramble():
    """A knot of thorny stems."""
    model = Model()
    knot = add_part(
        model,
        "knot",
        GROUND,
        lathe(
            ["chitin", "sinew", "team"],
            (0, 0),
            (0, 0.5),
            (0.4, 0.44),
            (0.72, 0.36),
            (0.95, 0),
            sides=8,
            flute=0.2,
            twist=0.5,
        ),
    )
    thorns = add_part(model, "thorns", GROUND, spike("bone", (0, 0, 0.8), (0, 0, 1.35), 0.12))
    stem = tube(
        ["chitin", "sinew", "bone"],
        (0.42, -0.2, 0, 0.13),
        (0.46, 0.12, 0.45, 0.12),
        (0.3, 0.3, 0.8, 0.09),
        (0.42, 0.42, 1.2, 0),
        sides=3,
    )
    attach(thorns, stem, copies=ring_of(4))

    model.clip(
        "build",
        1,
        moving([knot], lambda time: grow(0.3 + 0.7 * ease(time, 0, 0.45))),
        moving([thorns], lambda time: grow(ease(time, 0.3, 0.95))),
    )
    model.clip("death", 1.2, sagging(knot, 0.25), sagging(thorns, 0.3, 10))
    return model


MAKERS = (thorn, sporecap, bramble)
