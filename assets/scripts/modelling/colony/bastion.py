"""The bastion: a fortress on four track units."""

import numpy as np

from modelling.colony.machines import SKYWARD, hull_and_turret, idling, jolting, jumping, scanning
from modelling.colony.running_gear import tracks
from modelling.motion import (
    ease,
    fall,
    grow,
    keyed,
    kick,
    moving,
    shift,
    spinning,
    thrown,
    together,
    turn,
    wave,
)
from modelling.rig import Model
from modelling.solids import around, block, decal, drum, mirrored, moved, rectangle, rod, slab


def bastion():
    """A stepped white keep, with a beam gun between two rails, and a shield's globe on its roof."""
    model = Model()
    chassis = model.part("chassis", (0, 0, 0.2))
    hull, mount, turret = hull_and_turret(chassis, model, (0, 0, 1.3))
    pairs = [
        tracks(chassis.part(name, (x, 0, 0)), 1.16, 0.86, 0.52, 0.5, middle=x, cleats=6, road_wheels=2)
        for name, x in (("front tracks", 0.76), ("rear tracks", -0.76))
    ]
    guard = block((0.72, 0.86), (1.0, 0.6), (0.5, 0.74), top=(0.7, 0.76), lean=-0.06)
    hull.add("team", mirrored(mirrored(guard), axis=0))
    side = [(-1.3, 0.3), (1.15, 0.3), (1.5, 0.62), (1.0, 0.96), (-1.4, 0.96)]
    body = hull.add("gunmetal", slab(side, 0, 1.2))
    hull.add("lamp", mirrored(decal(body, "top", rectangle((1.33, 1.45), (0.25, 0.52)))))
    hull.add("hazard", decal(body, "top", rectangle((1.08, 1.22), (-0.5, 0.5))))
    hull.add("ember", mirrored(decal(body, "top", rectangle((-1.33, -1.1), (0.12, 0.46)))))
    keep = hull.add("shell", block((-0.04, 0), (1.9, 1.7), (0.78, 1.3), top=0.8, cut=0.42))
    hull.add("window", mirrored(decal(keep, "left", rectangle((-0.42, 0.34), (1.02, 1.14)))))
    for x in (0.74, -0.8):
        hull.add("shell", mirrored(drum((x, 0.88), (0.74, 0.92), 0.21, 0.14, sides=5)))
        hull.add("iron", mirrored(rod((x, 0.88, 0.84), (1.55 * x, 0.96, 0.87), 0.05, sides=3)))
    hull.add("iron", mirrored(drum((-1.05, 0.34), (0.96, 1.5), 0.15, 0.12, sides=5)))
    head = turret.part("head", (0, 0, 1.3))
    roof = head.add(
        "armour", block((-0.1, 0), (1.5, 1.06), (1.3, 1.92), top=(0.7, 0.76), cut=0.22, lean=-0.08)
    )
    head.add("team", decal(roof, "top", rectangle((0.0, 0.32), (-0.26, 0.26))))
    pods = head.part("pods", (-0.2, 0, 1.7))
    breech = np.array([-0.25, 0.68, 1.72])
    pods.add("team", mirrored(rod(breech - 0.3 * SKYWARD, breech + 0.3 * SKYWARD, 0.3, 0.25, sides=4)))
    for start in (breech + np.array([0, offset, 0]) for offset in (-0.09, 0.09)):
        pods.add("iron", mirrored(rod(start, start + 0.85 * SKYWARD, 0.06, sides=3)))
    gun = head.part("gun", (0.5, 0, 1.6))
    gun.add("shell", mirrored(slab([(0.4, 1.42), (1.95, 1.55), (1.95, 1.67), (0.4, 1.82)], 0.22, 0.16)))
    gun.add("iron", block((1.0, 0), (0.2, 0.68), (1.42, 1.8)))
    gun.add("ion", rod((0.5, 0, 1.62), (2.0, 0, 1.62), 0.15, 0.1, sides=4))
    globe = head.part("globe", (-0.4, 0, 2.25))
    globe.add("ion", drum((-0.4, 0), (1.98, 2.58), 0.14, 0.3, 0.27, 0, sides=6))
    globe.add("shell", moved(around(rod((0.2, 0, 1.9), (0.42, 0, 2.45), 0.13, 0, sides=3), 3), x=-0.4))

    running, stride = together(*(pose for pose, _ in pairs)), pairs[0][1]
    model.clip("idle", 4, idling([hull, mount], 0.004), spinning(globe, "yaw", 1), scanning(pods, 4))
    model.clip("move", 2, running, jolting([hull, mount], 0.7), spinning(globe, "yaw", 1), stride=stride)
    model.clip(
        "attack",
        1,
        moving([gun], lambda time: shift(x=-0.36 * kick(time))),
        moving([head], lambda time: shift(x=-0.06 * kick(time)) @ turn(pitch=-2 * kick(time))),
        moving([globe], lambda time: turn(yaw=360 * ease(time, 0, 1)) @ grow(1 + 0.2 * wave(time, 0.5))),
    )
    model.clip(
        "death",
        2.4,
        jumping([chassis], 0.15, 3, 1),
        moving([globe], lambda time: grow(keyed(time, {0: 1, 0.15: 1.8, 0.25: 0}))),
        moving([gun], lambda time: turn(pitch=8 * fall(time, 0.6, 0.9))),
        thrown(head, (-0.5, 1.3), 1.2, (-55, 6, 50), during=(0.15, 0.85), floor=-0.05),
    )
    return model
