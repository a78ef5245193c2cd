"""The walker: four legs, posed by inverse kinematics from where the hips and the feet must be."""

from dataclasses import dataclass

import numpy as np

from modelling.legs import bone_turns, knee_between
from modelling.motion import ease, fall, hop, keyed, kick, moving, shift, spinning, turn, wave
from modelling.rig import Model, Part
from modelling.solids import block, decal, drum, mirrored, rectangle, rod

HIP, ANKLE = np.array([0.25, 0.25, 1.0]), np.array([0.64, 0.72, 0.16])
"""Of the front left leg, at rest."""
THIGH, SHIN = 0.62, 1.05
STRIDE = 1.6
PLANTED = 0.5
"""The share of a stride for which a foot is on the ground."""
STEP_HEIGHT = 0.3
CORNERS = {"front left": (1, 1), "front right": (1, -1), "rear left": (-1, 1), "rear right": (-1, -1)}


@dataclass(frozen=True)
class WalkerLeg:
    corner: tuple[int, int]
    thigh: Part
    shin: Part
    foot: Part

    def pose(self, hip, ankle):
        before = self.thigh.pivot, self.shin.pivot, self.foot.pivot
        after = hip, knee_between(hip, ankle, THIGH, SHIN), ankle
        matrices = {self.foot: shift(*ankle - self.foot.pivot)}
        for part, joint, turned in zip(
            (self.thigh, self.shin), after, bone_turns(before, after), strict=False
        ):
            matrices[part] = shift(*joint - part.pivot)
            matrices[part][:3, :3] = turned
        return matrices


def add_leg(model, name, corner):
    hip, ankle = HIP * (*corner, 1), ANKLE * (*corner, 1)
    knee = knee_between(hip, ankle, THIGH, SHIN)
    thigh, shin, foot = (
        model.part(f"{name} {bone}", joint)
        for bone, joint in (("thigh", hip), ("shin", knee), ("foot", ankle))
    )
    thigh.add("iron", rod(hip, knee, 0.17, 0.13, sides=4))
    cap, cuff, calf = (knee + share * (ankle - knee) for share in (-0.22, 0.16, 0.7))
    shin.add("team", rod(cap, cuff, 0.13, 0.26, sides=4))
    shin.add("shell", rod(cuff, calf, 0.26, 0.17, sides=4))
    shin.add("iron", rod(calf, ankle, 0.1, sides=4))
    foot.add("iron", drum(ankle[:2], (0, 0.2), 0.24, 0.12, sides=5))
    return WalkerLeg(corner, thigh, shin, foot)


def standing(pelvis, legs, body_matrix, step=lambda time, corner: (0, 0, 0)):
    """A pose from the pelvis's matrix, and each foot's offset from its place at rest."""

    def pose(time):
        matrices = {pelvis: body_matrix(time)}
        for leg in legs:
            hip = pelvis.pivot + (matrices[pelvis] @ (*leg.thigh.pivot - pelvis.pivot, 1))[:3]
            matrices |= leg.pose(hip, leg.foot.pivot + step(time, leg.corner))
        return matrices

    return pose


def trot(time, corner):
    """Diagonal feet step together. A planted one goes back just as fast as the ground does."""
    phase = (time + 0.25 + 0.5 * (corner[0] == corner[1])) % 1
    return (STRIDE * (PLANTED / 2 - phase + ease(phase, PLANTED, 1)), 0, STEP_HEIGHT * hop(phase, PLANTED, 1))


def sway(time):
    return shift(z=0.03 + 0.04 * wave(time, 2, 0.25)) @ turn(2 * wave(time), 1.5 * wave(time, 2), 0)


def collapse(time):
    """It rears, drops to its front knees, and then comes down on its belly."""
    height = keyed(time, {0: 0, 0.12: 0.1, 0.4: -0.28}) - 0.42 * fall(time, 0.5, 0.9)
    pitch = keyed(time, {0: 0, 0.12: -12, 0.4: 22, 0.5: 20, 0.8: 7})
    return shift(0.12 * ease(time, 0.15, 0.5), 0, height) @ turn(12 * ease(time, 0.4, 0.8), pitch, 0)


