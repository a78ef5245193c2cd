"""A body on any number of legs, and the ways in which it walks, strikes and dies."""

import math
from dataclasses import dataclass

import numpy as np

from modelling.brood.poses import strike
from modelling.brood.shapes import add_pair, add_part, tube
from modelling.legs import bone_turns, knee_between
from modelling.motion import ease, fall, hop, keyed, shift, together, turn, wave
from modelling.rig import Model, Part

MOVE_SECONDS = 0.8
"""24 keys, which is as few as the game bakes. It plays the clip by distance, not by time."""
THIGH_SHARE = 0.42
SUNK_PERCENT = 4
"""Of a corpse's corners, so that it lies on its bulk and not on a horn."""


@dataclass(frozen=True)
class Leg:
    """The body carries the thigh, and the thigh the shin, which ends in a point."""

    thigh: Part
    shin: Part
    foot: np.ndarray
    phase: float

    def reaching(self, foot):
        """Its pose, for a place measured as if the body were at rest."""
        hip, knee = self.thigh.pivot, self.shin.pivot
        bent = knee_between(hip, foot, math.dist(hip, knee), math.dist(knee, self.foot))
        thigh, shin = bone_turns((hip, knee, self.foot), (hip, bent, foot))
        matrices = {self.thigh: np.eye(4), self.shin: np.eye(4)}
        matrices[self.thigh][:3, :3], matrices[self.shin][:3, :3] = thigh, thigh.T @ shin
        return matrices


class Creature(Model):
    """What the Brood's creatures share. Its measures are in about its own radius."""

    def __init__(self, height):
        super().__init__()
        self.body, self.legs = self.part("body", (0, 0, height)), []

    def add_legs(self, paints, thickness, slack, *pairs):
        """Each pair is its left hip and the (x, y) of its foot. `slack` is a leg's length over that span."""
        # Steps ripple along each side, and no two feet land together.
        other_side = 0.5 if len(pairs) % 2 else 0.5 + 0.5 / len(pairs)
        for index, (left_hip, left_foot) in enumerate(pairs):
            for side, name, lag in ((1, "left", 0), (-1, "right", other_side)):
                hip, foot = np.multiply((left_hip, (*left_foot, 0)), (1, side, 1))
                length = slack * math.dist(hip, foot)
                knee = knee_between(hip, foot, THIGH_SHARE * length, (1 - THIGH_SHARE) * length)
                spur, calf = (knee + share * (foot - knee) for share in (-0.2, 0.1))
                upper = tube(paints[0], (*hip, thickness), (*knee, 0.7 * thickness), sides=3)
                lower = tube(paints[1], (*spur, 0), (*calf, 1.25 * thickness), (*foot, 0), sides=3)
                thigh = add_part(self.body, f"{name} thigh {index}", hip, upper)
                shin = add_part(thigh, f"{name} shin {index}", knee, lower)
                self.legs.append(Leg(thigh, shin, foot, index / len(pairs) + lag))

    def standing(self, body_matrix, step=lambda time, leg: 0):
        """A pose from the body's matrix, and each foot's offset from its place at rest."""

        def pose(time):
            matrices, pivot = {self.body: body_matrix(time)}, self.body.pivot
            undo = np.linalg.inv(matrices[self.body])
            for leg in self.legs:
                matrices |= leg.reaching(pivot + (undo @ (*leg.foot + step(time, leg) - pivot, 1))[:3])
            return matrices

        return pose

    def walks(self, sweep, planted, lift, *poses):
        """A foot goes back by `sweep`, as fast as the ground does, for the share `planted` of a stride."""
        stride = sweep / planted

        def step(time, leg):
            phase = (time + leg.phase) % 1
            ahead = sweep * (0.5 - min(phase / planted, 1) + ease(phase, planted, 1))
            return np.array([ahead, 0, lift * hop(phase, planted, 1)])

        def body_matrix(time):
            return shift(z=0.12 * lift * wave(time, 2)) @ turn(
                roll=2.5 * wave(time), yaw=3 * wave(time, 1, 0.25)
            )

        self.clip("move", MOVE_SECONDS, self.standing(body_matrix, step), *poses, stride=stride)

    def lunging(self, ahead, pitch):
        return self.standing(lambda time: shift(x=ahead * strike(time)) @ turn(pitch=pitch * strike(time)))

    def keels_over(self, roll, *poses):
        """It is thrown on its side or its back, and its legs twitch and curl up."""

        def curling(time):
            matrices = {self.body: turn(roll=roll * ease(time, 0, 0.45), yaw=25 * ease(time, 0, 0.6))}
            for leg in self.legs:
                curl = ease(time, 0.1, 0.9) + 0.3 * wave(time, 4, leg.phase) * hop(time, 0, 0.9)
                span = leg.foot - leg.thigh.pivot
                matrices |= leg.reaching(leg.foot + curl * span * (-0.5, -0.55, 0.1))
            return matrices

        pose = together(curling, *poses)

        def grounded(time):
            matrices = pose(time)
            floor = np.percentile(_posed(self.body, matrices)[:, 2], SUNK_PERCENT * ease(time, 0, 0.45))
            rise = 0.5 * hop(time, 0, 0.45) + 0.08 * hop(time, 0.45, 0.62) - floor * ease(time, 0, 0.1)
            return matrices | {self.body: shift(z=rise) @ matrices[self.body]}

        self.clip("death", 1.2, grounded)

    def collapses(self, drop, *poses):
        """It rears, and comes down on its belly as its feet slip outwards."""

        def body_matrix(time):
            pitch = keyed(time, {0: 0, 0.2: -9, 0.6: 4})
            return shift(z=-drop * fall(time, 0.2, 0.75)) @ turn(7 * ease(time, 0.3, 0.7), pitch, 0)

        def splay(time, leg):
            return 0.35 * ease(time, 0.25, 0.65) * (leg.foot - leg.thigh.pivot) * (1, 1, 0)

        self.clip("death", 1.6, self.standing(body_matrix, splay), *poses)


def jaws(head, base, length, thickness):
    """A pair of fangs that curve inwards."""
    x, y, z = base
    spine = (
        (x, y, z, thickness),
        (x + 0.5 * length, y + 0.3 * length, z, thickness),
        (x + length, 0.3 * y, z, 0),
    )
    return add_pair(head, "jaw", base, tube("bone", *spine, sides=3))


def _posed(part, matrices):
    """The corners of a part's family in a pose, while its parent is at rest."""
    own = [solid.reshape(-1, 3) for solids in part.solids.values() for solid in solids]
    points = np.concatenate([*own, *(_posed(child, matrices) for child in part.children)]) - part.pivot
    matrix = matrices.get(part, np.eye(4))
    return points @ matrix[:3, :3].T + matrix[:3, 3] + part.pivot
