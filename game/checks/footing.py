"""Entities that stand in rock or water, on a cliff, or over the map's edge. Props may stand anywhere."""

from collections.abc import Iterator

from game.checks.survey import Cells, Survey
from game.content.levels.terrain import Surface, Terrain
from game.content.problems import Problem


def check_footing(survey: Survey) -> Iterator[Problem]:
    blocked = survey.terrain.blocked
    for thing in survey.things:
        if thing.kind.category == "prop":
            continue
        under = blocked[thing.cells()]
        if not thing.kind.mobile and under.size < thing.kind.footprint**2:
            fix = f"Keep its centre {thing.kind.extent:g} m from the edge."
            yield survey.problem(thing, f"this {thing.name} hangs over the edge of the map.", fix)
        elif under.any():
            cause = f"this {thing.name} stands {obstacle(survey.terrain, thing.cells())}."
            yield survey.problem(thing, cause, "Move it to open ground.")


def obstacle(terrain: Terrain, cells: Cells) -> str:
    if (terrain.surfaces[cells] == Surface.ROCK).any():
        return "in rock"
    return "in water" if terrain.water[cells].any() else "on a slope too steep to drive on"
