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
    index, rivals = rules.index(name), np.flatnonzero(stats.fights & (stats.worth > 0))
    if not (stats.armed[index] and stats.worth[index]):
        return [], []
    # That it beats what can't fire back is less news, so those come last.
    one_sided = (stats.versus[index, rivals] == 0) | (stats.versus[rivals, index] == 0)

    def clearest(edge: Floats) -> list[str]:
        order = np.lexsort((-stats.worth[rivals], -edge, one_sided))
        return [rules.names[rival] for rival in rivals[order[edge[order] > CLEAR_EDGE]].tolist()]

    return clearest(edges(stats)[index, rivals]), clearest(-edges(stats)[index, rivals])
