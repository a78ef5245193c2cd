"""Triggers and entities that name nothing, or lie off the map. Loading refuses these, but an edit may not."""

from game.checks.survey import Survey
from game.content.levels.level import MAX_PLAYERS
from game.content.levels.references import ReferenceChecker
from game.content.problems import Problem


def check_names(survey: Survey) -> list[Problem]:
    seats = len(survey.level.players) if survey.scenario.overrides.players is None else MAX_PLAYERS
    return ReferenceChecker(
        survey.level, survey.document, survey.rules, survey.terrain.size, seats
    ).problems()
