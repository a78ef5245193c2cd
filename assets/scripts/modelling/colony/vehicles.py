"""The Colony's main wheeled and tracked units, each sized to its collision circle.

No clip moves a `turret` node, which is the game's to aim: recoil and death move the parts that it carries.
"""

import numpy as np

from modelling.colony.machines import hull_and_turret, idling, jolting, jumping, scanning
from modelling.colony.running_gear import circumference, rolling, tracks, wheel
from modelling.motion import ease, fall, grow, hop, kick, moving, shift, spinning, stretch, thrown, turn, wave
from modelling.rig import Model
from modelling.solids import around, block, decal, mirrored, moved, plate, rectangle, rod, slab

BORE = np.array([0.53, 0, 0.848])
"""The way that the artillery's gun points: steeper than the camera looks, so it is never seen end on."""


def buggy():
    """A white dart on four fat wheels, under a wing."""
    model = Model()
    car = model.part("car", (0, 0, 0.2))
    hull, mount, turret = hull_and_turret(car, model, (-0.08, 0, 0.3))
    lost = wheel(model, "front left wheel", 0.215, (0.16, 0.28), 0.12)
    wheels = [
        lost,
        wheel(car, "front right wheel", 0.215, (-0.28, -0.16), 0.12),
        wheel(car, "rear left wheel", -0.17, (0.16, 0.32), 0.16),
        wheel(car, "rear right wheel", -0.17, (-0.32, -0.16), 0.16),
    ]
    body = hull.add(
        "shell", block((0.02, 0), (0.76, 0.33), (0.1, 0.28), top=(0.62, 0.9), cut=0.09, lean=-0.1)
    )
    hull.add("team", decal(body, "top", rectangle((0.16, 0.33), (-0.05, 0.05))))
    hull.add("glass", block((0.07, 0), (0.18, 0.2), (0.27, 0.35), top=(0.35, 0.8), lean=-0.05))
    hull.add("lamp", decal(body, "top", rectangle((0.345, 0.39), (-0.075, 0.075))))
    hull.add("team", block((-0.3, 0), (0.2, 0.56), (0.35, 0.4), top=0.94))
    hull.add("shell", slab([(-0.36, 0.14), (-0.18, 0.26), (-0.34, 0.36)], 0, 0.26))
    hull.add("beacon", plate([(-0.365, y, z) for y, z in rectangle((-0.1, 0.1), (0.2, 0.25))], (-1, 0, 0)))
    gun = turret.part("gun", (-0.08, 0, 0.36))
    mounting = gun.add("team", block((-0.08, 0), (0.24, 0.24), (0.28, 0.48), top=0.8))
    gun.add("shell", decal(mounting, "top", rectangle((-0.175, 0.015), (-0.05, 0.05))))
    barrels = gun.part("barrels", (0, 0, 0.43))
    barrels.add("iron", mirrored(rod((-0.05, 0.04, 0.43), (0.28, 0.04, 0.43), 0.03, sides=3)))

    stride = 3 * circumference(0.16)
    model.clip("idle", 2, idling([hull, mount], 0.004), scanning(gun, 10))
    model.clip("move", 2, rolling(wheels, stride), jolting([hull, mount], 3), stride=stride)
    model.clip(
        "attack",
        0.3,
        moving([gun], lambda time: turn(pitch=-7 * kick(time))),
        moving([barrels], lambda time: shift(x=-0.08 * kick(time)) @ turn(roll=360 * ease(time, 0, 1))),
    )
    model.clip(
        "death",
        1.4,
        thrown(car, (0.25, -0.3), 0.8, (168, 14, 30), during=(0, 0.75), floor=-0.05),
        thrown(lost, (0.45, 0.6), 0.6, (-90, 720, 0), during=(0, 1)),
        thrown(gun, (-0.45, 0.25), 0.9, (100, -360, 60), during=(0, 0.8)),
    )
    return model


