"""Makes the stock models: `uv run assets/scripts/make_models.py`."""

import math
from functools import partial

from modelling import Model, block, drum, fourfold, lump, mirrored, rod, slab
from output import run


def tracks(model, length, y, width, height):
    end = length / 2
    profile = [
        (-end + 0.14, 0),
        (end - 0.18, 0),
        (end, height * 0.6),
        (end - 0.06, height),
        (-end, height * 0.9),
    ]
    model.body("rubber", mirrored(slab(profile, y, width)))
    outer = y + width / 2
    model.body(
        "steel",
        mirrored(
            slab(
                [
                    (-end + 0.2, 0.07),
                    (end - 0.24, 0.07),
                    (end - 0.14, height * 0.62),
                    (-end + 0.14, height * 0.62),
                ],
                outer,
                0.02,
            )
        ),
    )


def wheel(model, x, y, radius, width):
    model.body(
        "rubber", mirrored(rod((x, y - width / 2, radius), (x, y + width / 2, radius), radius, sides=8))
    )
    model.body(
        "shell",
        mirrored(
            rod((x, y + width / 2, radius), (x, y + width / 2 + 0.04, radius), radius * 0.5, 0, sides=5)
        ),
    )


def buggy():
    model = Model(pivot=(-0.3, 0))
    wheel(model, 0.5, 0.46, 0.22, 0.18)
    wheel(model, -0.48, 0.48, 0.28, 0.24)
    model.body("iron", block((0, 0), (1.2, 0.74), (0.16, 0.28)))
    model.body("team", block((0.04, 0), (1.56, 0.7), (0.26, 0.5), top=(0.66, 0.8), cut=0.16, lean=-0.2))
    model.body("glass", block((0.16, 0), (0.52, 0.44), (0.46, 0.64), top=(0.4, 0.7), lean=-0.1))
    model.body("shell", block((-0.76, 0), (0.2, 0.96), (0.68, 0.72), lean=-0.03))
    model.body("iron", mirrored(rod((-0.6, 0.22, 0.42), (-0.76, 0.26, 0.68), 0.035, sides=3)))
    model.body("lamp", mirrored(block((0.75, 0.13), (0.08, 0.1), (0.28, 0.35))))
    model.turret("shell", block((0, 0), (0.36, 0.32), (0.5, 0.8), top=0.75))
    model.turret("iron", mirrored(rod((0.05, 0.07, 0.73), (0.62, 0.07, 0.73), 0.04, sides=4)))
    return model


def tank():
    model = Model(pivot=(-0.1, 0))
    tracks(model, 1.7, 0.5, 0.32, 0.36)
    model.body(
        "shell", slab([(-0.76, 0.14), (0.66, 0.14), (0.84, 0.32), (0.42, 0.54), (-0.72, 0.54)], 0, 0.74)
    )
    model.body("team", mirrored(block((-0.02, 0.5), (1.62, 0.38), (0.34, 0.47), top=(0.84, 0.8), lean=-0.05)))
    model.body("iron", block((-0.62, 0), (0.24, 0.54), (0.5, 0.59)))
    model.body("lamp", mirrored(block((0.75, 0.25), (0.08, 0.12), (0.33, 0.41))))
    model.turret("team", block((-0.02, 0), (0.92, 0.76), (0.54, 0.82), top=(0.7, 0.72), cut=0.18, lean=-0.06))
    model.turret("iron", block((0.42, 0), (0.24, 0.26), (0.58, 0.77)))
    model.turret("steel", rod((0.5, 0, 0.68), (1.16, 0, 0.7), 0.062))
    model.turret("iron", rod((1.1, 0, 0.7), (1.28, 0, 0.705), 0.092))
    model.turret("shell", drum((-0.14, 0.06), (0.82, 0.88), 0.14, 0.11, sides=6))
    return model


