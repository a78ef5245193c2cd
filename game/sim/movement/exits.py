"""Where a unit comes out of a building: one that has made it, or one that is put on top of it."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Point
from game.geometry.exact import lengths
from game.sim.census import census_of
from game.sim.movement.occupancy import room_for, spot_within, standing_units
from game.sim.navigation.clearance import clearance_at, clearance_under, fits
from game.sim.navigation.grid import NavGrid, known_grid, true_grid
from game.sim.navigation.nearest import in_roomiest_region, nearest
from game.sim.state.effective_stats import stats_of
from game.sim.state.world import World
from game.sim.tables import Tables, tables_of

DOOR_GAP = 0.05
FOOTHOLD = 0.1
"""A unit whose centre is nearer than this to a blocked cell might find no way to drive off."""
MAX_EXIT_DRIVE = 4.0
"""How far from the wall a unit may appear, rather than on top of another."""
MAX_DISPLACEMENT = 16.0
POCKET_CELLS = 200
"""A unit that is moved aside goes to no place smaller than this, if it has the choice."""


def find_exit(world: World, building: int, kind: int, rally: Point | None) -> Floats | None:
    """A place by the wall with the shortest drive to the rally point; None if the building is walled in.

    With no rally point, or no way to it, the side that leads to the most ground is taken.
    """
    entities, medium, radius = world.entities, world.stats.medium[kind], world.stats.radius[kind]
    grid, half = (
        known_grid(world, entities.player[building], medium),
        world.stats.radius[entities.kind[building]],
    )
    doors = _open_doors(true_grid(world, medium), entities.position[building], half, radius)
    if not len(doors):
        return None
    towards = np.divide(world.terrain.size, 2) if rally is None else rally
    if rally is None or (door := nearest(grid, radius, towards, doors)) is None:
        doors = doors[in_roomiest_region(grid, radius, doors)]
        door = int(lengths(doors - towards).argmin())
    return _beside(world, doors[door], kind)


def standing_place(world: World, player: int, kind: int, point: Floats) -> Floats | None:
    """Where a unit goes from a blocked point: out by a wall of what covers it, or to free ground nearby."""
    entities, census = world.entities, census_of(world)
    medium, radius = world.stats.medium[kind], world.stats.radius[kind]
    rows = np.concatenate([census.fixtures, census.landmarks])
    halves = world.stats.radius[entities.kind[rows]]
    covers = (abs(entities.position[rows] - point) <= halves[:, None]).all(axis=1) & ~entities.blueprint[rows]
    if covers.any():
        doors = _open_doors(
            true_grid(world, medium),
            entities.position[rows[covers.argmax()]],
            halves[covers.argmax()],
            radius,
        )
        if len(doors):
            doors = doors[in_roomiest_region(known_grid(world, player, medium), radius, doors, POCKET_CELLS)]
            return _beside(world, doors[lengths(doors - point).argmin()], kind)
    return spot_within(world, kind, point, MAX_DISPLACEMENT)


def move_off_blocked_ground(world: World, rows: Ints) -> None:
    entities, stats = world.entities, world.stats
    rows = rows[stats.mobile[entities.kind[rows]]]
    for row in _step_back(tables_of(world), rows).tolist() if len(rows) else ():
        spot = standing_place(world, entities.player[row], entities.kind[row], entities.position[row])
        if spot is not None:
            entities.position[row] = entities.post[row] = spot


def shut_in(world: World, centre: Point, half: float, player: int = 0) -> int | None:
    """The row of a unit that would have no way out of a new footprint: in truth, or as `player` knows."""
    entities, rows, grid = world.entities, census_of(world).surface_units, known_grid(world, player)
    if player:
        rows = rows[entities.seen_by[rows] & world.players.side[player] > 0]
    rows = rows[(abs(entities.position[rows] - centre) <= half).all(axis=1)]
    if not len(rows):
        return None
    radii = world.stats.radius[entities.kind[rows]]
    return None if len(_open_doors(grid, centre, half, radii.max())) else int(rows[radii.argmax()])


def _beside(world: World, door: Floats, kind: int) -> Floats:
    """The door itself, or free ground near it if another unit stands there."""
    circles = standing_units(world, world.stats.medium[kind])
    if (lengths(circles[:, :2] - door) >= circles[:, 2] + world.stats.radius[kind]).all():
        return door
    spots = room_for(world, kind, door, within=MAX_EXIT_DRIVE)
    return np.asarray(spots[0] if len(spots) else door)


def _open_doors(grid: NavGrid, centre: Point, half: float, radius: float) -> Floats:
    """The places against a footprint where a unit fits."""
    along = np.arange(-half, half + 0.25, 0.5)
    wall = np.stack([along, np.full(len(along), half + radius + DOOR_GAP)], axis=1)
    doors = np.add(centre, np.concatenate([wall, -wall, wall[:, ::-1], -wall[:, ::-1]]))
    return np.asarray(doors[_fitting(grid.clearance, doors, float(radius))])


@kernel
def _fitting(clearance: Ints, points: Floats, radius: float) -> Ints:
    """The points at which the square around a unit is free, so that it is sure to have a way to drive."""
    found, count = np.empty(len(points), np.int64), 0
    for index in range(len(points)):
        x, y, free = points[index, 0], points[index, 1], True
        for line in range(math.floor(y - radius), math.ceil(y + radius)):
            for column in range(math.floor(x - radius), math.ceil(x + radius)):
                free &= clearance_at(clearance, column, line) > 0
        found[count] = index
        count += free
    return found[:count]


@kernel
def _step_back(tables: Tables, rows: Ints) -> Ints:
    """Bring units onto the map, and back from the very edge of blocked cells. Returns those in one."""
    covered, count = np.empty(len(rows), np.int64), 0
    for row in rows:
        at, medium = tables.entities[row].position, stats_of(tables.stats, tables.entities[row]).medium
        clearance = tables.clearances[tables.layers[0, medium]]
        at.x = min(max(at.x, 0.0), clearance.shape[1] - FOOTHOLD)
        at.y = min(max(at.y, 0.0), clearance.shape[0] - FOOTHOLD)
        if clearance_under(clearance, at.x, at.y) == 0:
            covered[count] = row
            count += 1
        elif not fits(clearance, at.x, at.y, FOOTHOLD):
            at.x = min(max(at.x, math.floor(at.x) + FOOTHOLD), math.floor(at.x) + 1 - FOOTHOLD)
            at.y = min(max(at.y, math.floor(at.y) + FOOTHOLD), math.floor(at.y) + 1 - FOOTHOLD)
    return covered[:count]
