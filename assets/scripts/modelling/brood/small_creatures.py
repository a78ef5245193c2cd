"""The worker, and the other small creatures that walk."""

from modelling.brood.creature import Creature, jaws
from modelling.brood.poses import bend, both, breathing, bursting, limp, strike, swaying, swing
from modelling.brood.shapes import add_pair, add_part, attach, egg, eyes, layered, spike, tube
from modelling.motion import grow, keyed, kick, moving, stretch, turn, wave
from modelling.solids import mirrored


def grub():
    """A fat, pale larva with crystal on its back."""
    model, saddle = Creature(0.55), layered("team", "team", "tallow")
    rings = (-0.5, 0.44), (-0.3, 0.6), (-0.08, 0.54), (0.16, 0.6), (0.4, 0.5), (0.6, 0.3)
    attach(
        model.body,
        tube(["tallow", saddle, saddle, "tallow", saddle], *((x, 0, 0.58, r) for x, r in rings), flat=0.8),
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
    tail = add_part(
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
    head = add_part(model.body, "head", (0.45, 0, 0.54), skull)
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
    model, back = Creature(0.48), layered("team", "russet")
    thorax = (-0.3, 0, 0.5, 0.2), (-0.2, 0, 0.62, 0.48), (0.16, 0, 0.56, 0.42), (0.32, 0, 0.48, 0.2)
    attach(model.body, tube(layered("team", "team", "russet"), *thorax, sides=5, flat=0.85))
    attach(model.body, spike("bone", (0.08, 0, 0.8), (-0.3, 0, 1.36), 0.17))
    sting = (-0.92, 0, 1.2, 0), (-0.76, 0, 0.8, 0.2), (-0.54, 0, 0.6, 0.35), (-0.22, 0, 0.52, 0.2)
    tail = add_part(model.body, "tail", (-0.25, 0, 0.5), tube(["bone", back, "russet"], *sting, sides=5))
    skull = (0.2, 0, 0.48, 0.2), (0.42, 0, 0.5, 0.38), (0.76, 0, 0.4, 0)
    head = add_part(model.body, "head", (0.26, 0, 0.48), tube("russet", *skull, sides=5, flat=0.75))
    eyes(head, (0.52, 0.18, 0.64), 0.1)
    fangs = jaws(head, (0.46, 0.24, 0.38), 0.56, 0.15)
    hips, feet = (
        ((0.16, 0.26, 0.42), (0, 0.3, 0.42), (-0.15, 0.26, 0.42)),
        ((0.42, 0.72), (-0.06, 0.84), (-0.54, 0.7)),
    )
    model.add_legs(("russet", "chitin"), 0.11, 1.7, *zip(hips, feet, strict=True))

    model.clip(
        "idle", 1.6, swaying(tail, yaw=16), swaying(head, 1, 0.5, yaw=10), both(fangs, swing(3, yaw=12))
    )
    model.walks(0.8, 1 / 4, 0.22, swaying(tail, phase=0.5, yaw=14))
    snap = both(fangs, lambda time: turn(yaw=keyed(time, {0: 0, 0.1: 40, 0.25: -16, 0.6: 25, 1: 0})))
    model.clip("attack", 0.4, model.lunging(0.2, 8), snap, moving([tail], bend(strike, pitch=25)))
    model.keels_over(175, moving([tail], bend(limp, pitch=-45)))
    return model


def burster():
    """A tick, so swollen that it glows and has split its shell."""
    model = Creature(0.35)
    skull = (-0.3, 0, 0.34, 0), (0.3, 0, 0.38, 0.42), (0.72, 0, 0.36, 0.26), (1.0, 0, 0.24, 0)
    attach(model.body, tube("chitin", *skull, sides=5, flat=0.7))
    eyes(model.body, (0.78, 0.14, 0.48), 0.08)
    sac = add_part(model.body, "sac", (0, 0, 0.4), egg("amber", (-0.3, 0, 1.1), 0.66, 1.2, sides=7))
    attach(sac, egg("amber", (0.06, 0.4, 0.76), 0.42, sides=5), copies=mirrored)
    shell = (
        (-1.0, 0, 0.8, 0),
        (-0.86, 0, 1.48, 0.28),
        (-0.3, 0, 1.86, 0.26),
        (0.27, 0, 1.44, 0.32),
        (0.52, 0, 0.56, 0.2),
    )
    attach(sac, tube("team", *shell, sides=4, flat=0.45))
    attach(
        sac,
        spike("bone", (-0.25, 0, 1.9), (-0.34, 0, 2.36), 0.13),
        spike("bone", (0.25, 0, 1.5), (0.48, 0, 1.92), 0.13),
    )
    hips, feet = (
        ((0.45, 0.2, 0.3), (0.15, 0.28, 0.3), (-0.1, 0.2, 0.3)),
        ((0.72, 0.62), (0.1, 0.88), (-0.52, 0.74)),
    )
    model.add_legs(("chitin", "chitin"), 0.095, 1.6, *zip(hips, feet, strict=True))

    model.clip("idle", 1.2, breathing(sac, 0.04, 2))
    model.walks(0.64, 1 / 4, 0.16, swaying(sac, 1, 0.2, roll=8))
    model.clip("attack", 0.4, moving([sac], lambda time: grow(1 + 0.14 * kick(time))))
    model.keels_over(180, bursting(sac, 0.08, 0.2))
    return model


def weaver():
    """A pale water strider on stilts, with a lantern of silk."""
    model, back = Creature(0.8), layered("team", "membrane")
    thorax = (
        (-0.25, 0, 0.82, 0.1),
        (-0.08, 0, 0.84, 0.33),
        (0.22, 0, 0.84, 0.28),
        (0.36, 0, 0.86, 0.1),
        (0.48, 0, 0.88, 0.21),
        (0.68, 0, 0.8, 0),
    )
    attach(model.body, tube([back, back, back, "membrane", "membrane"], *thorax, sides=5))
    eyes(model.body, (0.54, 0.15, 0.98), 0.08, "mint")
    attach(
        model.body,
        tube("mint", (0.5, 0.05, 0.98, 0.02), (0.62, 0.2, 1.3, 0.06), (0.86, 0.3, 1.36, 0), sides=3),
        copies=mirrored,
    )
    bulb = (
        (-0.18, 0, 0.84, 0.1),
        (-0.34, 0, 1.02, 0.32),
        (-0.46, 0, 1.22, 0.4),
        (-0.52, 0, 1.54, 0.28),
        (-0.46, 0, 1.86, 0),
    )
    lantern = add_part(
        model.body,
        "lantern",
        (-0.2, 0, 0.84),
        tube(["membrane", "team", "mint", "mint"], *bulb),
    )
    palp = tube("membrane", (0.36, 0.1, 0.8, 0.05), (0.6, 0.24, 0.62, 0.06), (0.84, 0.08, 0.6, 0), sides=3)
    palps = add_pair(model.body, "palp", (0.36, 0.1, 0.8), palp)
    legs = (
        ((0.2, 0.14, 0.8), (0.85, 0.72)),
        ((0.05, 0.18, 0.8), (0, 1.05)),
        ((-0.1, 0.14, 0.8), (-0.85, 0.76)),
    )
    model.add_legs(("team", "chitin"), 0.15, 1.55, *legs)

    model.clip("idle", 2, breathing(lantern, 0.06), both(palps, swing(3, pitch=18, yaw=12)))
    model.walks(0.9, 1 / 3, 0.16, swaying(lantern, 2, pitch=5))
    model.clip(
        "attack", 0.7, moving([lantern], bend(strike, pitch=55)), both(palps, bend(strike, pitch=-50, yaw=25))
    )
    model.collapses(
        0.6, moving([lantern], lambda time: turn(roll=70 * limp(time)) @ grow(1 - 0.3 * limp(time)))
    )
    return model


MAKERS = (grub, skitter, burster, weaver)