def artillery():
    model = Model(pivot=(-0.36, 0))
    tracks(model, 1.75, 0.42, 0.26, 0.3)
    model.body("shell", block((0, 0), (1.7, 0.84), (0.2, 0.42), top=0.93))
    model.body("team", block((0.6, 0), (0.56, 0.92), (0.36, 0.62), top=(0.55, 0.85), lean=-0.08))
    model.body("glass", block((0.76, 0), (0.16, 0.56), (0.46, 0.58), top=(0.3, 0.95), lean=-0.04))
    model.body("hazard", mirrored(slab([(-0.8, 0.42), (-0.8, 0.24), (-1.04, 0.02), (-1.0, 0.2)], 0.42, 0.16)))
    model.turret("iron", drum((0, 0), (0.42, 0.52), 0.42))
    model.turret("team", mirrored(slab([(-0.42, 0.5), (0.42, 0.5), (0.2, 1.0), (-0.2, 1.0)], 0.28, 0.22)))
    model.turret("shell", rod((-0.4, 0, 0.58), (0.4, 0, 1.14), 0.18))
    model.turret("steel", rod((0.4, 0, 1.14), (1.16, 0, 1.67), 0.09))
    model.turret("iron", rod((1.04, 0, 1.586), (1.26, 0, 1.74), 0.13))
    return model


def harvester():
    model = Model()
    for x in (-0.58, -0.08, 0.42):
        model.body("rubber", mirrored(rod((x, 0.36, 0.22), (x, 0.58, 0.22), 0.24, sides=6)))
    model.body("iron", block((-0.06, 0), (1.5, 0.8), (0.18, 0.44)))
    model.body("team", block((-0.34, 0), (0.86, 0.9), (0.44, 0.92), top=(1.2, 1.24)))
    model.body("rubber", block((-0.34, 0), (0.86, 0.94), (0.9, 0.93)))
    model.body("crystal", lump((-0.34, 0, 0.94), (0.36, 0.4, 0.2), 3, sides=5))
    model.body("shell", block((0.44, 0), (0.52, 0.78), (0.44, 0.96), top=(0.62, 0.84), lean=-0.07))
    model.body("glass", block((0.47, 0), (0.42, 0.76), (0.68, 0.88), top=(0.76, 0.93), lean=-0.03))
    model.body("ember", drum((0.36, 0.16), (0.96, 1.06), 0.07, sides=4))
    model.body(
        "hazard", slab([(0.66, 0.06), (1.08, 0.02), (0.86, 0.22), (0.78, 0.48), (0.66, 0.48)], 0, 1.16)
    )
    return model


def walker():
    model = Model()
    hip, knee, ankle = (0.3, 0.3, 1.15), (0.78, 0.78, 1.3), (1.0, 1.0, 0.14)
    model.body("iron", fourfold(rod(hip, knee, 0.13, sides=4)), drum((0, 0), (0.85, 1.35), 0.34, 0.58, 0.5))
    model.body("shell", fourfold(rod((0.74, 0.74, 1.52), ankle, 0.12, 0.25, 0.17, 0.09, sides=4)))
    model.body("team", fourfold(rod((0.76, 0.76, 1.56), (0.97, 0.97, 0.85), 0.15, 0.27, 0.12, sides=4)))
    model.body("rubber", fourfold(drum((1.0, 1.0), (0, 0.18), 0.26, 0.15, sides=5)))
    model.turret("team", block((0, 0), (1.5, 1.1), (1.62, 2.16), top=(0.6, 0.7), cut=0.3, lean=-0.14))
    model.turret("shell", block((0, 0), (0.96, 0.7), (1.34, 1.62), top=1.56, cut=0.19))
    model.turret("ember", block((0.58, 0), (0.2, 0.42), (1.78, 1.92), top=(0.6, 0.9), lean=-0.05))
    model.turret("shell", mirrored(block((0, 0.72), (0.9, 0.36), (1.62, 2.02), top=0.8)))
    model.turret("iron", mirrored(rod((0.4, 0.72, 1.8), (1.3, 0.72, 1.8), 0.13, 0.09)))
    model.turret("lamp", mirrored(rod((1.02, 0.72, 1.8), (1.16, 0.72, 1.8), 0.14)))
    model.turret("iron", block((-0.5, 0), (0.4, 0.56), (1.9, 2.3), top=0.8))
    return model


def founded(side, **options):
    """A building's start: the pad that it stands on."""
    model = Model(**options)
    model.body("concrete", block((0, 0), (side, side), (0, 0.2), top=1 - 0.16 / side, cut=side * 0.08))
    return model