def tank():
    """Low, wide and grey, under a broad turret with a white chevron."""
    model = Model()
    chassis = model.part("chassis", (0, 0, 0.2))
    hull, mount, turret = hull_and_turret(chassis, model, (-0.05, 0, 0.4))
    running, stride = tracks(chassis, 1.0, 0.36, 0.23, 0.27)
    side = [(-0.5, 0.1), (0.42, 0.1), (0.56, 0.24), (0.26, 0.42), (-0.56, 0.4)]
    body = hull.add("gunmetal", slab(side, 0, 0.52))
    guard = block((-0.02, 0.37), (0.56, 0.27), (0.25, 0.38), top=(0.72, 0.72))
    hull.add("gunmetal", mirrored(guard))
    hull.add("team", mirrored(decal(guard, "top", rectangle((-0.2, 0.16), (0.37, 0.46)))))
    hull.add("lamp", mirrored(decal(body, "top", rectangle((0.46, 0.53), (0.12, 0.23)))))
    hull.add("rubber", decal(body, "top", rectangle((-0.53, -0.42), (-0.19, 0.19))))
    hull.add("ember", moved(decal(body, "top", rectangle((-0.49, -0.46), (-0.15, 0.15))), z=0.008))
    # The hole that the turret leaves.
    hull.add("rubber", decal(body, "top", [(0.17, 0), (-0.05, 0.2), (-0.27, 0), (-0.05, -0.2)]))
    dome = turret.part("dome", (-0.05, 0, 0.42))
    roof = dome.add("team", block((-0.06, 0), (0.66, 0.56), (0.42, 0.64), top=0.76, cut=0.14, lean=-0.03))
    dome.add("shell", mirrored(decal(roof, "top", [(0.16, 0), (0.07, 0), (-0.06, 0.2), (0.04, 0.2)])))
    cupola = dome.part("cupola", (-0.2, 0, 0.64))
    cupola.add("iron", rod((-0.27, 0, 0.665), (-0.08, 0, 0.685), 0.085, 0.035, sides=4))
    barrel = dome.part("barrel", (0.22, 0, 0.53))
    barrel.add("steel", rod((0.18, 0, 0.53), (0.68, 0, 0.55), 0.075, 0.055, sides=4))
    barrel.add("iron", rod((0.64, 0, 0.548), (0.78, 0, 0.554), 0.082, sides=4))

    model.clip("idle", 3, idling([hull, mount], 0.003), scanning(cupola, 55))
    model.clip("move", 2, running, jolting([hull, mount], 1.3), stride=stride)
    model.clip(
        "attack",
        0.6,
        moving([barrel], lambda time: shift(x=-0.22 * kick(time))),
        moving([dome], lambda time: shift(x=-0.05 * kick(time)) @ turn(pitch=-7 * kick(time))),
    )

    model.clip(
        "death",
        1.6,
        jumping([chassis], 0.16, 5, 2),
        thrown(dome, (-0.35, 0.85), 1.2, (-200, -6, 70), during=(0, 0.85), floor=-0.04),
    )
    return model


def artillery():
    """A long buff carriage, under a banded gun that points at the sky."""
    model = Model()
    chassis = model.part("chassis", (0, 0, 0.2))
    hull, mount, turret = hull_and_turret(chassis, model, (-0.12, 0, 0.34))
    running, stride = tracks(chassis, 1.04, 0.33, 0.18, 0.22)
    hull.add("khaki", block((0, 0), (1.1, 0.5), (0.1, 0.34)))
    cab = hull.add("khaki", block((0.45, 0), (0.38, 0.66), (0.24, 0.48), top=(0.56, 0.86), lean=-0.06))
    hull.add("glass", decal(cab, "front", rectangle((-0.2, 0.2), (0.39, 0.45))))
    hull.add("team", decal(cab, "top", rectangle((0.3, 0.48), (-0.26, 0.26))))
    hull.add("lamp", mirrored(decal(cab, "front", rectangle((0.17, 0.28), (0.26, 0.32)))))
    spade = hull.part("spade", (-0.5, 0, 0.26))
    spade.add("khaki", slab([(-0.44, 0.38), (-0.64, 0), (-0.59, 0.36)], 0, 0.56))
    cradle = turret.part("cradle", (-0.12, 0, 0.34))
    cradle.add("team", block((-0.12, 0), (0.56, 0.6), (0.34, 0.6), top=(0.66, 0.86)))

    def along(metres):
        return (-0.16, 0, 0.56) + BORE * metres

    gun = cradle.part("gun", along(0))
    gun.add("khaki", rod(along(-0.16), along(0.46), 0.2, 0.15, sides=6))
    barrel = gun.part("barrel", along(0.4))
    barrel.add("shell", rod(along(0.3), along(1.28), 0.1, 0.09, sides=5))
    barrel.add("team", rod(along(0.88), along(1.12), 0.115, sides=5))
    barrel.add("rubber", rod(along(1.28), along(1.29), 0.07, 0, sides=5))

    model.clip(
        "idle", 4, idling([hull, mount], 0.002), moving([gun], lambda time: turn(pitch=2.5 * wave(time)))
    )
    model.clip(
        "move",
        2,
        running,
        jolting([hull, mount], 1.2),
        moving([spade], lambda time: shift(z=0.16) @ turn(pitch=-8)),
        moving([gun], lambda time: turn(pitch=5 + 2 * wave(time, 2, -0.15))),
        stride=stride,
    )
    model.clip(
        "attack",
        1.2,
        moving([barrel], lambda time: shift(*-0.42 * kick(time) * BORE)),
        moving([gun], lambda time: turn(pitch=-7 * kick(time, 0, 0.8))),
        moving([cradle], lambda time: shift(x=-0.07 * kick(time, 0, 0.5))),
        moving([hull, mount], lambda time: shift(z=-0.05 * kick(time, 0, 0.4))),
    )
    model.clip(
        "death",
        1.6,
        jumping([chassis], 0.12, -6, -2),
        moving(
            [cradle], lambda time: shift(z=0.25 * hop(time, 0, 0.35)) @ turn(pitch=-12 * fall(time, 0, 0.5))
        ),
        moving([gun], lambda time: turn(0, 68 * fall(time, 0.25, 0.9), 65 * ease(time, 0, 0.7))),
        moving([barrel], lambda time: turn(pitch=24 * ease(time, 0.55, 0.75))),
        thrown(spade, (-0.3, -0.2), 0.4, (0, 60, 40)),
    )
    return model


