"""The living buildings. They are round, since the camera may be on any side."""

from modelling.brood.living_building import GROUND, LivingBuilding, sagging
from modelling.brood.poses import bend, breathing, bursting, flexing, limp
from modelling.brood.shapes import (
    add_part,
    add_ring,
    attach,
    bead,
    egg,
    lathe,
    layered,
    ring_of,
    spike,
    striped,
    tube,
)
from modelling.motion import grow, keyed, moving, together, turn, wave
from modelling.solids import mirrored


def heart():
    """A great red heart that beats in a cage of ribs."""
    model = LivingBuilding(5)
    cup = lathe(["chitin", "sinew"], (0, 0), (0.2, 1.65), (0.85, 1.4), (1.15, 0.8), sides=12, flute=0.15)
    base = add_part(model, "base", GROUND, cup)
    petal = (0.9, 0, 1.15, 0.25), (1.55, 0, 0.95, 0.6), (2.0, 0, 0.55, 0.42), (2.35, 0, 0.15, 0)
    attach(base, tube("team", *petal, sides=4, flat=0.35), copies=ring_of(6))
    profile = (0.9, 0.5), (1.6, 1.1), (2.35, 1.25), (2.95, 0.85), (3.2, 0)
    core = add_part(model, "core", (0, 0, 1), lathe("blood", (0, 0), *profile, sides=9, twist=0.5))
    artery = (0.35, 0, 2.8, 0.34), (0.42, 0, 3.45, 0.24), (0.7, 0, 3.9, 0.3)
    attach(core, tube(["sinew", "team"], *artery, sides=5, mouth="amber"), copies=ring_of(3))
    vein = (0.5, 0, 3.12, 0.16), (1.0, 0.12, 2.8, 0.15), (1.26, -0.14, 2.2, 0.13), (1.0, 0.1, 1.35, 0)
    attach(core, tube("team", *vein, sides=3), copies=ring_of(3))
    rib = (1.35, 0, 0.3, 0.3), (1.9, 0, 1.35, 0.25), (1.92, 0, 2.4, 0.18), (1.35, 0, 3.45, 0)
    ribs = add_ring(
        model, "rib", range(30, 390, 60), (1.35, 0, 0.3), tube(["chitin", "bone", "bone"], *rib, sides=4)
    )

    def beating(times, depth):
        beat = {0: 0, 0.1: 1, 0.25: 0.1, 0.35: 0.7, 0.6: 0}
        return together(
            moving([core], lambda time: grow(1 + depth * keyed(time * times % 1, beat))),
            flexing(ribs, lambda time: 25 * depth * (1 - wave(time, 1, 0.25))),
        )

    model.clip("idle", 1.6, beating(1, 0.07))
    model.clip("work", 1.4, beating(2, 0.12))
    model.grows([base], [core], ribs.values())
    model.withers(
        bursting(core, 0.25, 0.3), sagging(base, 0.6), flexing(ribs, lambda time: 52 * limp(time), 0.02)
    )
    return model


def bladder():
    """A cluster of pale sacs that fill and empty in turn."""
    model, sacs = LivingBuilding(2), []
    for index, (x, y, size) in enumerate(((-0.2, 0.2, 0.62), (0.48, -0.12, 0.42), (-0.2, -0.52, 0.34))):
        profile = (0.1, 0.45), (0.7, 0.95), (1.35, 1.0), (1.9, 0.68), (2.15, 0.25), (2.45, 0.32)
        rings = ((0.1 + size * z, size * radius) for z, radius in profile)
        skin = lathe(
            ["flesh", "tallow", "tallow", "team", "sinew"],
            (x, y),
            *rings,
            sides=8,
            twist=0.5,
            mouth="crystal",
        )
        sacs.append(add_part(model, f"sac {index}", (x, y, 0.1), skin))
    tusks = model.part("tusks", GROUND)
    attach(
        tusks,
        tube("bone", (0.62, 0, 0.1, 0.12), (0.92, 0, 0.42, 0.09), (0.88, 0, 0.85, 0), sides=3),
        copies=ring_of(4, 45),
    )

    model.clip("idle", 3, *(breathing(sac, 0.05, 1, index / 3) for index, sac in enumerate(sacs)))
    model.grows(sacs[:1], sacs[1:], [tusks])
    model.withers(sagging(sacs[0], 0.2), bursting(sacs[1], 0.15), bursting(sacs[2], 0.3), sagging(tusks, 0.6))
    return model


