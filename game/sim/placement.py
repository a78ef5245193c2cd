"""Finds room for what an effect or a trigger puts on the map."""

import math
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel
from game.content.levels.level import MAX_ENTITIES
from game.geometry.arrays import Floats, Ints, Lines, Mask, Point, Rows
from game.sim.lifecycle import spawn
from game.sim.movement.exits import shut_in
from game.sim.movement.occupancy import room_anywhere, room_for, standing_rows
from game.sim.navigation.grid import known_grid, true_grid
from game.sim.shapes import on_map, snap
from game.sim.state.motion import Medium
from game.sim.state.world import World

SPAWN_SPACING = 0.2
MAX_SHIFT = 3.0
"""How far a unit may be moved, for its new kind to have room."""
IN_USE, CLAIMED = 1, 2
"""A cell that is blocked or has a unit on it; one that another new building has."""


def spawn_near(world: World, kind: int, player: int, at: Point, count: int, facing: float = 0) -> Ints:
    """As many as there is room for, as near as there is room. Returns their rows."""
    return spawn_near_each(world, kind, player, np.array([at], float), np.array([count]), facing)[0]


def spawn_near_each(
    world: World, kind: int, player: int, places: Floats, counts: Ints, facing: float = 0
) -> tuple[Ints, Ints]:
    """`spawn_near` for several places. Returns the rows, and the index of each one's place."""
    counts = np.diff(np.minimum(counts.cumsum(), max(MAX_ENTITIES - len(world.entities), 0)), prepend=0)
    if world.stats.mobile[kind]:
        points, asked_by = room_anywhere(world, kind, places, counts, SPAWN_SPACING)
    else:
        asked_by = np.arange(len(places)).repeat(counts)
        points, found = _free_sites(world, kind, places[asked_by])
        points, asked_by = points[found], asked_by[found]
    return spawn(world, kind, player, points, facing), asked_by


def place_as(world: World, rows: Ints, kinds: Ints, player: int = 0) -> tuple[Floats, Mask]:
    """Where entities would stand if they were of other kinds, and which have room for that.

    That is in truth, or as far as `player` knows. Of two buildings that would overlap, the first has room.
    """
    entities, stats = world.entities, world.stats
    at, olds = entities.position[rows], entities.kind[rows]
    places, fit = snap(stats.footprint[kinds], at), np.ones(len(rows), bool)
    for kind in np.unique(kinds).tolist():
        alike = np.flatnonzero(kinds == kind)
        if not stats.mobile[kind]:
            own = np.column_stack([at[alike], stats.footprint[olds[alike]] / 2])
            others = np.setdiff1d(standing_rows(world, Medium.GROUND, player), rows[~stats.mobile[kinds]])
            fit[alike] = _has_room(world, kind, places[alike], own, others, player)
            continue
        x, y = np.minimum(at[alike], np.subtract(world.terrain.size, 1)).astype(int).T
        blocked = known_grid(world, player, stats.medium[kind]).clearance[y, x] == 0
        if len(alike := alike[blocked & stats.mobile[olds[alike]]]):
            spots, asked_by = room_for(world, kind, at[alike], 1, MAX_SHIFT, player)
            fit[alike], places[alike[asked_by]], fit[alike[asked_by]] = False, spots, True
    if (sides := stats.footprint[kinds].astype(np.int64)).any():
        _claim(np.zeros(world.terrain.blocked.shape, np.uint8), places, sides, fit, 0)
    return places, fit


def _has_room(world: World, kind: int, centres: Floats, own: Floats, units: Ints, player: int = 0) -> Mask:
    """Whether buildings would be on free ground, or in their `own` squares, and shut in none of `units`."""
    half, size = world.stats.radius[kind], world.terrain.size
    cells = centres[:, None] + np.argwhere(np.ones((world.stats.footprint[kind],) * 2)) + 0.5 - half
    x, y = np.clip(cells, 0, np.subtract(size, 1)).astype(int).T
    free = known_grid(world, player).clearance[y, x].T > 0
    free |= (abs(cells - own[:, None, :2]) < own[:, None, 2:]).all(axis=2)
    stuck = shut_in(world, np.column_stack([centres, np.full(len(centres), half)]), units, player)
    return np.asarray(on_map(size, centres, half) & free.all(axis=1) & (stuck < 0))


def _free_sites(world: World, kind: int, places: Floats) -> tuple[Floats, Mask]:
    """Centres, and which were found. Units don't keep a building from its own place: `spawn` moves them."""
    side, units = int(world.stats.footprint[kind]), standing_rows(world, Medium.GROUND)
    centres, taken = snap(side, places), (true_grid(world).clearance == 0).view(np.uint8)
    found = _has_room(world, kind, centres, np.zeros((len(centres), 3)), units)
    x, y = np.clip(world.entities.position[units], 0, np.subtract(world.terrain.size, 1)).astype(int).T
    taken[y, x] = IN_USE
    _claim(taken, centres, np.full(len(centres), side), found, max(taken.shape))
    return centres, found


@entry_kernel
def _claim(
    taken: Annotated[Ints, np.uint8, 2],
    centres: Lines,
    sides: Rows,
    found: Annotated[Mask, np.bool_],
    rings: int,
) -> None:
    """Give each building its own place, if that has been `found` free and is not yet claimed.

    Otherwise move it to the nearest square with nothing on it, within so many rings of cells. Any will do,
    since a building need not be driven to its place.
    """
    lines, columns = taken.shape
    for index in range(len(sides)):
        side, least, best_x, best_y = sides[index], math.inf, 0, 0
        west, south = (
            math.floor(centres[index, 0] - side / 2 + 0.5),
            math.floor(centres[index, 1] - side / 2 + 0.5),
        )
        for ring in range(1 - found[index], rings + 1 if side else 0):
            if ring * ring > least:
                break
            for y in range(max(south - ring, 0), min(south + ring, lines - side) + 1):
                for x in range(west - ring, west + ring + 1, 1 if abs(y - south) == ring else 2 * ring):
                    away, free = (x - west) ** 2 + (y - south) ** 2, 0
                    if away < least and 0 <= x <= columns - side:
                        while free < side * side and taken[y + free // side, x + free % side] <= (ring == 0):
                            free += 1
                        if free == side * side:
                            least, best_x, best_y = away, x, y
        if side and least < math.inf:
            centres[index, 0], centres[index, 1], found[index] = best_x + side / 2, best_y + side / 2, True
            for cell in range(side * side):
                taken[best_y + cell // side, best_x + cell % side] = CLAIMED
        elif side:
            # With no room on the whole map, the rest needn't look.
            found[index], rings = False, 0
