"""Works out whose detectors reach each cloaked entity, and whose units run into a cloaked building."""

import numpy as np

from game.compiled import entry_kernel
from game.geometry.arrays import Ints
from game.sim.state.effective_stats import stats_of
from game.sim.state.fog import SideGrid
from game.sim.state.motion import Tactic
from game.sim.state.world import World
from game.sim.tables import Tables
from game.sim.vision.sight import show_circle, sides_seeing

TOUCH = 1.5
"""The metres from its hull at which a driving unit finds a cloaked building, and so can get round it."""


def detect(world: World, tables: Tables) -> None:
    """Set `detected_by`."""
    _detect(tables, *world.derived(_coverage))


def _coverage(world: World) -> tuple[Ints, Ints]:
    """Scratch space: which sides detect in each cell, and which touch it."""
    shape = world.terrain.surfaces.shape
    return np.zeros(shape, np.uint16), np.zeros(shape, np.uint16)


@entry_kernel
def _detect(tables: Tables, coverage: SideGrid, touches: SideGrid) -> None:
    cloaked, count = tables.listed, 0
    south, north, buildings = len(coverage), 0, False
    for row in tables.actors:
        entity = tables.entities[row]
        if entity.cloaked:
            half = stats_of(tables.stats, entity).radius + 1
            south, north = (
                min(south, int(entity.position.y - half)),
                max(north, int(entity.position.y + half) + 1),
            )
            cloaked[count], count = row, count + 1
            buildings |= stats_of(tables.stats, entity).building and not entity.blueprint
    lines = max(south, 0), min(north, len(coverage))
    for line in range(*lines):
        for column in range(np.uint64(coverage.shape[1])):
            coverage[line, column] = 0
        for column in range(np.uint64(coverage.shape[1] * buildings)):
            touches[line, column] = 0
    for row in tables.actors[: len(tables.actors) if count else 0]:
        entity = tables.entities[row]
        own, side = stats_of(tables.stats, entity), int(tables.players[entity.player].side)
        if own.detects and entity.progress >= 1:
            show_circle(coverage, entity.position.x, entity.position.y, own.sight, side, lines)
        if buildings and own.mobile and not own.flies and (entity.driving or entity.tactic == Tactic.CHASE):
            x, y = entity.position.x, entity.position.y
            show_circle(touches, x, y, own.radius + TOUCH, side, lines)
    for row in cloaked[:count]:
        entity = tables.entities[row]
        own = stats_of(tables.stats, entity)
        entity.detected_by = sides_seeing(coverage, entity.position, own.footprint)
        if own.building and buildings:
            entity.detected_by |= sides_seeing(touches, entity.position, own.footprint)