def warren():
    """A low, plated mound with four burrows, and a clutch of eggs on top."""
    model = LivingBuilding(4)
    profile = (0.15, 1.5), (0.85, 1.35), (1.35, 0.95), (1.6, 0.78), (1.72, 0.88)
    dome = add_part(
        model,
        "dome",
        GROUND,
        lathe(["russet", "russet", "chitin", "ochre"], (0, 0), *profile, sides=8, twist=0.5, mouth="sinew"),
    )
    plate = (0.75, 0, 1.55, 0.2), (1.3, 0, 1.1, 0.56), (1.85, 0, 0.2, 0)
    attach(
        dome,
        tube("team", *plate, sides=4, flat=0.4),
        spike("bone", (1.2, 0, 1.2), (1.7, 0, 1.85), 0.17),
        copies=ring_of(4, 45),
    )
    burrows = model.part("burrows", GROUND)
    tunnel = tube(
        ["ochre", "chitin"], (0.9, 0, 0.62, 0.6), (1.55, 0, 0.52, 0.52), (1.8, 0, 0.55, 0.56), mouth="amber"
    )
    attach(burrows, tunnel, copies=ring_of(4))
    tusk = spike("bone", (1.72, 0.34, 0.85), (1.98, 0.2, 0.35), 0.13)
    attach(burrows, tusk, copies=lambda triangles: ring_of(4)(mirrored(triangles)))
    places = (0.34, 0, 1.82), (-0.2, 0.32, 1.78), (-0.2, -0.32, 1.86)
    eggs = [
        add_part(dome, f"egg {index}", at, egg(["amber", "amber", "tallow"], at, 0.33, 1.3, sides=5))
        for index, at in enumerate(places)
    ]

    def stirring(depth, times):
        return together(*(breathing(each, depth, times, index / 3) for index, each in enumerate(eggs)))

    model.clip("idle", 3, stirring(0.08, 1), breathing(dome, 0.015))
    model.clip("work", 1.6, stirring(0.18, 2), breathing(dome, 0.03), breathing(burrows, -0.04, 2))
    model.grows([dome], [burrows], eggs)
    model.withers(
        sagging(dome, 0.35, 4),
        sagging(burrows, 0.5),
        *(bursting(each, 0.1 + 0.1 * index) for index, each in enumerate(eggs)),
    )
    return model


def ganglion():
    """A brain on a stalk, among nerves whose ends glow."""
    model = LivingBuilding(3)
    stalk = add_part(
        model,
        "stalk",
        GROUND,
        lathe(
            ["sinew", "sinew"], (0, 0), (0.15, 0.8), (0.7, 0.34), (1.35, 0.42), sides=8, flute=0.3, twist=0.5
        ),
    )
    attach(
        stalk,
        tube("team", (0.25, 0, 0.85, 0.12), (0.72, 0, 1.15, 0.42), (1.25, 0, 1.3, 0), sides=4, flat=0.25),
        copies=ring_of(4),
    )
    brain = add_part(
        stalk,
        "brain",
        (0, 0, 1.3),
        egg(["sinew", "mint", "mint"], (0, 0, 1.8), 0.66, 0.85),
    )
    for x, size in ((-0.6, 0.72), (-0.21, 1), (0.21, 1), (0.6, 0.72)):
        arc = (
            (0, 0.02, 0.44, 0),
            (0.04, 0.27, 0.47, 0.27),
            (-0.05, 0.62, 0.22, 0.27),
            (0.04, 0.7, -0.16, 0.24),
            (0, 0.4, -0.45, 0),
        )
        fold = tube(
            "flesh", *((x + dx, size * y, 1.8 + size * z, radius) for dx, y, z, radius in arc), sides=5
        )
        attach(brain, fold, copies=mirrored)
    nerve = tube(
        ["sinew", "team", "bone"],
        (0.9, 0, 0.1, 0.16),
        (1.45, 0, 0.7, 0.12),
        (1.55, 0, 1.5, 0.08),
        (1.35, 0, 2.2, 0.03),
        sides=3,
    )
    nerves = add_ring(
        model, "nerve", range(45, 405, 90), (0.9, 0, 0.1), nerve, bead("mint", (1.33, 0, 2.3), 0.2)
    )

    model.clip("idle", 3, breathing(brain, 0.03), flexing(nerves, lambda time: 4 * wave(time), 0.25))
    model.clip("work", 1.4, breathing(brain, 0.07, 2), flexing(nerves, lambda time: 8 * wave(time) - 8, 0.25))
    model.grows([stalk], [brain], nerves.values())
    model.withers(
        bursting(brain, 0.2, 0.5),
        sagging(stalk, 0.4, 12),
        flexing(nerves, lambda time: -75 * limp(time), 0.03),
    )
    return model


