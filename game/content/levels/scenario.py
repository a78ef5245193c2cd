"""A level with its rules and terrain: all that a match is made from."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from game.content.files.documents import Document, Name, Spec
from game.content.files.sources import CachedSource, Folder, Source, missing_file_error
from game.content.levels.level import MAX_CELLS, MAX_ENTITIES, Level, Player
from game.content.levels.paths import find_level
from game.content.levels.references import ReferenceChecker, override_problems
from game.content.levels.seats import faction_problems, seated
from game.content.levels.start_forces import with_start_forces
from game.content.levels.terrain import Terrain
from game.content.levels.terrain_files import read_terrain
from game.content.levels.trigger_fields import Value
from game.content.levels.veterans import MAX_VETERANS, VeteranPlacement, veteran_problems
from game.content.problems import ContentError, Problem, in_order
from game.content.rules.reading import parse_file_partially, read_rules
from game.content.rules.ruleset import Rules, RulesFile, RulesLayer

_TOO_MANY = f"there are too many. The limit is {MAX_ENTITIES:,}."
_TOO_WIDE = f"the map is too wide. The limit is {MAX_CELLS:,} cells each way."
_OVERSIZED = (
    ("entities", re.compile(rb"\n[ \t]*+\[\[entities\]\]"), MAX_ENTITIES, _TOO_MANY),
    ("entities", re.compile(rb"[\n,][ \t]*+\{ ?kind\b[^\n}]{0,200}\bat ?="), MAX_ENTITIES, _TOO_MANY),
    ("terrain.rows", re.compile(rb"\n[ \t]*+[.#~]{%d}" % (MAX_CELLS + 1)), 0, _TOO_WIDE),
)
"""A field, a pattern, how often it may occur, and the cause."""


class Overrides(Spec):
    """What the skirmish set-up or a test changes in a level, for one match."""

    fog: bool | None = None
    players: list[Player] | None = None
    """They replace the level's, but keep its `start` and `faction` where they give none."""
    factions: dict[Annotated[int, Field(strict=False)], Name] = Field(default_factory=dict)
    """By seat, where 0 stands for all that are not named."""
    kinds: dict[Name, dict[str, Any]] = Field(default_factory=dict)
    variables: dict[Name, Value] = Field(default_factory=dict)
    """What some of the level's variables start as."""
    difficulty: Literal["easy", "normal", "hard"] = "normal"
    """For expressions to read, and for the computer players that triggers wake."""
    campaign: str | None = Field(default=None, pattern=r"^[^./\\\x00][^/\\\x00]{0,254}$")
    """The one whose progress the result counts towards, by its file's name."""
    veterans: list[VeteranPlacement] = Field(default_factory=list, max_length=MAX_VETERANS)


NO_OVERRIDES = Overrides()


@dataclass(frozen=True, eq=False)
class Scenario:
    """A loaded level with its rules and terrain, and the files from which it can be read again."""

    level: Level
    """With the overrides applied, and the forces of its start places among its entities."""
    rules: Rules
    terrain: Terrain
    document: Document
    file_name: str
    folder: CachedSource
    assets: CachedSource
    overrides: Overrides
    start_places: tuple[tuple[float, float], ...]
    """In the file's order, which says nothing of who has taken which."""


def open_scenario(level: str | Path, assets: Path, overrides: Overrides = NO_OVERRIDES) -> Scenario:
    """Load a level from disk by name or path. Raises `ContentError`, also for a missing model."""
    path = find_level(level, assets)
    scenario, problems = read_partial_scenario(path.name, Folder(path.parent), Folder(assets), overrides)
    return _without_problems(scenario, [*problems, *(missing_models(scenario.rules) if scenario else ())])


def read_scenario(
    file_name: str, folder: Source, assets: Source, overrides: Overrides = NO_OVERRIDES
) -> Scenario:
    """Load a level from any source. Raises `ContentError` with all its problems and the rules'."""
    return _without_problems(*read_partial_scenario(file_name, folder, assets, overrides))


def read_partial_scenario(
    file_name: str, folder: Source, assets: Source, overrides: Overrides = NO_OVERRIDES
) -> tuple[Scenario | None, list[Problem]]:
    """As much as can be read, and every problem. With any problem, it may be looked at but not played.

    Parts with a faulty key or value are left out, and `document.dropped` lists them. Those that only name
    something unknown or lie off the map stay in. There is no scenario without rules and a map size.
    """
    folder, assets = CachedSource(folder), CachedSource(assets)
    try:
        _refuse_oversized(folder.label(file_name), folder.read(file_name))
        document, level, problems = parse_file_partially(Document.read(folder, file_name), Level)
    except ContentError as error:
        return None, list(error.problems)
    overridden = RulesLayer(Document("overrides", "", {}), RulesFile(format=1, kinds=overrides.kinds))
    try:
        rules, rule_problems = read_rules(
            assets, folder, [RulesLayer(document, level, in_level=True), overridden]
        )
    except ContentError as error:
        rules, rule_problems = None, list(error.problems)
    terrain, terrain_problems = read_terrain(level.terrain, folder, document)
    seats = max(len(level.players), len(overrides.players or ()))
    references = ReferenceChecker(level, document, rules, terrain.size if terrain else None, seats).problems()
    references += override_problems(level, document, overrides.variables)
    problems = in_order([*problems, *rule_problems, *terrain_problems, *references])
    if rules is None or terrain is None:
        return None, problems
    if faulty := {
        (part,) for part, found in (("rules", rule_problems), ("terrain", terrain_problems)) if found
    }:
        document = replace(document, dropped=document.dropped | faulty)
    places = tuple((seat.start[0], seat.start[1]) for seat in level.players if seat.start)
    players = seated(level.players, overrides.players, overrides.factions)
    fog = level.fog if overrides.fog is None else overrides.fog
    variables = level.variables | overrides.variables
    level = level.model_copy(update={"fog": fog, "players": players, "variables": variables})
    problems = in_order([*problems, *faction_problems(level, rules, document, overrides.factions)])
    if overrides.veterans:
        problems += veteran_problems(overrides.veterans, level, rules, terrain, document)
        level = level.model_copy(update={"entities": [*level.entities, *overrides.veterans]})
    level = with_start_forces(level, rules, terrain)
    return Scenario(level, rules, terrain, document, file_name, folder, assets, overrides, places), problems


def missing_models(rules: Rules) -> Iterator[Problem]:
    listings: dict[tuple[int, str], list[str]] = {}
    for name, kind in rules.kinds.items():
        source, file = rules.model_sources[name], posixpath.normpath(kind.model.replace("\\", "/"))
        key = id(source), posixpath.dirname(file)
        if key not in listings:
            listings[key] = source.names(key[1])
        if kind.model and file not in listings[key]:
            document, path = rules.origin(("kinds", name, "model"))
            yield from document.unusable(path, kind.model, missing_file_error(source, file))


def _without_problems(scenario: Scenario | None, problems: list[Problem]) -> Scenario:
    if scenario is None or problems:
        raise ContentError(*in_order(problems))
    return scenario


def _refuse_oversized(label: str, content: bytes) -> None:
    """Refuse a level that is past a limit, by a search a hundred times quicker than parsing."""
    for field, pattern, allowed, cause in _OVERSIZED:
        if found := next(islice(pattern.finditer(content), allowed, None), None):
            raise ContentError(Problem(label, cause, field, content.count(b"\n", 0, found.end()) + 1))
