"""The symbols that stand for entities seen from afar, and which of them each kind's rules call for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from game.geometry.arrays import Array, Ints, Mask
from game.sim.state.stats import Stats
from game.ui.graphics.symbols import draw_symbol

CELL_PIXELS = 64
FAST_SPEED = 6.0
HEAVY_RADIUS = 1.0
GIANT_RADIUS = 1.5
LONG_RANGE = 14.0


@dataclass(frozen=True, slots=True)
class Role:
    """A regular polygon with a mark on it. The shape alone tells units apart; buildings are square."""

    fits: Callable[[Stats], Mask]
    sides: int
    mark: str | None
    size: float = 1.0
    turned: bool = False
    """Whether it stands on a corner, and not on a side."""
    mark_size: float = 0.5


ROLES = {
    "resource": Role(lambda stats: stats.resource, 4, None, 0.62, turned=True),
    "wall": Role(lambda stats: stats.building & stats.in_lines, 4, None, 0.5),
    "headquarters": Role(lambda stats: stats.building & stats.vital, 4, "star", 1.8, mark_size=0.62),
    "air_defence": Role(lambda stats: stats.building & stats.armed & ~stats.hits_ground, 4, "wings", 1.25),
    "defence": Role(lambda stats: stats.building & stats.armed, 4, "attack", 1.25, mark_size=0.6),
    "factory": Role(lambda stats: stats.trains, 4, "works", 1.5, mark_size=0.55),
    "research": Role(lambda stats: stats.building & stats.researches.any(axis=1), 4, "upgrade", 1.35),
    "supply": Role(lambda stats: stats.building & (stats.supply_given > 0), 4, "supply", 1.25, mark_size=0.6),
    "building": Role(lambda stats: stats.building, 4, None, 1.2),
    "worker": Role(
        lambda stats: stats.gathers | (stats.works & ~stats.armed), 24, "ring", 0.8, mark_size=0.6
    ),
    "mine": Role(lambda stats: stats.mobile & ~stats.drives, 24, "cancel", 0.6, mark_size=0.6),
    "air_transport": Role(
        lambda stats: stats.flies & stats.carries, 5, "board", 1.2, turned=True, mark_size=0.56
    ),
    "interceptor": Role(
        lambda stats: stats.flies & stats.hits_air, 3, "dot", 1.3, turned=True, mark_size=0.36
    ),
    "aircraft": Role(lambda stats: stats.flies, 3, "cancel", 1.3, turned=True, mark_size=0.36),
    "transport": Role(lambda stats: stats.carries & ~stats.armed, 24, "board", mark_size=0.6),
    "support": Role(lambda stats: stats.mobile & ~stats.armed, 24, "plus", 0.85),
    "artillery": Role(
        lambda stats: stats.mobile & ((stats.min_range > 0) | (stats.range >= LONG_RANGE)), 5, "arc"
    ),
    "giant": Role(
        lambda stats: stats.mobile & (stats.radius >= GIANT_RADIUS), 8, "star", 1.6, mark_size=0.62
    ),
    "heavy": Role(lambda stats: stats.mobile & (stats.radius >= HEAVY_RADIUS), 6, "cancel", 1.3),
    "anti_air": Role(
        lambda stats: stats.mobile & ~stats.hits_ground, 4, "wings", 1.15, turned=True, mark_size=0.44
    ),
    "raider": Role(lambda stats: stats.mobile & (stats.speed >= FAST_SPEED), 3, "dot", 1.2, mark_size=0.34),
    "fighter": Role(lambda stats: stats.mobile, 4, "dot", 1.05, turned=True),
}
"""A kind has the first that fits it."""


def roles_of(stats: Stats) -> Ints:
    """Each kind's place in `ROLES`, or -1 for a prop."""
    return np.select([role.fits(stats) for role in ROLES.values()], list(range(len(ROLES))), -1)


@cache
def role_sheet() -> Array:
    """Every role's symbol, as a `Scene.icon_sheet`."""
    return np.hstack([_cell(role) for role in ROLES.values()])


def _cell(role: Role) -> Array:
    across = (np.arange(CELL_PIXELS) + 0.5) / CELL_PIXELS * 2 - 1
    normals = 2 * np.pi * (np.arange(role.sides) + role.turned / 2) / role.sides - np.pi / 2
    beyond = across[None, :, None] * np.cos(normals) + across[:, None, None] * np.sin(normals)
    outside = beyond.max(axis=2) - 0.96 * np.cos(np.pi / role.sides)
    cell = np.zeros((CELL_PIXELS, CELL_PIXELS, 4), np.uint8)
    cell[..., 0] = np.clip(0.5 + outside / 2, 0, 1) * 255
    if role.mark:
        margin = round(CELL_PIXELS * (1 - role.mark_size) / 2)
        mark = draw_symbol(role.mark, CELL_PIXELS - 2 * margin)
        cell[margin:-margin, margin:-margin, 1] = np.asarray(mark)[::-1]
    return cell