def hq():
    model = founded(5, pivot=(-0.35, 0))
    model.body("shell", block((0, 0), (3.7, 3.7), (0.2, 1.3), top=0.86, cut=0.8))
    model.body("team", block((0, 0), (3.35, 3.35), (1.3, 1.75), top=0.76, cut=0.75))
    model.body("iron", fourfold(block((1.76, 1.76), (1.05, 1.05), (0.2, 0.95), top=0.8, cut=0.16)))
    model.body("team", fourfold(block((1.76, 1.76), (0.9, 0.9), (0.95, 1.16), top=0.6)))
    model.body("steel", fourfold(slab([(1.5, 0.2), (2.2, 0.2), (2.05, 1.05), (1.5, 1.15)], 0, 1.3)))
    model.body("rubber", fourfold(slab([(2.0, 0.2), (2.23, 0.2), (2.12, 0.82), (2.0, 0.82)], 0, 0.94)))
    model.body("ember", fourfold(block((2.09, 0), (0.08, 0.8), (0.88, 0.96))))
    model.body("shell", drum((0, 0), (1.75, 2.45), 1.05, 0.85))
    model.body("lamp", drum((0, 0), (2.45, 2.75), 0.88, 1.05))
    model.body("shell", drum((0, 0), (2.75, 2.9), 1.22))
    model.body("team", drum((0, 0), (2.9, 3.15), 1.18, 0.72))
    model.body("steel", drum((0.4, 0.3), (3.1, 4.4), 0.06, 0.02, sides=4))
    model.body("ember", drum((0.4, 0.3), (4.34, 4.52), 0, 0.08, 0, sides=4))
    model.turret("iron", drum((0, 0), (3.1, 3.55), 0.1, sides=4))
    model.turret("shell", rod((0, 0, 3.5), (0.08, 0.04, 3.7), 0.1, 0.42, sides=8))
    model.turret("lamp", rod((0.08, 0.04, 3.7), (0.18, 0.09, 3.95), 0.09, 0, sides=4))
    return model


def depot():
    model = founded(3)
    for y in (-0.66, 0.66):
        model.body("shell", drum((-0.58, y), (0.2, 1.5), 0.62, sides=10))
        model.body("team", drum((-0.58, y), (1.5, 1.86), 0.66, 0.52, 0.2, sides=10))
        model.body("lamp", drum((-0.58, y), (1.06, 1.18), 0.635, sides=10))
    model.body("iron", block((-0.58, 0), (0.4, 0.5), (0.2, 1.6)))
    model.body("team", block((0.72, 0.56), (1.0, 1.3), (0.2, 0.9), top=0.9))
    model.body("shell", block((0.72, 0.56), (0.6, 0.8), (0.9, 1.0), top=0.85))
    model.body("iron", block((0.72, -0.72), (0.76, 0.8), (0.2, 0.6), top=1.3))
    model.body("crystal", lump((0.72, -0.72, 0.62), (0.4, 0.42, 0.22), 5, sides=5))
    return model


def factory():
    model = founded(4)

    def arch(x, length, radius, height):
        turns = [math.pi * step / 5 for step in range(6)]
        profile = [(radius * math.cos(turn), 0.75 + height * math.sin(turn)) for turn in turns]
        return slab([(radius, 0.2), *profile, (-radius, 0.2)], x, length)[:, ::-1, [1, 0, 2]] - (0, 0.4, 0)

    model.body("shell", arch(0, 3.1, 1.3, 1.1))
    model.body("team", arch(1.3, 0.7, 1.4, 1.22), arch(-1.3, 0.7, 1.4, 1.22), arch(0, 0.4, 1.36, 1.17))
    model.body("rubber", arch(0, 3.34, 0.92, 0.62))
    model.body("ember", block((0, -0.4), (3.38, 1.0), (1.42, 1.52)))
    model.body("hazard", block((0, -0.4), (3.76, 1.8), (0.2, 0.24)))
    model.body("iron", block((0, 1.38), (3.1, 0.9), (0.2, 1.1), top=0.92))
    model.body("lamp", *(block((x, -1.7), (0.5, 0.06), (0.48, 0.68)) for x in (-0.58, 0.58)))
    for x, top in ((-1.0, 3.0), (-0.25, 2.6)):
        model.body("steel", drum((x, 1.38), (1.1, top), 0.3, 0.22))
        model.body("team", drum((x, 1.38), (top - 0.45, top - 0.15), 0.27))
        model.body("rubber", drum((x, 1.38), (top, top + 0.02), 0.17))
    model.body("shell", block((0.85, 1.38), (0.9, 0.6), (1.1, 1.45), top=0.85))
    return model


