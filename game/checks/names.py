"""Triggers and entities that name nothing, or lie off the map. Loading refuses these, but an edit may not."""

from game.checks.layout import LevelLayout
from game.content.levels.level import MAX_PLAYERS
from game.content.levels.references import ReferenceChecker
from game.content.problems import Problem


def check_names(layout: LevelLayout) -> list[Problem]:
    seats = len(layout.level.players) if layout.scenario.overrides.players is None else MAX_PLAYERS
    return ReferenceChecker(
        layout.level, layout.document, layout.rules, layout.terrain.size, seats
    ).problems()
