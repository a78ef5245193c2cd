"""The colours that show where units can drive, and where buildings can stand."""

import numpy as np

from game.content.levels.terrain import Terrain
from game.content.rules.kinds import Kind
from game.editor.document.entity_index import EntityIndex
from game.geometry.arrays import Array
from game.sim.economy.sites import buildable
from game.sim.navigation.reach import passable
from game.ui.widgets import theme

CLEAR = (0, 0, 0, 0)
PASSING_COLOURS = np.array([CLEAR, theme.faded(theme.WARNING, 0.85), theme.faded(theme.BAD, 0.7)], np.uint8)
"""Open; too tight for the unit's centre; blocked."""
BUILDING_COLOURS = np.array([theme.faded(theme.DARK, 0.55), theme.faded(theme.GOOD, 0.35)], np.uint8)


def passable_tint(terrain: Terrain, entity_index: EntityIndex, kind: Kind) -> Array:
    blocked = terrain.blocked_for(kind.moves)
    if kind.moves != "air":
        blocked = entity_index.with_footprints(blocked)
    return PASSING_COLOURS.take(np.where(blocked, 2, ~passable(blocked, kind.radius)), axis=0)


def buildable_tint(terrain: Terrain, entity_index: EntityIndex) -> Array:
    return BUILDING_COLOURS.take(~entity_index.with_footprints(~buildable(terrain)), axis=0)
