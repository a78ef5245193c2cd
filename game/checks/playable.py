"""Whether a level can be played."""

from collections.abc import Callable, Iterable

from game.content.problems import Problem
from game.content.scenario import Scenario

CHECKS: tuple[Callable[[Scenario], Iterable[Problem]], ...] = ()


def find_problems(scenario: Scenario) -> list[Problem]:
    return [problem for check in CHECKS for problem in check(scenario)]
