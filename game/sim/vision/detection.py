"""Works out whose detectors reach each cloaked entity."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints
from game.sim.state.effective_stats import stats_of
from game.sim.state.fog import ALL_SIDES
from game.sim.state.world import World
from game.sim.tables import Tables
from game.sim.vision.sight import show_circle, sides_seeing


def detect(world: World, tables: Tables) -> bool:
    """Set `detected_by`. Returns whether anything is cloaked, or is out of anyone's sight."""
    return _detect(tables, world.derived(_coverage))


def _coverage(world: World) -> Ints:
    """Scratch space: which sides detect in each cell."""
    return np.zeros(world.terrain.surfaces.shape, np.uint16)


@kernel
def _detect(tables: Tables, coverage: Ints) -> bool:
    cloaked, count, concealed = np.empty(len(tables.actors), np.int64), 0, False
    south, north = len(coverage), 0
    for row in tables.actors:
        entity = tables.entities[row]
        concealed |= entity.cloaked or (entity.seen_by != ALL_SIDES and not entity.blueprint)
        if entity.cloaked:
            half = stats_of(tables.stats, entity).radius + 1
            south, north = (
                min(south, int(entity.position.y - half)),
                max(north, int(entity.position.y + half) + 1),
            )
            cloaked[count], count = row, count + 1
    lines = max(south, 0), min(north, len(coverage))
    for line in range(*lines):
        for column in range(np.uint64(coverage.shape[1])):
            coverage[line, column] = 0
    for row in tables.actors[: len(tables.actors) if count else 0]:
        entity = tables.entities[row]
        own, side = stats_of(tables.stats, entity), int(tables.players[entity.player].side)
        if own.detects and entity.progress >= 1:
            show_circle(coverage, entity.position.x, entity.position.y, own.sight, side, lines)
    for row in cloaked[:count]:
        entity = tables.entities[row]
        entity.detected_by = sides_seeing(coverage, entity.position, stats_of(tables.stats, entity).footprint)
    return concealed
