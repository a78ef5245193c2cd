"""Whether a level can be played."""

from game.content.problems import Problem
from game.content.scenario import Scenario, salvage_scenario
from game.content.sources import Source


def find_problems(scenario: Scenario) -> list[Problem]:
    return []


def check_level(file_name: str, folder: Source, assets: Source) -> list[Problem]:
    return salvage_scenario(file_name, folder, assets)[1]
