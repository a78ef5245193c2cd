"""Finds room for what an effect or a trigger puts on the map."""

import numpy as np

from game.content.levels.level import MAX_ENTITIES
from game.geometry.arrays import Floats, Ints, Mask, Point
from game.geometry.exact import lengths
from game.sim.lifecycle import spawn
from game.sim.movement.exits import shut_in
from game.sim.movement.occupancy import room_for, spot_within, standing_units
from game.sim.navigation.grid import true_grid
from game.sim.shapes import cells_of, free_squares, on_map, snap
from game.sim.state.world import World

SPAWN_SPACING = 0.2
MAX_SHIFT = 3.0
"""How far a unit may be moved, for its new kind to have room."""


def spawn_near(world: World, kind: int, player: int, at: Point, count: int, facing: float = 0) -> Ints:
    """As many as there is room for, as near as there is room. Returns their rows."""
    first = len(world.entities)
    count = max(min(count, MAX_ENTITIES - first), 0)
    if world.stats.mobile[kind]:
        spawn(world, kind, player, room_for(world, kind, at, count, spacing=SPAWN_SPACING), facing)
    else:
        for _ in range(count):
            if not len(site := _free_site(world, kind, at)):
                break
            spawn(world, kind, player, site, facing)
    return np.arange(first, len(world.entities))


def place_as(world: World, row: int, kind: int) -> Floats | None:
    """Where an entity would stand if it were of another kind; None if that has no room there."""
    entities, stats = world.entities, world.stats
    at, old = entities.position[row].copy(), entities.kind[row]
    if stats.mobile[kind]:
        x, y = np.minimum(at, np.subtract(world.terrain.size, 1)).astype(int)
        if not stats.mobile[old] or true_grid(world, stats.medium[kind]).clearance[y, x]:
            return np.asarray(at)
        return spot_within(world, kind, at, MAX_SHIFT)
    centre = snap(stats.footprint[kind], at)
    if not on_map(world.terrain.size, centre, stats.radius[kind]):
        return None
    lines, columns = np.mgrid[cells_of(centre, stats.footprint[kind])]
    its_own = (abs(np.stack([columns, lines], axis=-1) + 0.5 - at) < stats.footprint[old] / 2).all(axis=-1)
    blocked = ((true_grid(world).clearance[lines, columns] == 0) & ~its_own).any()
    return None if blocked or shut_in(world, centre, stats.radius[kind]) not in (None, row) else centre


def place_each_as(world: World, rows: Ints, kinds: Ints) -> tuple[Floats, Mask]:
    """`place_as` for several at once, and which have room. Of two buildings that would overlap, the first."""
    places, fit = np.zeros((len(rows), 2)), np.zeros(len(rows), bool)
    claimed = np.zeros(world.terrain.blocked.shape, bool)
    for index, (row, kind) in enumerate(zip(rows.tolist(), kinds.tolist(), strict=True)):
        if (place := place_as(world, row, kind)) is None:
            continue
        if side := world.stats.footprint[kind]:
            if (cells := claimed[cells_of(place, side)]).any():
                continue
            cells[:] = True
        places[index], fit[index] = place, True
    return places, fit


def _free_site(world: World, kind: int, at: Point) -> Floats:
    """One centre, or none. Units don't keep a building from its own place: `spawn` moves them aside."""
    side, half = int(world.stats.footprint[kind]), world.stats.radius[kind]
    centre, grid = snap(side, np.array(at)), true_grid(world)
    free = on_map(world.terrain.size, centre, half) and grid.clearance[cells_of(centre, side)].all()
    if free and shut_in(world, centre, half) is None:
        return centre[None]
    # Any free square will do: a building need not be driven to its place.
    units, reach = np.floor(standing_units(world)[:, :2]).astype(int), 2 * side + 8
    while True:
        lines, columns = cells_of(centre, 0, reach)
        taken, corner = grid.clearance[lines, columns] == 0, (columns.start, lines.start)
        inside = on_map(taken.shape[::-1], units - corner, 0)
        taken[units[inside, 1] - corner[1], units[inside, 0] - corner[0]] = True
        centres = np.argwhere(free_squares(taken, side))[:, ::-1] + corner + half
        if len(centres) or reach > max(world.terrain.size):
            return np.asarray(centres[lengths(centres - centre).argsort(kind="stable")[:1]])
        reach *= 4
