"""The creatures that fly. They rest on the ground here, and the game lifts them."""

from modelling.brood.creature import MOVE_SECONDS, Creature
from modelling.brood.poses import bend, both, bursting, flexing, limp, regrowing, strike, swaying, swing
from modelling.brood.shapes import (
    add_pair,
    add_part,
    add_ring,
    attach,
    bead,
    egg,
    eyes,
    lathe,
    layered,
    ring_of,
    spike,
    tube,
)
from modelling.motion import keyed, moving, shift, stretch, together, turn, wave
from modelling.solids import mirrored


def darter():
    """A dragonfly with a sting."""
    model = Creature(0.35)
    thorax = (
        (-0.1, 0, 0.36, 0.1),
        (0.1, 0, 0.38, 0.3),
        (0.45, 0, 0.38, 0.28),
        (0.62, 0, 0.36, 0.1),
        (0.74, 0, 0.36, 0.17),
        (0.98, 0, 0.28, 0),
    )
    attach(model.body, tube(["team", "team", "chitin", "chitin", "chitin"], *thorax, sides=5))
    attach(model.body, egg("amber", (0.74, 0.15, 0.46), 0.17, sides=4), copies=mirrored)
    for x in (0.2, 0.42):
        attach(model.body, spike("chitin", (x, 0.12, 0.26), (x + 0.16, 0.2, 0), 0.06), copies=mirrored)
    tail = add_part(
        model.body,
        "tail",
        (0, 0, 0.36),
        tube(["chitin", "team"], (-0.55, 0, 0.38, 0.13), (-0.34, 0, 0.38, 0.19), (0, 0, 0.36, 0.17), sides=4),
    )
    barb = (-1.14, 0, 0.2, 0), (-0.92, 0, 0.33, 0.12), (-0.74, 0, 0.37, 0.19), (-0.5, 0, 0.38, 0.13)
    sting = add_part(tail, "sting", (-0.52, 0, 0.38), tube(["bone", "acid", "team"], *barb, sides=4))

    def wings(name, x, sweep):
        spans = (0.1, 0.05), (0.56, 0.17), (0.84, 0.19), (1.06, 0)
        rings = ((x + sweep * y, y, 0.56, radius) for y, radius in spans)
        return add_pair(
            model.body,
            name,
            (x, 0.1, 0.56),
            tube(["jelly", "jelly", "team"], *rings, sides=4, flat=0.1),
        )

    fore, hind = wings("forewing", 0.36, 0.14), wings("hindwing", 0.12, -0.26)

    def beating(times):
        return together(both(fore, swing(times, roll=26)), both(hind, swing(times, 0.5, roll=26)))

    model.clip("idle", 1, beating(5), swaying(tail, pitch=6), swaying(sting, 1, 0.8, pitch=10))
    model.clip(
        "move",
        MOVE_SECONDS,
        beating(3),
        moving([model.body], lambda time: turn(3 * wave(time), 7)),
        swaying(sting, pitch=8),
        stride=8,
    )
    model.clip(
        "attack",
        0.6,
        beating(3),
        moving([tail, sting], bend(strike, pitch=-62)),
        moving([model.body], bend(strike, pitch=-20)),
    )
    model.keels_over(
        165,
        both(fore, bend(limp, roll=-25, yaw=30)),
        both(hind, bend(limp, roll=-10, yaw=20)),
        moving([sting], bend(limp, yaw=50)),
    )
    return model


