"""Starts that can't reach each other, at all or with the larger units."""

import math
from collections.abc import Iterator
from itertools import combinations

from game.checks.layout import LevelLayout
from game.content.problems import Problem


def check_routes(layout: LevelLayout) -> Iterator[Problem]:
    trained = layout.radii(layout.stats.mobile & layout.stats.makes.any(axis=0))
    widest = max([layout.smallest_radius, *trained.values()])
    for one, other in combinations(layout.starts.values(), 2):
        if not layout.hostile(one.player, other.player) or math.isfinite(
            layout.driving_distance(one, other, widest)
        ):
            continue
        bases = one.kind.vital and other.kind.vital and layout.level.victory != "triggers"
        between = f"player {one.player}'s start to player {other.player}'s"
        if math.isinf(layout.driving_distance(one, other, layout.smallest_radius)):
            cause = f"no unit can reach this start: there is no route from {between}."
            fix = "Open a way through the rock, water, cliffs or props between them."
            yield layout.problem(other, cause, fix, "error" if bases else "warning")
        elif bases:
            stuck = [
                name
                for name, radius in trained.items()
                if math.isinf(layout.driving_distance(one, other, radius))
            ]
            cause = f"every route from {between} is too narrow for: {', '.join(stuck)}."
            yield layout.problem(other, cause, f"Widen one to {math.ceil(2 * widest)} m.", "warning")
