"""Triggers and entities that name nothing, or lie off the map. Loading refuses these, but an edit may not."""

from game.checks.survey import Survey
from game.content.level import MAX_PLAYERS
from game.content.problems import Problem
from game.content.references import References


def check_names(survey: Survey) -> list[Problem]:
    seats = len(survey.level.players) if survey.scenario.overrides.players is None else MAX_PLAYERS
    return References(survey.level, survey.document, survey.rules, survey.terrain.size, seats).problems()
