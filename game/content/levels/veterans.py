"""The units that a campaign brings into a level from its earlier missions."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from game.content.files.documents import Document
from game.content.levels.level import Level, StartingPlacement
from game.content.levels.references import on_map
from game.content.levels.terrain import Terrain
from game.content.problems import Problem, quoted
from game.content.rules.ruleset import Rules

MAX_VETERANS = 24


class VeteranPlacement(StartingPlacement):
    rank: int = Field(ge=1)
    """How many of its kind's `ranks` it has earned."""


def veteran_problems(
    veterans: Sequence[VeteranPlacement], level: Level, rules: Rules, terrain: Terrain, document: Document
) -> Iterator[Problem]:
    for each in veterans:
        kind = rules.kinds.get(each.kind)
        if kind is None or not kind.mobile or each.rank > len(kind.ranks):
            yield document.problem((), f"a veteran {quoted(each.kind)} has a rank that its rules lack.")
        elif not (on_map(each.at, terrain.size) and 1 <= each.player <= len(level.players)):
            yield document.problem((), f"a veteran {quoted(each.kind)} has no place on this map.")