def harvester():
    """A tall tub of crystal behind a drill."""
    model = Model()
    truck = model.part("truck", (0, 0, 0.2))
    hull = truck.part("hull", (0, 0, 0.2))
    axles = [
        wheel(truck, f"axle {index}", x, (-0.37, 0.37), 0.13) for index, x in enumerate((-0.3, -0.04, 0.22))
    ]
    hull.add("iron", block((-0.06, 0), (0.9, 0.5), (0.12, 0.33)))
    cab = hull.add("shell", block((0.19, 0), (0.34, 0.56), (0.33, 0.7), top=(0.66, 0.86), lean=-0.04))
    hull.add("window", decal(cab, "front", rectangle((-0.2, 0.2), (0.54, 0.66))))
    hull.add("window", mirrored(decal(cab, "left", rectangle((0.08, 0.24), (0.54, 0.66)))))
    hull.add("team", decal(cab, "top", rectangle((0.05, 0.25), (-0.23, 0.23))))
    hull.add("lamp", mirrored(decal(cab, "front", rectangle((0.17, 0.25), (0.38, 0.46)))))
    beacon = hull.part("beacon", (0.14, 0.13, 0.7))
    beacon.add("ember", block((0.14, 0.13), (0.13, 0.06), (0.7, 0.79), top=0.7))
    tub = hull.part("tub", (-0.26, 0, 0.33))
    tub.add("hazard", block((-0.25, 0), (0.42, 0.5), (0.33, 0.58), top=(1.25, 1.36)))
    rim = tub.add("team", block((-0.26, 0), (0.58, 0.74), (0.58, 0.72), cut=0.08))
    tub.add("rubber", decal(rim, "top", rectangle((-0.48, -0.04), (-0.29, 0.29))))
    load = tub.part("load", (-0.26, 0, 0.72))
    for x, y, height in ((-0.3, 0.13, 1.02), (-0.2, -0.13, 0.94), (-0.37, -0.14, 0.88)):
        load.add("crystal", rod((x, y, 0.7), (x, 1.4 * y, height), 0.2, 0, sides=4))
    boom = hull.part("boom", (0.2, 0, 0.28))
    drill = boom.part("drill", (0.35, 0, 0.28))
    drill.add("iron", rod((0.35, 0, 0.28), (0.72, 0, 0.28), 0.22, 0, sides=6))
    flute = rod((0.03, 0.19, 0.02), (0.07, -0.03, 0.3), 0.085, 0, sides=3)
    drill.add("hazard", moved(around(flute, 3)[..., [2, 0, 1]], 0.36, 0, 0.28))

    stride = 3 * circumference(0.13)
    model.clip("idle", 2, idling([hull], 0.004), spinning(beacon, "yaw", 1))
    model.clip(
        "move",
        2,
        rolling(axles, stride),
        jolting([hull], 1.8),
        moving([boom], lambda time: turn(pitch=-5)),
        moving([tub], lambda time: turn(roll=2.5 * wave(time, 1, 0.1))),
        stride=stride,
    )
    model.clip(
        "work",
        2,
        spinning(drill, "roll", 4),
        spinning(beacon, "yaw", 3),
        moving([boom], lambda time: shift(x=0.07 + 0.06 * wave(time, 2)) @ turn(0, 16, 9 * wave(time))),
        moving([hull], lambda time: shift(z=0.008 * wave(time, 12)) @ turn(pitch=2 + 2 * wave(time, 2))),
        moving([load], lambda time: stretch(z=1 + 0.14 * wave(time, 6))),
    )
    model.clip(
        "death",
        1.4,
        thrown(truck, (0, -0.25), 0.35, (92, 0, -15), during=(0, 0.7), floor=-0.03),
        moving(
            [tub],
            lambda time: (
                shift(-0.06 * ease(time, 0.3, 0.7), 0, 0.1 * ease(time, 0.3, 0.7))
                @ turn(pitch=-35 * ease(time, 0.3, 0.7))
            ),
        ),
        moving([load], lambda time: shift(z=0.3 * ease(time, 0.4, 0.8)) @ grow(1 - ease(time, 0.5, 0.9))),
        moving([boom], lambda time: turn(0, 20 * fall(time, 0.4, 0.9), -25 * fall(time, 0.4, 0.9))),
    )
    return model


MAKERS = (harvester, buggy, tank, artillery)
