"""A level with its rules and terrain: all that a match is made from."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any

from pydantic import Field

from game.content.documents import Document, Name, Spec
from game.content.level import MAX_CELLS, MAX_ENTITIES, Level, Player
from game.content.level_paths import find_level
from game.content.problems import ContentError, Problem, in_order
from game.content.references import References
from game.content.rules import Layer, Rules, RulesFile, read_rules, salvage_file
from game.content.sources import Folder, Snapshot, Source, missing
from game.content.terrain import Terrain
from game.content.terrain_files import read_terrain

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
    kinds: dict[Name, dict[str, Any]] = Field(default_factory=dict)


NO_OVERRIDES = Overrides()


@dataclass(frozen=True, eq=False)
class Scenario:
    """`read_scenario(file_name, folder, assets, overrides)` makes the same one again, also from a save."""

    level: Level
    rules: Rules
    terrain: Terrain
    document: Document
    file_name: str
    folder: Snapshot
    assets: Snapshot
    overrides: Overrides


def open_scenario(level: str | Path, assets: Path, overrides: Overrides = NO_OVERRIDES) -> Scenario:
    """A level on disk, whose models must be there too."""
    path = find_level(level, assets)
    scenario, problems = salvage_scenario(path.name, Folder(path.parent), Folder(assets), overrides)
    return _sound(scenario, [*problems, *(missing_models(scenario.rules) if scenario else ())])


def read_scenario(
    file_name: str, folder: Source, assets: Source, overrides: Overrides = NO_OVERRIDES
) -> Scenario:
    """Raises `ContentError` with every problem that the level, its images and the rules have."""
    return _sound(*salvage_scenario(file_name, folder, assets, overrides))


def read_unverified_scenario(file_name: str, folder: Source, assets: Source) -> Scenario:
    """For editing: nothing is left out, but it may name unknown things and place them off the map."""
    scenario, problems = salvage_scenario(file_name, folder, assets)
    return _sound(scenario, problems if scenario is None or scenario.document.dropped else [])


def salvage_scenario(
    file_name: str, folder: Source, assets: Source, overrides: Overrides = NO_OVERRIDES
) -> tuple[Scenario | None, list[Problem]]:
    """As much as can be read, and every problem. With any problem, it may be looked at but not played.

    Parts with a faulty key or value are left out, and `document.dropped` lists them. Those that only name
    something unknown or lie off the map stay in. There is no scenario without rules and a map size.
    """
    folder, assets = Snapshot(folder), Snapshot(assets)
    try:
        _refuse_oversized(folder.label(file_name), folder.read(file_name))
        document, level, problems = salvage_file(Document.read(folder, file_name), Level)
    except ContentError as error:
        return None, list(error.problems)
    overridden = Layer(Document("overrides", "", {}), RulesFile(format=1, kinds=overrides.kinds))
    try:
        rules, rule_problems = read_rules(assets, folder, [Layer(document, level, in_level=True), overridden])
    except ContentError as error:
        rules, rule_problems = None, list(error.problems)
    terrain, terrain_problems = read_terrain(level.terrain, folder, document)
    seats = max(len(level.players), len(overrides.players or ()))
    references = References(level, document, rules, terrain.size if terrain else None, seats).problems()
    problems = in_order([*problems, *rule_problems, *terrain_problems, *references])
    if rules is None or terrain is None:
        return None, problems
    if faulty := {
        (part,) for part, found in (("rules", rule_problems), ("terrain", terrain_problems)) if found
    }:
        document = replace(document, dropped=document.dropped | faulty)
    level = level.model_copy(
        update={name: value for name in ("fog", "players") if (value := getattr(overrides, name)) is not None}
    )
    return Scenario(level, rules, terrain, document, file_name, folder, assets, overrides), problems


def missing_models(rules: Rules) -> Iterator[Problem]:
    listings: dict[tuple[int, str], list[str]] = {}
    for name, kind in rules.kinds.items():
        source, file = rules.model_sources[name], posixpath.normpath(kind.model.replace("\\", "/"))
        key = id(source), posixpath.dirname(file)
        if key not in listings:
            listings[key] = source.names(key[1])
        if kind.model and file not in listings[key]:
            document, path = rules.origin(("kinds", name, "model"))
            yield from document.unusable(path, kind.model, missing(source, file))


def _sound(scenario: Scenario | None, problems: list[Problem]) -> Scenario:
    if scenario is None or problems:
        raise ContentError(*in_order(problems))
    return scenario


def _refuse_oversized(label: str, content: bytes) -> None:
    """A search is a hundred times quicker than parsing, which would find the same."""
    for field, pattern, allowed, cause in _OVERSIZED:
        if found := next(islice(pattern.finditer(content), allowed, None), None):
            raise ContentError(Problem(label, cause, field, content.count(b"\n", 0, found.end()) + 1))
