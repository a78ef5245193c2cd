"""The Colony's special-purpose vehicles, and its mine."""

import numpy as np

from modelling.colony.machines import (
    SKYWARD,
    blinking,
    hull_and_turret,
    idling,
    jolting,
    jumping,
    recoiling,
    scanning,
)
from modelling.colony.running_gear import circumference, rolling, tracks, wheel
from modelling.motion import ease, fall, grow, hop, keyed, kick, moving, shift, spinning, thrown, turn, wave
from modelling.rig import Model
from modelling.solids import around, block, decal, drum, hoop, mirrored, moved, plate, rectangle, rod, slab


def flak():
    """An olive half-track, with a pair of thin guns on each side of its turret."""
    model = Model()
    chassis = model.part("chassis", (0, 0, 0.2))
    hull, mount, turret = hull_and_turret(chassis, model, (-0.17, 0, 0.36))
    running, stride = tracks(chassis, 0.62, 0.27, 0.17, 0.24, middle=-0.19, cleats=5, road_wheels=2)
    axle = wheel(chassis, "axle", 0.32, (-0.28, 0.28), 0.11)
    bonnet = hull.add("olive", slab([(0.1, 0.12), (0.54, 0.14), (0.52, 0.29), (0.1, 0.36)], 0, 0.36))
    hull.add("olive", block((-0.19, 0), (0.62, 0.56), (0.2, 0.36), top=1.06))
    cab = hull.add("olive", block((0.2, 0), (0.24, 0.46), (0.24, 0.47), top=(0.55, 0.86), lean=-0.04))
    hull.add("glass", decal(cab, "front", rectangle((-0.17, 0.17), (0.37, 0.45))))
    hull.add("team", decal(bonnet, "top", rectangle((0.32, 0.51), (-0.12, 0.12))))
    hull.add("lamp", decal(bonnet, "front", rectangle((-0.15, 0.15), (0.2, 0.26))))
    cradle = turret.part("cradle", (-0.17, 0, 0.36))
    cradle.add("shell", block((-0.19, 0), (0.34, 0.3), (0.36, 0.68), top=(0.6, 0.9), lean=-0.03))
    barrels = []
    for name, y in (("left", 0.25), ("right", -0.25)):
        breech = np.array([-0.2, y, 0.53])
        cradle.add("team", rod(breech - 0.17 * SKYWARD, breech + 0.2 * SKYWARD, 0.165, 0.14, sides=4))
        barrels.append(pair := cradle.part(f"{name} barrels", breech))
        for start in (breech + np.array([0, offset, 0]) for offset in (-0.06, 0.06)):
            pair.add("iron", rod(start, start + 0.74 * SKYWARD, 0.045, 0.036, sides=3))

    model.clip(
        "idle", 3, idling([hull, mount], 0.003), moving([cradle], lambda time: turn(yaw=14 * wave(time)))
    )
    model.clip("move", 2, running, rolling([axle], stride), jolting([hull, mount], 1.8), stride=stride)
    model.clip(
        "attack",
        0.4,
        recoiling(barrels, SKYWARD, 0.2, lag=0.15),
        moving([cradle], lambda time: turn(pitch=-5 * kick(time))),
    )
    model.clip(
        "death",
        1.5,
        jumping([chassis], 0.2, -8, 3),
        thrown(cradle, (-0.4, -0.6), 1, (100, 30, 60), during=(0, 0.8), floor=-0.03),
    )
    return model


def mender():
    """A white van with green tanks, under a yellow arm that is bent like a crane's."""
    model = Model()
    van = model.part("van", (0, 0, 0.2))
    hull, mount, turret = hull_and_turret(van, model, (-0.04, 0, 0.4))
    axles = [wheel(van, f"axle {index}", x, (-0.32, 0.32), 0.13) for index, x in enumerate((-0.25, 0.25))]
    body = hull.add("shell", block((0, 0), (0.92, 0.52), (0.14, 0.4), top=0.96, cut=0.1))
    cab = hull.add("team", block((0.28, 0), (0.3, 0.46), (0.4, 0.55), top=(0.6, 0.84), lean=-0.04))
    hull.add("glass", decal(cab, "front", rectangle((-0.17, 0.17), (0.43, 0.53))))
    hull.add("lamp", decal(body, "front", rectangle((-0.14, 0.14), (0.26, 0.32))))
    hull.add("team", mirrored(decal(body, "left", rectangle((-0.34, 0.34), (0.28, 0.38)))))
    tanks = hull.part("tanks", (-0.32, 0, 0.4))
    tanks.add("repair", mirrored(drum((-0.31, 0.13), (0.4, 0.6), 0.125, sides=5)))
    tanks.add("team", block((-0.31, 0), (0.26, 0.52), (0.6, 0.67), top=0.8))
    elbow, wrist = (-0.16, 0, 1.0), (0.34, 0, 0.94)
    boom = turret.part("boom", (-0.04, 0, 0.4))
    boom.add("hazard", rod((-0.02, 0, 0.38), elbow, 0.12, 0.07, sides=4))
    forearm = boom.part("forearm", elbow)
    forearm.add("hazard", rod((-0.25, 0, 1.01), wrist, 0.095, 0.055, sides=4))
    torch = forearm.part("torch", wrist)
    torch.add("iron", rod((0.29, 0, 0.97), (0.44, 0, 0.88), 0.06, 0.14, sides=4))
    torch.add("repair", rod((0.44, 0, 0.88), (0.58, 0, 0.8), 0.115, 0, sides=4))

    def reach(share):
        return {boom: turn(pitch=24 * share), forearm: turn(pitch=-20 * share), torch: grow(1 + 0.3 * share)}

    stride = 3 * circumference(0.13)
    model.clip(
        "idle",
        3,
        idling([hull, mount], 0.003),
        scanning(torch, 40),
        moving([forearm], lambda time: turn(pitch=5 * wave(time))),
    )
    model.clip(
        "move",
        2,
        rolling(axles, stride),
        jolting([hull, mount], 2),
        moving([forearm], lambda time: turn(pitch=12 + 4 * wave(time, 2, -0.15))),
        stride=stride,
    )
    model.clip("attack", 1, lambda time: reach(keyed(time, {0: 0, 0.15: 1, 0.75: 1, 1: 0})))
    model.clip(
        "death",
        1.5,
        jumping([van], 0.2, 9, -3),
        moving([tanks], lambda time: grow(keyed(time, {0: 1, 0.1: 1.5, 0.2: 0}))),
        thrown(boom, (-0.1, 0.35), 0.5, (-92, 0, 30), during=(0.05, 0.85), floor=-0.02),
    )
    return model


