"""Resources that no harvester can reach."""

from collections.abc import Iterator

import numpy as np

from game.checks.survey import Survey
from game.content.problems import Problem

MOST_OUTPOSTS = 12
"""Each one that is cut off from the rest costs a search of the map."""


def check_resources(survey: Survey) -> Iterator[Problem]:
    radius = survey.gatherer_radius
    if radius is None or not survey.starts or not survey.resources:
        return
    reached = np.logical_or.reduce(
        [np.isfinite(survey.distances(it, radius)) for it in survey.starts.values()]
    )
    outposts = 0
    for thing in survey.things:
        if (
            (thing.kind.capacity or thing.kind.drop_off)
            and thing.player
            and not reached[thing.cells(1)].any()
        ):
            if (outposts := outposts + 1) > MOST_OUTPOSTS:
                return
            reached |= np.isfinite(survey.distances(thing, radius))
    for thing in survey.resources:
        if not reached[thing.cells(margin=1)].any() and not survey.terrain.blocked[thing.cells()].any():
            cause = f"this {thing.name} is unreachable: no harvester can drive to it from any start."
            yield survey.problem(thing, cause, f"Move it, or open a way {np.ceil(2 * radius):g} m wide.")
