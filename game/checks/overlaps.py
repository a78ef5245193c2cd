"""Entities on top of each other. Units that only brush push apart by themselves."""

import math
from collections.abc import Iterator
from itertools import product

from game.checks.layout import LevelLayout, PlacedEntity
from game.content.problems import Problem

DEEPEST_OVERLAP = 0.5
"""The share of the distance at which two units touch."""


def check_overlaps(layout: LevelLayout) -> Iterator[Problem]:
    for entity, other in (*_on_footprints(layout), *_on_units(layout)):
        if not entity.by_hand or not other.by_hand:
            continue  # `starts.py` reports it.
        line = layout.document.problem(("entities", other.index), "").line
        cause = f"this {entity.name} overlaps the {other.name}" + (f" of line {line}." if line else ".")
        harmless = entity.kind.category == other.kind.category == "prop"
        yield layout.problem(
            entity, cause, "Move them apart, or delete one.", "warning" if harmless else "error"
        )


def _on_footprints(layout: LevelLayout) -> Iterator[tuple[PlacedEntity, PlacedEntity]]:
    for place, entity in enumerate(layout.entities):
        if entity.kind.flies:
            continue
        for first in layout.occupant[entity.cells()].ravel().tolist():
            if first not in (-1, place):
                yield entity, layout.entities[first]
                break


def _on_units(layout: LevelLayout) -> Iterator[tuple[PlacedEntity, PlacedEntity]]:
    units = [entity for entity in layout.entities if entity.kind.mobile]
    side = 2 * DEEPEST_OVERLAP * max((unit.kind.radius for unit in units), default=1)
    buckets: dict[tuple[int, int], list[PlacedEntity]] = {}
    for unit in units:
        column, line = int(unit.x / side), int(unit.y / side)
        around = product((column - 1, column, column + 1), (line - 1, line, line + 1))
        near = (other for key in around for other in buckets.get(key, ()))
        if hit := next((other for other in near if _too_near(unit, other)), None):
            yield unit, hit
        else:
            # Only those that stand clear are kept, so a heap of any size fills no bucket.
            buckets.setdefault((column, line), []).append(unit)


def _too_near(one: PlacedEntity, other: PlacedEntity) -> bool:
    nearest = DEEPEST_OVERLAP * (one.kind.radius + other.kind.radius)
    return one.kind.flies == other.kind.flies and math.hypot(one.x - other.x, one.y - other.y) < nearest
