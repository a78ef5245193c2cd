"""What all living buildings share: roots, growing from a seed, and withering."""

import numpy as np

from modelling.brood.shapes import add_part, attach, bead, lathe, ring_of, striped, tube
from modelling.motion import ease, fall, grow, hop, keyed, moving, stretch, turn, wave
from modelling.rig import Model

GROUND = (0, 0, 0)
STAGES_START, STAGES_END = 0.15, 0.97
"""The shares of the build clip at which the first stage starts, and the last one ends."""


class LivingBuilding(Model):
    """A mound whose roots reach the edges of its footprint. Its seed lies hidden inside."""

    def __init__(self, side):
        super().__init__()
        edge, height = side / 2, 0.16 + 0.05 * side
        self.mound = add_part(
            self,
            "mound",
            GROUND,
            lathe(
                ["chitin", "sinew"],
                (0, 0),
                (0, 0.92 * edge),
                (0.7 * height, 0.62 * edge),
                (height, 0),
                sides=8,
                twist=0.5,
            ),
        )
        for start, reach in ((0, edge), (45, 1.36 * edge)):
            thick = 0.1 + 0.035 * side
            root = (
                (0.45 * edge, 0, height, thick),
                (0.76 * reach, 0.1 * edge, 0.55 * thick, 0.9 * thick),
                (reach, 0, 0.02, 0),
            )
            attach(self.mound, tube("sinew", *root, sides=3), copies=ring_of(4, start))
        attach(
            self.mound,
            bead("amber", (0.76 * edge, 0, 0.42 * height), 0.05 + 0.025 * side),
            copies=ring_of(4, 26),
        )
        husk, profile = striped("team", "amber", "amber"), ((0, 0.12), (0.25, 0.3), (0.55, 0.24), (0.95, 0))
        bud = lathe(husk, (0, 0), *np.multiply(profile, height), sides=9)
        self.seed_growth = (0.25 + 0.14 * side) / (0.3 * height)
        self.seed = add_part(self, "seed", GROUND, bud)

    def grows(self, *stages):
        """The seed throbs and puts out roots. Then each stage, a list of parts, swells out of it in turn.

        It ends as the idle clip begins, so that clip must be made first.
        """
        step, idle = (STAGES_END - STAGES_START) / (len(stages) + 1), self.clips["idle"].pose(0)

        def swelling(parts, start):
            def swell(time):
                size = ease(time, start, start + 2 * step)
                matrix = grow(size) @ stretch(z=1 + 0.12 * hop(time, start + step, start + 2 * step))
                return {part: idle.get(part, np.eye(4)) @ matrix for part in parts}

            return swell

        def seed(time):
            size = keyed(time, {0: 0.6, 0.25: 1, 0.45: 1, 0.7: 0}) * (1 + 0.06 * wave(time, 8))
            return grow(1 + (self.seed_growth - 1) * size)

        self.clip(
            "build",
            2,
            moving([self.seed], seed),
            moving([self.mound], lambda time: grow(0.35 + 0.65 * ease(time, 0, 0.45))),
            *(swelling(parts, STAGES_START + index * step) for index, parts in enumerate(stages)),
        )

    def withers(self, *poses):
        self.clip("death", 2, *poses)


def sagging(part, left, lean=0):
    """A pose in which a part heaves once, and slumps to the share `left` of its height."""

    def sag(time):
        down = fall(time, 0.2, 0.8)
        height = 1 + 0.12 * hop(time, 0, 0.25) - (1 - left) * down
        return turn(roll=lean * down) @ stretch(1 + 0.08 * down, 1 + 0.08 * down, height)

    return moving([part], sag)