def splay(time, corner):
    ahead, left = corner
    outwards = ease(time, 0.1, 0.4) if ahead > 0 else ease(time, 0.5, 0.78)
    return ((0.4 + 0.15 * left) * ahead * outwards, (0.42 - 0.1 * ahead * left) * left * outwards, 0)


def walker():
    """A white giant on crab's legs, with a plasma gun on each shoulder and two barrels for the sky."""
    model = Model()
    legs = [add_leg(model, name, corner) for name, corner in CORNERS.items()]
    pelvis = model.part("pelvis", (0, 0, 1))
    pelvis.add("iron", drum((0, 0), (0.72, 1.34), 0.26, 0.52, 0.4, sides=6))
    torso = pelvis.part("turret", (0, 0, 1.34)).part("torso", (0, 0, 1.34))
    torso.add("armour", block((0, 0), (0.8, 0.6), (1.34, 1.62), top=1.6, cut=0.16))
    head = torso.add(
        "shell", block((0, 0), (1.28, 0.96), (1.62, 2.1), top=(0.58, 0.7), cut=0.256, lean=-0.12)
    )
    torso.add("plasma", decal(head, "front", [(-0.2, 1.72), (0.2, 1.72), (0.17, 1.86), (-0.17, 1.86)]))
    torso.add("team", decal(head, "top", rectangle((-0.36, 0.24), (-0.15, 0.15))))
    torso.add("rubber", mirrored(decal(head, "top", rectangle((-0.3, 0.05), (0.2, 0.27)))))
    reactor = torso.part("reactor", (-0.52, 0, 1.9))
    reactor.add("plasma", drum((-0.52, 0), (1.75, 2.28), 0.2, 0.15, sides=4))
    reactor.add("iron", drum((-0.52, 0), (2.28, 2.38), 0.22, 0, sides=4))
    torso.add("iron", mirrored(rod((-0.2, 0.25, 2.04), (0.12, 0.25, 2.42), 0.075, 0.045, sides=3)))
    guns = torso.part("guns", (0, 0, 1.8))
    guns.add("team", mirrored(block((-0.02, 0.64), (0.8, 0.36), (1.62, 2.02), top=(0.72, 0.76), lean=-0.05)))
    barrels = guns.part("barrels", (0.3, 0, 1.78))
    barrels.add("iron", mirrored(rod((0.3, 0.64, 1.78), (1.16, 0.64, 1.78), 0.13, 0.09, sides=5)))
    barrels.add("plasma", mirrored(rod((0.74, 0.64, 1.78), (0.96, 0.64, 1.78), 0.15, sides=4)))

    def breathe(time):
        return shift(0, 0.03 * wave(time), 0.035 * wave(time, 2)) @ turn(roll=1.5 * wave(time))

    model.clip("idle", 4, standing(pelvis, legs, breathe), spinning(reactor, "yaw", 2))
    model.clip("move", 2, standing(pelvis, legs, sway, trot), stride=STRIDE)
    model.clip(
        "attack",
        0.6,
        moving([barrels], lambda time: shift(x=-0.28 * kick(time))),
        moving([torso], lambda time: shift(x=-0.07 * kick(time)) @ turn(pitch=-5 * kick(time))),
    )
    model.clip(
        "death",
        2,
        standing(pelvis, legs, collapse, splay),
        moving(
            [torso],
            lambda time: turn(14 * fall(time, 0.7, 1), 20 * fall(time, 0.7, 1), 25 * ease(time, 0, 0.8)),
        ),
        moving([guns], lambda time: turn(pitch=keyed(time, {0: 0, 0.15: -25, 0.6: 10, 0.9: 22}))),
    )
    return model