def skimmer():
    """A flat hovercraft on a black skirt, with two fans behind and a forked ion gun."""
    model = Model()
    craft = model.part("craft", (0, 0, 0.1))
    hull, mount, turret = hull_and_turret(craft, model, (0.1, 0, 0.26))
    skirt = craft.part("skirt", (0, 0, 0.14))
    skirt.add("rubber", block((0, 0), (1.16, 0.8), (0, 0.14), top=0.95, cut=0.26))
    deck = hull.add("shell", block((0, 0), (1.06, 0.7), (0.14, 0.26), top=(0.78, 0.8), cut=0.23, lean=-0.06))
    hull.add("ion", mirrored(decal(deck, "left", rectangle((-0.25, 0.22), (0.17, 0.22)))))
    hull.add("team", decal(deck, "top", [(0.37, -0.1), (0.51, -0.12), (0.51, 0.12), (0.37, 0.1)]))
    hull.add("shell", slab([(-0.45, 0.2), (-0.15, 0.2), (-0.3, 0.6), (-0.4, 0.6)], 0, 0.1))
    fans = []
    for name, y in (("left", 0.245), ("right", -0.245)):
        hull.add("team", hoop((-0.42, y, 0.54), (-0.26, y, 0.54), 0.22, 0.06, sides=7))
        fans.append(fan := hull.part(f"{name} fan", (-0.33, y, 0.54)))
        for blade in (rectangle((-0.16, 0.16), (-0.04, 0.04)), rectangle((-0.04, 0.04), (-0.16, 0.16))):
            fan.add("steel", plate([(-0.33, y + a, 0.54 + b) for a, b in blade], (1, 0, 0)))
    gun = turret.part("gun", (0.1, 0, 0.26))
    housing = gun.add("gunmetal", block((0.07, 0), (0.38, 0.32), (0.26, 0.44), top=0.7, lean=-0.02))
    gun.add("team", decal(housing, "top", rectangle((-0.07, 0.17), (-0.1, 0.1))))
    fork = gun.part("fork", (0.2, 0, 0.36))
    fork.add("steel", mirrored(rod((0.15, 0.1, 0.37), (0.62, 0.07, 0.37), 0.065, 0.025, sides=3)))
    fork.add("ion", rod((0.2, 0, 0.37), (0.56, 0, 0.37), 0.04, 0.06, 0, sides=4))

    def floating(pitch):
        return moving(
            [craft, mount],
            lambda time: shift(z=0.035 + 0.015 * wave(time, 2)) @ turn(1.5 * wave(time), pitch),
        )

    model.clip("idle", 2, floating(0), *(spinning(fan, "roll", 2) for fan in fans))
    model.clip("move", 2, floating(-3), *(spinning(fan, "roll", 5) for fan in fans), stride=8)
    model.clip(
        "attack",
        0.5,
        floating(0),
        moving([fork], lambda time: shift(x=-0.13 * kick(time))),
        *(spinning(fan, "roll", 1) for fan in fans),
    )
    model.clip(
        "death",
        1.5,
        moving(
            [craft],
            lambda time: (
                shift(z=0.2 * hop(time, 0, 0.4) - 0.04 * ease(time, 0.3, 0.6))
                @ turn(4 * ease(time, 0, 0.5), 0, 110 * ease(time, 0, 0.8))
            ),
        ),
        thrown(gun, (0.6, -0.45), 0.8, (160, 0, -50), during=(0, 0.8)),
    )
    return model


def sapper_mine():
    """A squat shell on four spikes, with a red eye."""
    model = Model()
    case = model.part("case", (0, 0, 0))
    case.add("iron", drum((0, 0), (0, 0.09), 0.2, 0.22))
    case.add("hazard", around(rod((0.13, 0, 0.09), (0.27, 0, 0), 0.06, 0, sides=3)))
    lid = model.part("lid", (0, 0, 0.09))
    lid.add("team", drum((0, 0), (0.09, 0.14), 0.18, 0.14))
    lid.add("steel", drum((0, 0), (0.14, 0.17), 0.11, 0.08, sides=6))
    eye = lid.part("eye", (0, 0, 0.17))
    eye.add("beacon", moved(drum((0, 0), (0, 0.13), 0.06, 0, sides=4), z=0.17))

    model.clip("idle", 1.5, blinking(eye, 1))
    model.clip(
        "death",
        0.8,
        thrown(lid, (0.3, 0.2), 1, (180, 0, 40), during=(0, 0.9)),
        moving([case], lambda time: grow(1 - 0.5 * fall(time, 0, 0.3))),
    )
    return model


MAKERS = (flak, mender, skimmer, sapper_mine)
