"""Starts that can't reach each other, at all or with the larger units."""

import math
from collections.abc import Iterator
from itertools import combinations

from game.checks.layout import LevelLayout, PlacedEntity, hindrance
from game.content.problems import Problem
from game.content.rules.kinds import Kind


def check_routes(layout: LevelLayout) -> Iterator[Problem]:
    """A level that parts its starts on purpose gives the players something that can cross."""
    trained = layout.kinds(layout.stats.mobile & layout.stats.makes.any(axis=0))
    trained = {name: kind for name, kind in trained.items() if not kind.flies}
    smallest = layout.smallest_unit
    widest = max([smallest, *trained.values()], key=hindrance)
    for one, other in combinations(layout.starts.values(), 2):
        if not layout.hostile(one.player, other.player) or _reaches(layout, one, other, widest):
            continue
        bases = one.kind.vital and other.kind.vital and layout.level.victory != "triggers"
        between = f"player {one.player}'s start to player {other.player}'s"
        if not _reaches(layout, one, other, smallest):
            if not (_has_a_way_over(layout, one, other) and _has_a_way_over(layout, other, one)):
                cause = f"no unit can reach this start: there is no route from {between}."
                fix = (
                    "Open a way through the rock, water, cliffs or props between them, "
                    "or give both players aircraft or hovercraft that can cross."
                )
                yield layout.problem(other, cause, fix, "error" if bases else "warning")
        elif bases:
            stuck = [name for name, kind in trained.items() if not _reaches(layout, one, other, kind)]
            cause = f"every route from {between} is too narrow for: {', '.join(stuck)}."
            yield layout.problem(other, cause, f"Widen one to {math.ceil(2 * widest.radius)} m.", "warning")


def _reaches(layout: LevelLayout, start: PlacedEntity, goal: PlacedEntity, unit: Kind) -> bool:
    return math.isfinite(layout.driving_distance(start, goal, unit))


def _has_a_way_over(layout: LevelLayout, start: PlacedEntity, goal: PlacedEntity) -> bool:
    own = {each.name: each.kind for each in layout.entities if each.player == start.player}
    return any(
        it.mobile and it.moves != "ground" and _reaches(layout, start, goal, it) for it in own.values()
    )
