"""What the Colony's and the neutral buildings share: a pad, rising in a scaffold, and falling down."""

from modelling.motion import (
    ease,
    fall,
    grow,
    hop,
    keyed,
    moving,
    ramp,
    shift,
    stretch,
    thrown,
    together,
    turn,
)
from modelling.rig import Model
from modelling.solids import around, block, drum, rod, turned

PAD = 0.2
"""The height of the pad."""
ON_PAD = (0, 0, PAD)
POLE_HEIGHT = 0.2
"""At rest."""
DEATH_SECONDS = 2.4
STAGES_START, STAGES_END = 0.08, 0.92


class ScaffoldedBuilding(Model):
    """A pad whose corner lamps climb on poles, as a scaffold, while it is being built on."""

    def __init__(self, side):
        super().__init__()
        self.side, corner = side, 0.43 * side
        self.add("concrete", block((0, 0), (side, side), (0, PAD), top=1 - 0.16 / side, cut=side * 0.06))
        self.poles, self.lamps = self.part("poles", (0, 0, PAD)), self.part("lamps", (0, 0, PAD))
        self.poles.add("hazard", around(drum((corner, corner), (PAD, PAD + POLE_HEIGHT), 0.07, sides=3)))
        self.lamps.add(
            "lamp",
            around(drum((corner, corner), (PAD + POLE_HEIGHT, PAD + POLE_HEIGHT + 0.16), 0.13, 0, sides=3)),
        )
        # The rails and the rubble lie inside the pad until they are wanted.
        self.rails = self.part("rails", (0, 0, PAD / 2))
        self.rails.add(
            "team", around(rod((corner, -corner, PAD / 2), (corner, corner, PAD / 2), 0.06, sides=3))
        )
        self.rubble = [self.part(f"rubble {index}", (0, 0, PAD / 2)) for index in range(side + 1)]
        for index, part in enumerate(self.rubble):
            chunk = block((0, 0), (0.2 + 0.12 * side, 0.1 + 0.08 * side), (0.02, PAD - 0.02), top=0.6)
            part.add("shell" if index % 2 else "iron", turned(chunk, 50 * index))

    def built_in_stages(self, height, *stages):
        """Each stage maps parts to `rises` or `lands`. `height` is the scaffold's."""

        def scaffold(time):
            top = height * keyed(time, {0: 0.25, 0.6: 1, STAGES_END: 1, 1: 0})
            return {
                self.poles: stretch(z=1 + top / POLE_HEIGHT),
                self.lamps: shift(z=top),
                self.rails: shift(z=top * (1 + POLE_HEIGHT / height)),
            }

        self.clip("build", 4, scaffold, staged(stages))

    def falls(self, *poses):
        spread = 0.46 * self.side
        for index, part in enumerate(self.rubble):
            to = (
                turn(yaw=25 + 360 * index / len(self.rubble)) @ (spread * (1 + 0.3 * (index % 2)), 0, 0, 0)
            )[:2]
            spin = (395 - 75 * (index % 2), 15, 70 * index)
            poses += (thrown(part, to, 0.5 * self.side, spin, (0.03 * index, 0.5 + 0.04 * index), 0),)
        self.clip("death", DEATH_SECONDS, *poses)


def staged(stages):
    """The pose that brings in one stage after another."""
    length = (STAGES_END - STAGES_START) / len(stages)

    def stage(index, parts):
        start = STAGES_START + index * length
        return lambda time: {part: enter(ramp(time, start, start + length)) for part, enter in parts.items()}

    return together(*(stage(index, parts) for index, parts in enumerate(stages)))


def rises(share):
    """It is laid out, and then goes up from its pivot."""
    return grow(ramp(share, 0, 0.12)) @ stretch(z=0.05 + 0.95 * ramp(share, 0.12, 1))


def lands(share):
    """It is put together in the air, and lowered into place."""
    return shift(z=0.6 * (1 - ease(share, 0.3, 1))) @ grow(ease(share, 0, 0.35))


def crumbles(part, during, left, lean=(0, 0), drop=0):
    """A pose in which a part shudders, and is crushed to the share `left` of its height."""

    def crumble(time):
        down, shudder = fall(time, *during), hop(time % 0.08, 0, 0.08) * (time < during[1] - 0.1)
        tilt = turn(lean[0] * down + 1.5 * shudder, lean[1] * down, 0.8 * lean[0] * down)
        return shift(z=-drop * down) @ tilt @ stretch(z=1 - (1 - left) * down)

    return moving([part], crumble)


def topples(part, during, to, lean):
    """A pose in which a part tips over, and its pivot comes down by the offset `to`."""

    def topple(time):
        down = fall(time, *during)
        return shift(*(down * each for each in to)) @ turn(*(down * each for each in lean))

    return moving([part], topple)
