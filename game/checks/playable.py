"""Whether a level can be played: every check, in one list."""

from collections.abc import Callable, Iterable

from game.checks.abilities import check_abilities
from game.checks.blocked_ground import check_blocked_ground
from game.checks.building_space import check_building_space
from game.checks.fairness import check_fairness
from game.checks.layout import LevelLayout
from game.checks.names import check_names
from game.checks.overlaps import check_overlaps
from game.checks.oversights import check_oversights
from game.checks.prerequisites import check_prerequisites
from game.checks.resources import check_resources
from game.checks.routes import check_routes
from game.checks.starts import check_starts
from game.checks.triggers import check_triggers
from game.checks.victory import check_victory
from game.content.files.sources import Source
from game.content.levels.bundle import bundle_files, bundle_problems
from game.content.levels.scenario import Scenario, read_partial_scenario
from game.content.problems import Problem, in_order
from game.content.rules.ruleset import SECTIONS

Check = Callable[[LevelLayout], Iterable[Problem]]

CHECKS: tuple[tuple[Check, tuple[str, ...]], ...] = (
    (check_blocked_ground, ("terrain", "rules")),
    (check_overlaps, ("rules",)),
    (check_starts, ("terrain", "rules", "players", "factions")),
    (check_routes, ("terrain", "rules", "players")),
    (check_resources, ("terrain", "rules", "entities")),
    (check_building_space, ("terrain", "rules", "players", "victory")),
    (check_prerequisites, (*SECTIONS, "rules", "entities", "triggers")),
    (check_abilities, ("rules", "abilities")),
    (check_victory, ("rules", "players", "entities", "triggers")),
    (check_triggers, ("terrain", "triggers")),
    (check_fairness, ("terrain", "rules", "players", "entities", "victory")),
)
"""Each with the sections that it reads. It is skipped if one has a fault, which it would only repeat."""


def find_problems(scenario: Scenario) -> list[Problem]:
    """All that would spoil a match, by file and line."""
    layout = LevelLayout(scenario)
    return in_order([*check_names(layout), *_play_problems(layout)])


def check_level(
    file_name: str,
    folder: Source,
    assets: Source,
    more: Callable[[Scenario], Iterable[Problem]] = lambda _: (),
) -> list[Problem]:
    """The problems of reading a level, of playing and saving as much as could be read, and any `more`."""
    scenario, problems = read_partial_scenario(file_name, folder, assets)
    if scenario is None:
        return problems
    layout = LevelLayout(scenario)
    problems = [*problems, *_play_problems(layout), *more(scenario)]
    if layout.fully_read(*SECTIONS, "rules", "players", "entities", "triggers"):
        problems += check_oversights(layout)
    return in_order([*problems, *bundle_problems(scenario, bundle_files(scenario))])


def _play_problems(layout: LevelLayout) -> list[Problem]:
    return [
        problem for check, sections in CHECKS if layout.fully_read(*sections) for problem in check(layout)
    ]
