"""A model as a tree of rigid parts, and the clips that move them."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from modelling.motion import together


class Part:
    """Solids that move as one, about a pivot. All are measured in the model's space, at rest."""

    def __init__(self, name, pivot, parent=None):
        self.name, self.pivot, self.parent = name, np.array(pivot, float), parent
        self.children, self.solids = [], defaultdict(list)

    def add(self, paint, *solids):
        """Returns the first, for decals to be put on."""
        self.solids[paint] += solids
        return solids[0]

    def part(self, name, pivot):
        """A new part that this one carries."""
        self.children.append(Part(name, pivot, self))
        return self.children[-1]

    def family(self):
        """Itself and all that it carries, parents first."""
        return [self, *(part for child in self.children for part in child.family())]

    def points(self):
        """The corners of all its family's solids."""
        solids = [solid for part in self.family() for each in part.solids.values() for solid in each]
        return np.concatenate(solids).reshape(-1, 3)


@dataclass(frozen=True)
class Clip:
    seconds: float
    pose: Callable
    """From the share of the clip that has played, to a 4 x 4 matrix about its pivot for each moving part."""
    extras: dict


class Model(Part):
    """The root part, which stays still, and the clips."""

    def __init__(self):
        super().__init__("root", (0, 0, 0))
        self.clips = {}

    def clip(self, name, seconds, *poses, **extras):
        self.clips[name] = Clip(seconds, together(*poses), extras)
