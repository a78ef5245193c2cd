"""Where a unit comes out of a building: one that has made it, or one that is put on top of it."""

import math
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel
from game.geometry.arrays import Floats, Ints, Lines, Mask, Point, Rows
from game.geometry.exact import lengths
from game.sim.census import census_of
from game.sim.movement.occupancy import RoomSearch, circles_of, free_spots, numbered, room_anywhere, room_for
from game.sim.navigation.clearance import Clearance, clearance_at, clearance_under, fits
from game.sim.navigation.grid import NavGrid, known_grid, true_grid
from game.sim.navigation.nearest import areas_at, nearest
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
    grid = known_grid(world, entities.player[building], medium)
    doors = _open_doors(true_grid(world, medium), circles_of(world, np.array([building])), radius)[0]
    if not len(doors):
        return None
    towards = np.divide(world.terrain.size, 2) if rally is None else rally
    if rally is None or (door := nearest(grid, radius, towards, doors)) is None:
        door = int(np.lexsort((lengths(doors - towards), -areas_at(grid, radius, doors)))[0])
    return np.asarray(_beside(world, doors[door : door + 1], kind)[0])


def standing_places(world: World, player: int, kind: int, points: Floats) -> tuple[Floats, Mask]:
    """Where units go from blocked points, and which have somewhere to go.

    That is out by a wall of what covers them, or else to free ground nearby.
    """
    census, medium, radius = census_of(world), world.stats.medium[kind], world.stats.radius[kind]
    rows = np.concatenate([census.fixtures, census.landmarks])
    squares = circles_of(world, rows[~world.entities.blueprint[rows]])
    cover = _largest_touching(np.column_stack([points, np.zeros(len(points))]), squares, 1.0)
    covered, places, found = np.flatnonzero(cover >= 0), points.copy(), np.zeros(len(points), bool)
    doors, of = _open_doors(true_grid(world, medium), squares[cover[covered]], radius)
    areas = np.minimum(areas_at(known_grid(world, player, medium), radius, doors), POCKET_CELLS)
    order = np.lexsort((lengths(doors - points[covered[of]]), -areas, of))
    best = order[numbered(of) == 0]
    places[covered[of[best]]], found[covered[of[best]]] = _beside(world, doors[best], kind), True
    if len(rest := np.flatnonzero(~found)):
        spots, asked_by = room_for(world, kind, points[rest], 1, MAX_DISPLACEMENT)
        places[rest[asked_by]], found[rest[asked_by]] = spots, True
    return places, found


def move_off_blocked_ground(world: World, rows: Ints) -> None:
    entities, stats = world.entities, world.stats
    rows = rows[stats.mobile[entities.kind[rows]]]
    if not len(rows) or not len(rows := _step_back(tables_of(world), rows)):
        return
    players, kinds = entities.player[rows], entities.kind[rows]
    for player, kind in sorted(set(zip(players.tolist(), kinds.tolist(), strict=True))):
        alike = rows[(players == player) & (kinds == kind)]
        places, found = standing_places(world, player, kind, entities.position[alike])
        if len(rest := np.flatnonzero(~found)):
            # Many buildings at once may leave no room nearby, or none but on top of other units.
            spots, asked_by = room_anywhere(world, kind, places[rest], np.ones(len(rest), int), 0.0)
            places[rest[asked_by]], grid = spots, true_grid(world, stats.medium[kind])
            for index in np.delete(rest, asked_by).tolist():
                spots = free_spots(grid, np.zeros((0, 3)), places[index], RoomSearch(stats.radius[kind]))
                places[index] = spots[0] if len(spots) else places[index]
        entities.position[alike] = entities.post[alike] = places


def shut_in(world: World, squares: Floats, units: Ints, player: int = 0) -> Ints:
    """For each new footprint, as (x, y, half its side), one of `units` that would have no way out; or -1.

    That is in truth, or as `player` knows the ground.
    """
    circles, stuck = circles_of(world, units), np.full(len(squares), -1)
    widest = _largest_touching(squares, circles, 0.0)
    if len(peopled := np.flatnonzero(widest >= 0)):
        chosen = widest[peopled]
        stuck[peopled] = units[chosen]
        stuck[peopled[_open_doors(known_grid(world, player), squares[peopled], circles[chosen, 2])[1]]] = -1
    return stuck


def _beside(world: World, doors: Floats, kind: int) -> Floats:
    """The doors themselves, or free ground near those where another unit stands."""
    places, (spots, asked_by) = doors.copy(), room_for(world, kind, doors, 1, MAX_EXIT_DRIVE)
    places[asked_by] = spots
    return places


def _open_doors(grid: NavGrid, squares: Floats, radii: float | Floats) -> tuple[Floats, Ints]:
    """The places against some footprints where a unit fits, and the footprint of each."""
    doors = np.empty((int(16 * squares[:, 2].sum()) + 4 * len(squares), 3))
    count = _list_doors(grid.clearance, squares, np.zeros(len(squares)) + radii, doors)
    return doors[:count, :2].copy(), doors[:count, 2].astype(int)


@entry_kernel
def _list_doors(
    clearance: Clearance, squares: Lines, radii: Annotated[Floats, np.float64], doors: Lines
) -> int:
    """Every half metre, where the square around a unit is free, so that it is sure to have a way to drive."""
    count = 0
    for index in range(len(squares)):
        half, radius = squares[index, 2], radii[index]
        for wall in range(4):
            for mark in range(int(4 * half) + 1):
                sign, free = 1 - 2 * (wall & 1), True
                along, out = sign * (mark / 2 - half), sign * (half + radius + DOOR_GAP)
                x, y = (
                    squares[index, 0] + (along if wall < 2 else out),
                    squares[index, 1] + (out if wall < 2 else along),
                )
                for line in range(math.floor(y - radius), math.ceil(y + radius)):
                    for column in range(math.floor(x - radius), math.ceil(x + radius)):
                        free &= clearance_at(clearance, column, line) > 0
                doors[count, 0], doors[count, 1], doors[count, 2] = x, y, index
                count += free
    return count


def _largest_touching(squares: Floats, others: Floats, share: float) -> Ints:
    """For each square, as (x, y, half its side), the largest of some others that it touches; or -1.

    Only a `share` of their size counts for touching.
    """
    largest = np.full(len(squares), -1)
    _find_touching(squares, others, share, largest)
    return largest


@entry_kernel
def _find_touching(squares: Lines, others: Lines, share: float, largest: Rows) -> None:
    for index in range(len(squares)):
        x, y, half, most = squares[index, 0], squares[index, 1], squares[index, 2], 0.0
        for other in range(len(others)):
            size = others[other, 2]
            if (
                max(abs(others[other, 0] - x), abs(others[other, 1] - y)) <= share * size + half
                and size > most
            ):
                largest[index], most = other, size


@entry_kernel
def _step_back(tables: Tables, rows: Rows) -> Ints:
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
