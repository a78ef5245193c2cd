"""The Colony's aircraft. They are modelled on the ground: the game lifts, banks and drops them."""

from modelling.colony.machines import fan
from modelling.motion import (
    ease,
    fall,
    grow,
    kick,
    moving,
    shift,
    spinning,
    stretch,
    thrown,
    together,
    turn,
    wave,
)
from modelling.rig import Model
from modelling.solids import (
    around,
    block,
    decal,
    drum,
    hoop,
    loft,
    mirrored,
    moved,
    plate,
    rectangle,
    rod,
    slab,
)


def wing(root, tip, thickness):
    """The left one. `root` and `tip` are each the x of the leading and trailing edges, then y and z."""
    ends = ((*root, thickness), (*tip, 0.4 * thickness))
    return loft(
        *(
            [(lead, y, z), (0.6 * lead + 0.4 * trail, y, z + deep), (trail, y, z)]
            for lead, trail, y, z, deep in ends
        )
    )


def hovering(parts, pitch=0):
    return moving(parts, lambda time: shift(z=0.03 * wave(time)) @ turn(2 * wave(time, 1, 0.3), pitch))


def whirling(rotors, turns):
    """Neighbours turn opposite ways."""
    return together(*(spinning(rotor, "yaw", turns * (-1) ** index) for index, rotor in enumerate(rotors)))


def crashing(frame, roll, pitch, sink):
    """It rolls as it falls, and comes to rest askew."""

    def crash(time):
        down, tumble = fall(time, 0.3, 0.8), wave(ease(time, 0, 0.65), 0.5)
        return shift(z=-sink * down) @ turn(roll * down + 35 * tumble, pitch * down + 20 * tumble)

    return moving([frame], crash)


def kestrel():
    """A grey gunship, with a rotor at each wing's tip and rocket pods under its nose."""
    model = Model()
    frame = model.part("frame", (0, 0, 0.25))
    frame.add(
        "gunmetal", slab([(-0.22, 0.16), (0.42, 0.1), (0.62, 0.22), (0.2, 0.44), (-0.26, 0.42)], 0, 0.26)
    )
    frame.add("window", block((0.33, 0), (0.36, 0.2), (0.28, 0.45), top=(0.4, 0.7), lean=-0.08))
    frame.add("team", mirrored(wing((0.16, -0.2, 0.05, 0.4), (0.12, -0.12, 0.4, 0.43), 0.08)))
    tail = frame.part("tail", (-0.22, 0, 0.32))
    tail.add("gunmetal", rod((-0.2, 0, 0.31), (-0.64, 0, 0.38), 0.13, 0.05, sides=4))
    tail.add("team", mirrored(wing((-0.44, -0.64, 0.02, 0.37), (-0.58, -0.68, 0.22, 0.56), 0.05)))
    rotors = []
    for name, y in (("left", 0.39), ("right", -0.39)):
        frame.add("shell", drum((0, y), (0.28, 0.6), 0.06, 0.115, 0.07, sides=5))
        rotors.append(rotor := frame.part(f"{name} rotor", (0, y, 0.62)))
        for paint, span in (("rubber", (0, 0.27)), ("hazard", (0.27, 0.35))):
            blade = plate([(a, b, 0) for a, b in rectangle(span, (-0.04, 0.04))], (0, 0, 1))
            rotor.add(paint, moved(around(blade, 3), 0, y, 0.62))
    pods = frame.part("turret", (0.2, 0, 0.1)).part("pods", (0.2, 0, 0.1))
    pods.add("team", mirrored(rod((0.04, 0.21, 0.12), (0.38, 0.21, 0.12), 0.105, sides=5)))
    pods.add("ember", mirrored(rod((0.38, 0.21, 0.12), (0.46, 0.21, 0.12), 0.08, 0, sides=4)))
    pods.add("iron", rod((0.2, -0.2, 0.12), (0.2, 0.2, 0.12), 0.05, sides=3))

    model.clip("idle", 2, hovering([frame]), whirling(rotors, 5))
    model.clip("move", 2, hovering([frame], 10), whirling(rotors, 6), stride=12)
    model.clip("attack", 0.4, whirling(rotors, 1), moving([pods], lambda time: shift(x=-0.14 * kick(time))))
    model.clip(
        "death",
        1.6,
        crashing(frame, 14, 4, 0.03),
        moving(
            rotors[:1], lambda time: turn(yaw=900 * ease(time, -0.7, 0.7)) @ grow(1 - ease(time, 0.5, 0.6))
        ),
        moving(rotors[1:], lambda time: turn(25 * ease(time, 0.5, 0.7), 0, -700 * ease(time, -0.8, 0.8))),
        moving([tail], lambda time: turn(0, -22 * fall(time, 0.55, 0.85), 40 * fall(time, 0.55, 0.85))),
    )
    return model