def lab():
    model = founded(3)
    model.body("shell", drum((0, 0), (0.2, 0.8), 1.25, 1.12, sides=10))
    model.body("lamp", drum((0, 0), (0.8, 0.94), 1.04, sides=10))
    model.body("team", drum((0, 0), (0.94, 1.7), 1.15, 1.06, 0.8, 0.36, sides=10))
    model.body("iron", fourfold(rod((1.1, 1.1, 0.15), (1.0, 1.0, 1.5), 0.26, 0.15, sides=4)))
    model.body("shell", fourfold(rod((1.02, 1.02, 1.4), (0.5, 0.5, 2.7), 0.17, 0.14, 0.03, sides=4)))
    model.body("steel", drum((0, 0), (1.7, 1.95), 0.3, 0.14, sides=6))
    model.body("lamp", drum((0, 0), (2.05, 2.85), 0, 0.34, 0.34, 0, sides=6))
    return model


def turret():
    model = founded(2)
    model.body("shell", drum((0, 0), (0.2, 0.9), 0.8, 0.56))
    model.body("team", fourfold(rod((0.7, 0.7, 0.16), (0.4, 0.4, 0.8), 0.24, 0.13, sides=4)))
    model.body("iron", drum((0, 0), (0.9, 1.08), 0.44))
    model.turret("team", block((-0.05, 0), (1.14, 0.96), (1.08, 1.6), top=0.7, cut=0.22, lean=-0.08))
    model.turret("steel", mirrored(rod((0.3, 0.17, 1.32), (1.2, 0.17, 1.36), 0.075)))
    model.turret("iron", mirrored(rod((1.08, 0.17, 1.355), (1.3, 0.17, 1.365), 0.105)))
    model.turret("lamp", block((0.1, 0), (0.2, 0.26), (1.56, 1.7), top=0.7))
    return model


def wall():
    model = Model()
    model.body("concrete", block((0, 0), (1, 1), (0, 0.8), top=0.94))
    model.body("iron", block((0, 0), (0.8, 0.8), (0.8, 0.9)))
    model.body("team", block((0, 0), (0.92, 0.92), (0.9, 1.1), top=0.7))
    return model


def crystal():
    model = Model()
    model.body("dark stone", lump((0, 0, 0.09), (0.56, 0.54, 0.15), 2))
    model.body("crystal", rod((0, 0, 0.1), (0.06, 0.04, 1.3), 0.14, 0.19, 0.22, 0, sides=5))
    for index, length in enumerate((0.8, 0.55, 0.9, 0.5, 0.68)):
        x, y = math.cos(index * 1.26), math.sin(index * 1.26)
        shard = rod((0.18 * x, 0.18 * y, 0.1), (0.52 * x, 0.52 * y, length), 0.09, 0.15, 0, sides=4)
        model.body("deep crystal" if index % 2 else "crystal", shard)
    return model


def tree():
    model = Model()
    model.body("bark", rod((0, 0, 0), (0.04, 0, 1.2), 0.17, 0.08, sides=4))
    model.body("leaf", lump((0, 0, 1.25), (0.86, 0.86, 0.6), 1))
    model.body("young leaf", lump((0.1, -0.06, 1.95), (0.56, 0.56, 0.56), 4, sides=5))
    return model


def boulder():
    model = Model()
    model.body("stone", lump((-0.12, 0.05, 0.48), (0.85, 0.78, 0.8), 7))
    model.body("dark stone", lump((0.62, -0.52, 0.21), (0.42, 0.4, 0.35), 8, sides=5))
    return model


def model_file(make):
    return {f"{make.__name__}.glb": make().glb()}


if __name__ == "__main__":
    makers = (
        harvester,
        buggy,
        tank,
        artillery,
        walker,
        hq,
        depot,
        factory,
        lab,
        turret,
        wall,
        crystal,
        tree,
        boulder,
    )
    run("models", {make.__name__: partial(model_file, make) for make in makers})
