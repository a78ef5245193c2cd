"""Entities that stand in rock or water, on a cliff, or over the map's edge. Props may stand anywhere."""

from collections.abc import Iterator

from game.checks.layout import FREEDOM, Cells, LevelLayout
from game.content.levels.terrain import Surface, Terrain
from game.content.problems import Problem
from game.sim.shapes import on_map


def check_blocked_ground(layout: LevelLayout) -> Iterator[Problem]:
    blocked = {moves: layout.terrain.blocked_for(moves) for moves in FREEDOM}
    for entity in layout.entities:
        if entity.kind.category == "prop" or not entity.by_hand:
            continue
        if not entity.kind.mobile and not on_map(
            layout.terrain.size, (entity.x, entity.y), entity.kind.extent
        ):
            fix = f"Keep its centre {entity.kind.extent:g} m from the edge."
            yield layout.problem(entity, f"this {entity.name} hangs over the edge of the map.", fix)
        elif blocked[entity.kind.moves if entity.kind.mobile else "ground"][entity.cells()].any():
            cause = f"this {entity.name} stands {obstacle(layout.terrain, entity.cells())}."
            yield layout.problem(entity, cause, "Move it to open ground.")


def obstacle(terrain: Terrain, cells: Cells) -> str:
    if (terrain.surfaces[cells] == Surface.ROCK).any():
        return "in rock"
    return "in water" if terrain.water[cells].any() else "on a slope too steep to drive on"