def lancer():
    """A white needle with swept wings, two fins and a blue flame."""
    model = Model()
    frame = model.part("frame", (0, 0, 0.12))

    def rib(x, width, low, high):
        return [(x, width, 0.12), (x, 0, high), (x, -width, 0.12), (x, 0, low)]

    frame.add("shell", loft(rib(0.68, 0, 0.12, 0.12), rib(0.12, 0.16, 0, 0.25), rib(-0.42, 0.17, 0.03, 0.22)))
    frame.add("glass", rod((0.42, 0, 0.19), (0.0, 0, 0.26), 0, 0.075, 0, sides=4))
    frame.add("team", mirrored(wing((0.42, 0.26, 0.05, 0.12), (0.27, 0.22, 0.24, 0.12), 0.03)))
    frame.add("team", mirrored(wing((-0.16, -0.42, 0.1, 0.17), (-0.42, -0.53, 0.2, 0.46), 0.06)))
    frame.add("iron", mirrored(rod((-0.2, 0.085, 0.13), (-0.49, 0.085, 0.13), 0.1, 0.08, sides=5)))
    flame = frame.part("flame", (-0.49, 0, 0.13))
    flame.add("ion", mirrored(rod((-0.49, 0.085, 0.13), (-0.62, 0.085, 0.13), 0.065, 0, sides=4)))
    wings = frame.part("wings", (0, 0, 0.12))
    wings.add("shell", mirrored(wing((0.2, -0.4, 0.1, 0.11), (-0.04, -0.38, 0.32, 0.1), 0.07)))
    wings.add("team", mirrored(wing((-0.04, -0.38, 0.32, 0.1), (-0.28, -0.4, 0.54, 0.08), 0.03)))
    missiles = frame.part("missiles", (0, 0, 0.06))
    missiles.add("steel", mirrored(rod((-0.2, 0.33, 0.06), (0.16, 0.33, 0.06), 0.04, sides=3)))
    missiles.add("beacon", mirrored(rod((0.16, 0.33, 0.06), (0.28, 0.33, 0.06), 0.04, 0, sides=3)))

    def burning(length):
        return moving([flame], lambda time: stretch(x=length * (1 + 0.25 * wave(time, 10))))

    model.clip("idle", 2, hovering([frame]), burning(1))
    model.clip("move", 2, hovering([frame]), burning(2.2), stride=20)
    model.clip("attack", 0.6, moving([missiles], lambda time: shift(x=-0.25 * kick(time))))
    model.clip(
        "death",
        1.6,
        crashing(frame, -9, 8, 0.01),
        moving([flame], lambda time: grow(1 - ease(time, 0, 0.2))),
        moving(
            [wings], lambda time: shift(x=-0.2 * ease(time, 0.55, 0.8)) @ turn(yaw=35 * ease(time, 0.55, 0.8))
        ),
    )
    return model


def lifter():
    """A buff freight box, slung between four ducted fans."""
    model = Model()
    frame = model.part("frame", (0, 0, 0.4))
    hold = model.part("hold", (0, 0, 0.4))
    box = hold.add("khaki", block((-0.1, 0), (1.16, 0.62), (0, 0.46)))
    for x in (-0.5, -0.16, 0.18):
        hold.add("iron", mirrored(decal(box, "left", rectangle((x, x + 0.1), (0.03, 0.43)))))
    hold.add("hazard", plate([(-0.692, y, z) for y, z in rectangle((-0.24, 0.24), (0.05, 0.38))], (-1, 0, 0)))
    spine = frame.add("shell", block((-0.08, 0), (1.56, 0.5), (0.46, 0.68), top=(0.86, 0.7), cut=0.1))
    frame.add("hazard", decal(spine, "top", rectangle((-0.4, 0.3), (-0.1, 0.1))))
    cab = frame.add(
        "shell", slab([(0.5, 0.16), (0.82, 0.2), (0.95, 0.38), (0.72, 0.66), (0.5, 0.66)], 0, 0.46)
    )
    frame.add("window", decal(cab, "top", rectangle((0.76, 0.91), (-0.19, 0.19))))
    frame.add("team", slab([(-0.5, 0.66), (-0.84, 0.56), (-0.94, 0.98), (-0.8, 0.98)], 0, 0.07))
    fans, ducts = [], []
    for index, (x, y) in enumerate(((0.42, 0.56), (-0.46, 0.56), (-0.46, -0.56), (0.42, -0.56))):
        ducts.append(duct := frame.part(f"duct {index}", (x, y / 2, 0.6)))
        duct.add("team", hoop((x, y, 0.56), (x, y, 0.68), 0.33, 0.055))
        duct.add("iron", rod((x, 0.3 * y, 0.56), (x, 1.1 * y, 0.56), 0.07, sides=3))
        duct.add("ion", drum((x, y), (0.6, 0.72), 0.08, 0, sides=4))
        fans.append(fan(duct, f"fan {index}", (x, y, 0.63), 0.25))

    model.clip("idle", 2, hovering([frame, hold]), whirling(fans, 4))
    model.clip(
        "move",
        2,
        hovering([frame, hold], 3),
        moving(ducts, lambda time: turn(pitch=18)),
        whirling(fans, 5),
        stride=10,
    )
    model.clip(
        "death",
        1.8,
        crashing(frame, 12, 6, 0.24),
        thrown(hold, (-0.3, -0.55), 0.2, (90, 0, 25), during=(0.3, 0.9)),
        lambda time: {
            duct: turn(roll=(28 - 9 * index) * fall(time, 0.5, 0.85)) for index, duct in enumerate(ducts)
        },
    )
    return model


MAKERS = (kestrel, lancer, lifter)
