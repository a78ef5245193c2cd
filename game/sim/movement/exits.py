"""Where a unit comes out of a building: one that has made it, or one that is put on top of it."""

import math
from collections.abc import Iterator

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Point, Records
from game.geometry.exact import lengths
from game.sim.movement.neighbours import forget_neighbours
from game.sim.movement.occupancy import blocked_cells, free_spot_near
from game.sim.navigation.clearance import clearance_under, fits
from game.sim.navigation.grid import nav_grid
from game.sim.state.world import World

DOOR_GAP = 0.05
FOOTHOLD = 0.1
"""A unit whose centre is nearer than this to a blocked cell might find no way to drive off."""
MAX_EXIT_DISTANCE = 4.0
"""How far from the wall a unit may appear, rather than on top of another."""


def find_exit(world: World, building: int, radius: float, towards: Floats) -> Floats | None:
    """A place by the building's open wall that is nearest to `towards`; None if it is walled in."""
    entities, blocked = world.entities, blocked_cells(world)
    half = world.stats.radius[entities.kind[building]]
    door = next(_open_doors(world, entities.position[building], half, radius, towards), None)
    if door is None:
        return None
    way = np.linspace(door, free_spot_near(world, door, radius, MAX_EXIT_DISTANCE, towards) or door, 16)
    # A crowd at the door must not put it over a wall or up a cliff.
    return np.array(door if blocked[way[:, 1].astype(int), way[:, 0].astype(int)].any() else way[-1])


def move_off_blocked_ground(world: World, rows: Ints) -> None:
    """Each unit leaves by the nearest wall of what covers it, or else goes to the nearest free place."""
    entities, stats = world.entities, world.stats
    rows = rows[stats.mobile[entities.kind[rows]]]
    if not len(rows):
        return
    for row in _step_back(nav_grid(world).clearance, entities.records, rows).tolist():
        point, radius = entities.position[row], stats.radius[entities.kind[row]]
        covers = (abs(entities.position - point) <= stats.footprint[entities.kind, None] / 2).all(axis=1)
        covers &= ~stats.mobile[entities.kind]
        door = find_exit(world, int(covers.argmax()), radius, point) if covers.any() else None
        spot = free_spot_near(world, point, radius, within=16) if door is None else door
        if spot is not None:
            entities.position[row] = spot
            forget_neighbours(world)


def shut_in(world: World, centre: Point, half: float) -> int | None:
    """The row of a unit that would have no way out from under a new footprint, if there is one."""
    entities, stats = world.entities, world.stats
    rows = np.flatnonzero((abs(entities.position - centre) <= half).all(axis=1))
    rows = rows[stats.mobile[entities.kind[rows]]]
    if not len(rows):
        return None
    widest = int(rows[stats.radius[entities.kind[rows]].argmax()])
    doors = _open_doors(world, centre, half, stats.radius[entities.kind[widest]], entities.position[widest])
    return widest if next(doors, None) is None else None


def _open_doors(world: World, centre: Point, half: float, radius: float, towards: Floats) -> Iterator[Floats]:
    """The places against a footprint where a unit fits, those nearest to `towards` first."""
    blocked, along = blocked_cells(world), np.arange(-half, half + 0.25, 0.5)
    wall = np.stack([along, np.full(len(along), half + radius + DOOR_GAP)], axis=1)
    doors = np.add(centre, np.concatenate([wall, -wall, wall[:, ::-1], -wall[:, ::-1]]))
    doors = doors[((doors >= radius) & (doors < np.subtract(world.terrain.size, radius))).all(axis=1)]
    for door in doors[lengths(doors - towards).argsort(kind="stable")]:
        x, y = door.tolist()
        if not blocked[
            int(y - radius) : math.ceil(y + radius), int(x - radius) : math.ceil(x + radius)
        ].any():
            yield door


@kernel
def _step_back(clearance: Ints, entities: Records, rows: Ints) -> Ints:
    """Bring units onto the map, and back from the very edge of blocked cells. Returns those in one."""
    covered, count = np.empty(len(rows), np.int64), 0
    for row in rows:
        at = entities[row].position
        at.x = min(max(at.x, 0.0), clearance.shape[1] - FOOTHOLD)
        at.y = min(max(at.y, 0.0), clearance.shape[0] - FOOTHOLD)
        if clearance_under(clearance, at.x, at.y) == 0:
            covered[count] = row
            count += 1
        elif not fits(clearance, at.x, at.y, FOOTHOLD):
            at.x = min(max(at.x, math.floor(at.x) + FOOTHOLD), math.floor(at.x) + 1 - FOOTHOLD)
            at.y = min(max(at.y, math.floor(at.y) + FOOTHOLD), math.floor(at.y) + 1 - FOOTHOLD)
    return covered[:count]
