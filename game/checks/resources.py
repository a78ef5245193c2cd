"""Resources that no harvester can reach."""

from collections.abc import Iterator

import numpy as np

from game.checks.layout import LevelLayout
from game.content.problems import Problem

MAX_OUTPOSTS = 12
"""Each one that is cut off from the rest costs a search of the map."""


def check_resources(layout: LevelLayout) -> Iterator[Problem]:
    gatherer = layout.gatherer
    if gatherer is None or not layout.starts or not layout.resources:
        return
    reached = np.logical_or.reduce(
        [np.isfinite(layout.distances(it, gatherer)) for it in layout.starts.values()]
    )
    outposts = 0
    for entity in layout.entities:
        if (
            (entity.kind.gathers or entity.kind.drop_off)
            and entity.player
            and not reached[entity.cells(1)].any()
        ):
            if (outposts := outposts + 1) > MAX_OUTPOSTS:
                return
            reached |= np.isfinite(layout.distances(entity, gatherer))
    for entity in layout.resources:
        if not reached[entity.cells(margin=1)].any() and not layout.terrain.blocked[entity.cells()].any():
            cause = f"this {entity.name} is unreachable: no harvester can drive to it from any start."
            yield layout.problem(
                entity, cause, f"Move it, or open a way {np.ceil(2 * gatherer.radius):g} m wide."
            )
