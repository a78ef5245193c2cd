"""What a kind beats and loses to, at equal cost."""

import numpy as np

from game.content.rules.ruleset import Rules
from game.geometry.arrays import Floats
from game.sim.matchups import edges
from game.sim.state.stats import Stats

CLEAR_EDGE = 0.15
"""A closer fight could go either way."""


def counters(name: str, rules: Rules, stats: Stats) -> tuple[list[str], list[str]]:
    """The fighting units that it beats, and those that beat it. The clearest come first."""
    index = rules.index(name)
    # That anything on the ground beats what only shoots upwards goes without saying.
    foes = np.flatnonzero(
        stats.fights
        & (stats.worth > 0)
        & (stats.hits_ground | stats.flies[index] | ~stats.hits_ground[index])
    )
    if not (stats.armed[index] and stats.worth[index]):
        return [], []

    def clearest(edge: Floats) -> list[str]:
        order = np.lexsort((-stats.worth[foes], -edge))
        return [rules.names[foe] for foe in foes[order[edge[order] > CLEAR_EDGE]].tolist()]

    return clearest(edges(stats)[index, foes]), clearest(-edges(stats)[index, foes])
