"""Seats with unequal driving distances or resources. A mission may be as unequal as it likes."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.checks.layout import LevelLayout, PlacedEntity
from game.content.levels.start_forces import starting_kinds
from game.content.problems import Problem

TOLERANCE = 1.15
"""A ratio between two seats up to this passes."""
ERROR_RATIO = 2.0
"""A ratio past this, in what the map gives, is an error."""
GRID_METRES = 2.0
"""The grid can make two equal drives differ by this much."""
CONTESTED_METRES = 8.0
"""A seat's claim to a resource falls by a factor of e for each of these that it is farther than another."""


@dataclass(frozen=True)
class SeatComparison:
    """One quantity that should be about equal for every base."""

    title: str
    unit: str
    values: list[float]
    """One for each base."""
    noise: float
    """A difference up to this passes, whatever the ratio."""
    fix: str
    more_is_better: bool = False
    may_be_meant: bool = False


def check_fairness(layout: LevelLayout) -> Iterator[Problem]:
    bases = [start for start in layout.starts.values() if start.kind.vital]
    if layout.level.victory == "triggers" or len(bases) < 2:
        return
    for comparison in _comparisons(layout, bases):
        low, high = min(comparison.values), max(comparison.values)
        if math.isinf(high) or high <= max(low * TOLERANCE, low + comparison.noise):
            continue
        is_error = high > max(low * ERROR_RATIO, low + 4 * comparison.noise) and not comparison.may_be_meant
        figures = [
            f"{value:,.0f} {comparison.unit} for player {it.player}"
            for it, value in zip(bases, comparison.values, strict=True)
        ]
        loser = bases[comparison.values.index(low if comparison.more_is_better else high)]
        cause = f"the seats are unequal in {comparison.title}: {', '.join(figures)}."
        yield layout.problem(loser, cause, comparison.fix, "error" if is_error else "warning")


def _comparisons(layout: LevelLayout, bases: list[PlacedEntity]) -> Iterator[SeatComparison]:
    # One size of unit serves for all, since each size costs a search of the map for each seat.
    unit = layout.gatherer or layout.smallest_unit

    def to_enemy(base: PlacedEntity) -> float:
        enemies = [other for other in bases if layout.hostile(base.player, other.player)]
        return min((layout.driving_distance(base, other, unit) for other in enemies), default=math.inf)

    def worth(player: int) -> float:
        seat, faction = layout.level.players[player - 1], layout.rules.default_faction
        owned = sum(it.kind.cost for it in layout.entities if it.player == player and it.by_hand)
        # Whether factions are equal is the rules' affair, and not the map's.
        forces = starting_kinds(layout.rules, faction) if seat.start and faction else []
        return seat.credits + owned + sum(kind.cost * count for _, kind, count in forces)

    fix = "Move the starts, or change the routes between them."
    yield SeatComparison(
        "driving distance to the nearest enemy", "m", list(map(to_enemy, bases)), 6, fix, True, True
    )
    fix = "Give each the same credits, units and buildings."
    yield SeatComparison(
        "what they start with", "credits", [worth(it.player) for it in bases], 150, fix, True, True
    )
    drives = np.array(
        [[layout.driving_distance(base, each, unit) for base in bases] for each in layout.resources]
    )
    reachable = np.isfinite(drives).any(axis=-1)
    if not reachable.any():
        return
    amounts = np.array([layout.level.entities[it.index].amount or it.kind.amount for it in layout.resources])
    drives, amounts = drives[reachable], amounts[reachable]
    fix = "Put a field equally near each start."
    yield SeatComparison("driving distance to the nearest resource", "m", drives.min(axis=0).tolist(), 4, fix)
    detours = np.maximum(drives - drives.min(axis=1, keepdims=True) - GRID_METRES, 0)
    claims = np.exp(-detours / CONTESTED_METRES)
    shares = amounts @ (claims / claims.sum(axis=1, keepdims=True))
    fix = "Add resources near this start, or move some towards it."
    yield SeatComparison(
        "the resources on their side", "credits", shares.tolist(), 200, fix, more_is_better=True
    )