def roost():
    """A tall, twisted tree, with wings for leaves and cocoons for fruit."""
    model = LivingBuilding(4)
    profile = (0.15, 1.25), (0.8, 0.68), (1.8, 0.44), (2.9, 0.4), (3.5, 0.55), (3.8, 0.25)
    bark = striped("chitin", "chitin", "ochre", "ochre")
    trunk = add_part(
        model,
        "trunk",
        GROUND,
        lathe(bark, (0, 0), *profile, sides=8, flute=0.25, twist=0.6),
        spike("bone", (0, 0, 3.7), (0, 0, 4.9), 0.27, 4),
    )
    angles = range(0, 360, 90)
    bough = tube(["chitin", "bone"], (0.25, 0, 1.9, 0.2), (1.1, 0, 2.55, 0.14), (1.9, 0, 2.4, 0), sides=3)
    attach(trunk, bough, copies=ring_of(4))
    pod = lathe(
        ["amber", "amber", "tallow", "tallow"],
        (1.4, 0),
        (1.0, 0),
        (1.3, 0.3),
        (1.7, 0.33),
        (2.1, 0.1),
        (2.5, 0.03),
        sides=5,
    )
    cocoons = add_ring(trunk, "cocoon", angles, (1.4, 0, 2.5), pod)
    sail = tube(
        ["membrane", "team", "team"],
        (0.3, 0, 3.3, 0.1),
        (0.9, 0, 3.75, 0.45),
        (1.5, 0, 4.0, 0.52),
        (2.25, 0, 3.95, 0),
        sides=4,
        flat=0.1,
    )
    sails = add_ring(trunk, "sail", range(45, 405, 90), (0.3, 0, 3.3), sail)

    def stirring(degrees, times):
        return together(
            flexing(sails, lambda time: degrees * wave(time, times)),
            flexing(cocoons, lambda time: 0.7 * degrees * wave(time), 0.25),
        )

    model.clip("idle", 3, stirring(5, 1))
    model.clip("work", 1.4, stirring(16, 2))
    model.grows([trunk], sails.values(), cocoons.values())
    model.withers(
        sagging(trunk, 0.35, 14),
        flexing(sails, lambda time: 70 * limp(time)),
        *(bursting(each, 0.1 + angle / 1000) for angle, each in cocoons.items()),
    )
    return model


def maw():
    """A pit with five toothed jaws, and a tongue."""
    model = LivingBuilding(4)
    gullet = lathe(
        ["chitin", "sinew", "flesh"],
        (0, 0),
        (0.15, 1.5),
        (0.6, 1.3),
        (0.95, 1.25),
        (1.0, 0.95),
        sides=10,
        flute=0.1,
        mouth="amber",
    )
    throat = add_part(model, "throat", GROUND, gullet)
    attach(throat, spike("bone", (1.0, 0, 0.95), (0.6, 0, 1.45), 0.15), copies=ring_of(5, 36))
    hide = layered("flesh", "chitin", "team")
    lip = (
        (1.0, 0, 0.6, 0.45),
        (1.55, 0, 1.35, 0.74),
        (1.62, 0, 2.15, 0.55),
        (1.35, 0, 2.75, 0.2),
        (0.85, 0, 3.1, 0),
    )
    teeth = [
        spike("bone", (x, side * y, z), (x - 0.55, side * 0.8 * y, z + 0.12), 0.13)
        for x, y, z in ((1.5, 0.55, 1.55), (1.52, 0.38, 2.2))
        for side in (1, -1)
    ]
    jaws = add_ring(
        model,
        "jaw",
        range(0, 360, 72),
        (1.0, 0, 0.6),
        tube([hide, hide, hide, "bone"], *lip, flat=0.35),
        *teeth,
    )
    tongue = add_part(
        throat,
        "tongue",
        (0, 0, 0.7),
        tube(
            "blood", (0, 0, 0.6, 0.3), (0.14, 0, 1.4, 0.22), (-0.12, 0, 2.0, 0.14), (0.1, 0, 2.5, 0), sides=4
        ),
    )

    def licking(degrees):
        return moving([tongue], lambda time: turn(degrees * wave(time), degrees * wave(time, 1, 0.25)))

    model.clip("idle", 3, flexing(jaws, lambda time: 4 * wave(time), 0.2), licking(10))
    model.clip(
        "work", 1.4, flexing(jaws, lambda time: keyed(time, {0: 0, 0.4: 8, 0.55: -24, 1: 0})), licking(16)
    )
    model.grows([throat], jaws.values(), [tongue])
    model.withers(
        flexing(jaws, lambda time: 62 * limp(time), 0.03),
        sagging(throat, 0.55),
        moving([tongue], bend(limp, roll=75)),
    )
    return model


MAKERS = (heart, bladder, warren, ganglion, roost, maw)