def manta():
    """A broad ray, with bombs that glow through its back."""
    model, hide = Creature(0.3), layered("jet", "tallow")
    trunk = (
        (-0.62, 0, 0.32, 0.05),
        (-0.3, 0, 0.32, 0.26),
        (0.2, 0, 0.33, 0.34),
        (0.56, 0, 0.3, 0.24),
        (0.68, 0, 0.28, 0),
    )
    attach(model.body, tube(layered("jet", "jet", "tallow"), *trunk, flat=0.6))
    attach(
        model.body,
        tube("bone", (0.5, 0.17, 0.3, 0.08), (0.78, 0.24, 0.3, 0.07), (0.98, 0.13, 0.26, 0), sides=3),
        copies=mirrored,
    )
    eyes(model.body, (0.52, 0.2, 0.39), 0.06)
    attach(
        model.body,
        *(
            bead("amber", (x, 0, z), size)
            for x, z, size in ((0.28, 0.51, 0.12), (0.02, 0.5, 0.14), (-0.24, 0.46, 0.11))
        ),
    )
    bomb = add_part(model.body, "bomb", (0.05, 0, 0.2), egg("amber", (0.05, 0, 0.15), 0.17, 0.88, sides=5))
    inner = tube(
        [hide, layered("team", "tallow")],
        (0.05, 0.02, 0.33, 0.56),
        (0.04, 0.38, 0.34, 0.5),
        (0, 0.62, 0.35, 0.36),
        sides=4,
        flat=0.16,
    )
    wings = add_pair(model.body, "wing", (0.05, 0.15, 0.33), inner)
    outer = tube(
        [layered("team", "tallow"), hide, "bone"],
        (0.01, 0.56, 0.35, 0.38),
        (-0.03, 0.76, 0.35, 0.3),
        (-0.16, 1.04, 0.35, 0.16),
        (-0.46, 1.34, 0.35, 0),
        sides=4,
        flat=0.16,
    )
    tips = add_pair(wings, "wing tip", (0, 0.6, 0.35), outer)
    whip = tube(["bone", "jet"], (-1.25, 0, 0.36, 0), (-1.02, 0, 0.34, 0.08), (-0.55, 0, 0.32, 0.04), sides=4)
    tail = add_part(model.body, "tail", (-0.55, 0, 0.32), whip)

    def flapping(degrees):
        return together(
            both(wings, swing(roll=degrees)),
            both(tips, swing(1, -0.18, roll=1.4 * degrees)),
            swaying(tail, 1, 0.5, yaw=14),
        )

    model.clip("idle", 2, flapping(11))
    model.clip("move", MOVE_SECONDS, flapping(18), swaying(model.body, 1, 0.25, pitch=3), stride=5)
    model.clip("attack", 1, flapping(11), moving([model.body], bend(strike, pitch=-14)), regrowing(bomb))
    model.keels_over(
        180, both(tips, bend(limp, roll=-40)), bursting(bomb, 0.3), moving([tail], bend(limp, yaw=40))
    )
    return model


def drifter():
    """A jellyfish: a bag of gas with a ring of eyes, and tentacles to carry with."""
    model = Creature(1.2)
    profile = (1.25, 0), (1.0, 1.0), (1.3, 0.86), (1.62, 0.7), (1.86, 0)
    skin = lathe(["sinew", "team", "jelly", "jelly"], (0, 0), *profile, sides=12, flute=0.16)
    bell = add_part(model.body, "bell", (0, 0, 1.2), skin)
    attach(bell, egg(["sinew", "flesh", "mint"], (0.24, 0, 1.8), 0.25, sides=4), copies=ring_of(3))
    attach(bell, bead("mint", (0, 0.95, 1.06), 0.11), copies=ring_of(6, 30))
    angles = range(0, 360, 60)
    arm = tube("flesh", (0.42, 0, 1.2, 0.13), (0.68, 0, 0.44, 0.095), sides=3)
    arms = add_ring(model.body, "tentacle", angles, (0.42, 0, 1.15), arm)
    curl = (0.67, 0, 0.5, 0.1), (0.46, 0.1, 0.08, 0.09), (0.62, -0.08, -0.26, 0.08), (0.5, 0.1, -0.6, 0)
    tip = tube(["flesh", "jelly", "mint"], *curl, sides=3)
    ends = add_ring(arms, "tentacle end", angles, (0.67, 0, 0.45), tip)

    def swimming(depth):
        def pulse(time):
            return stretch(1 - depth * wave(time), 1 - depth * wave(time), 1 + 1.5 * depth * wave(time))

        upper = flexing(arms, lambda time: 10 * wave(time), 1 / 6)
        return together(
            moving([bell], pulse), upper, flexing(ends, lambda time: 22 * wave(time, 1, -0.2), 1 / 6)
        )

    model.clip("idle", 2.4, swimming(0.04))
    model.clip(
        "move", MOVE_SECONDS, swimming(0.07), moving([model.body], lambda time: turn(pitch=11)), stride=5
    )
    model.clip(
        "death",
        1.4,
        moving([model.body], lambda time: shift(z=-1.56 * limp(time))),
        moving([bell], lambda time: stretch(z=keyed(time, {0: 1, 0.15: 1.25, 0.5: 0.35}))),
        flexing(arms, lambda time: -66 * limp(time)),
        flexing(ends, lambda time: -16 * limp(time)),
    )
    return model


MAKERS = (darter, manta, drifter)
