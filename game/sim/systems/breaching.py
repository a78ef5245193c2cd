"""Leads an attack-move through the enemy buildings that shut it out from its goal, one at a time."""

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Mask
from game.geometry.exact import length, lengths
from game.sim.knowledge import allied
from game.sim.movement.driving import drive_to
from game.sim.movement.ground import ground_of
from game.sim.movement.lattice import centre_of, entry_node, nearest_node
from game.sim.movement.reach import driving_distances
from game.sim.shapes import cells_of
from game.sim.state.entities import Order, Stage, Stance
from game.sim.state.rows import row_of
from game.sim.state.world import World

REVIEW_TICKS = 10
STOPPED_SHORT = 4.0
"""An attack-move that ends within this many metres of its goal has arrived."""
SAME_GOAL = 16.0
"""Units of a kind whose goals are this near to one another break in at one place."""
MOST_SEARCHES = 2
"""Of one review. The units that are left over wait for the next."""
MOST_TRIES = 40
"""After so many drives that don't get it a shot at its obstacle, a unit gives up."""


def breach(world: World) -> None:
    e, stats = world.entities, world.stats
    if world.tick % REVIEW_TICKS or not e.any_on(Order.ATTACK_MOVE):
        return
    rows = _due(e.id, e.order, e.stage, e.driving, e.target, e.obstacle)
    if not len(rows):
        return
    able = stats.armed[e.kind[rows]] & (e.stance[rows] != Stance.HOLD_FIRE) & (e.tries[rows] < MOST_TRIES)
    pens: Ints = np.zeros(len(rows), np.int64)
    if stats.building[e.kind].any():
        ground = ground_of(world)
        ground.prepare_lattices()
        pens = _pens(ground.room, ground.regions, ground.widths, rows, e.kind, e.position, e.order_goal)
        pens *= able
    _carry_on(world, rows[pens == 0])
    rows, pens = rows[pens > 0], pens[pens > 0]
    for _ in range(MOST_SEARCHES):
        if not len(rows):
            return
        first = rows[0]
        alike = (pens == pens[0]) & (e.kind[rows] == e.kind[first]) & (e.player[rows] == e.player[first])
        alike &= lengths(e.order_goal[rows] - e.order_goal[first]) <= SAME_GOAL
        _break_in(world, rows[alike])
        rows, pens = rows[~alike], pens[~alike]


def _carry_on(world: World, rows: Ints) -> None:
    """Nothing is in their way that shooting would remove. Those that have stopped are done."""
    e = world.entities
    through = rows[e.obstacle[rows] > 0]
    drive_to(world, through, e.order_goal[through])
    e.obstacle[rows], e.stage[rows] = 0, Stage.APPROACH
    stopped = rows[~e.driving[rows]]
    e.order[stopped], e.stage[stopped] = Order.NONE, Stage.START


def _break_in(world: World, rows: Ints) -> None:
    """Send units of one kind against the first enemy building on the way that would be shortest without."""
    e, stats, first = world.entities, world.stats, rows[0]
    kind, player = e.kind[first], e.player[first]
    breakable = stats.building[e.kind] & (stats.versus[kind, e.kind] > 0) & (e.player > 0)
    obstacles = np.flatnonzero(breakable & ~allied(world, player, e.player))
    if not len(obstacles):
        return _carry_on(world, rows)
    blocked, radius = ground_of(world).blocked, stats.radius[kind]
    cleared = blocked.copy()
    for row in obstacles.tolist():
        cleared[cells_of(e.position[row], stats.footprint[e.kind[row]])] = False
    driven = driving_distances(blocked, radius, e.position[first])
    left = driving_distances(cleared, radius, e.order_goal[first])
    # With what is left counting double, the best cell is as far along that way as they can get.
    effort = driven + 2 * left
    ys, xs = np.isfinite(effort).nonzero()
    if not len(ys):
        return _carry_on(world, rows)
    cells, effort = np.stack([xs, ys], axis=1) + 0.5, effort[ys, xs]
    halves = stats.radius[e.kind[obstacles]]
    gaps = _gaps(cells[effort.argmin()], e.position[obstacles], halves[:, None])
    if gaps.min() > 2 * radius + 1:
        return _carry_on(world, rows)
    obstacle = obstacles[gaps.argmin()]
    if stats.min_range[kind]:
        too_near = _gaps(cells, e.position[obstacle], halves[gaps.argmin()]) < stats.min_range[kind] + 1
        effort[too_near] = np.inf
    e.tries[rows] = np.where(e.obstacle[rows] == e.id[obstacle], e.tries[rows] + 1, 0)
    e.obstacle[rows], e.stage[rows] = e.id[obstacle], Stage.APPROACH
    return drive_to(world, rows, cells[effort.argmin()])


def _gaps(points: Floats, centres: Floats, halves: Floats) -> Floats:
    """Metres from points to the edges of squares."""
    return lengths(np.maximum(abs(points - centres) - halves, 0))


@kernel
def _due(ids: Ints, order: Ints, stage: Ints, driving: Mask, target: Ints, obstacle: Ints) -> Ints:
    """The attack-moves that have just begun, have stopped short, or have lost their obstacle."""
    rows, count = np.empty(len(ids), np.int64), 0
    for row in range(len(ids)):
        if order[row] == Order.ATTACK_MOVE:
            begun = stage[row] == Stage.START and driving[row]
            stopped = stage[row] == Stage.SEARCH and target[row] == 0
            if begun or stopped or (obstacle[row] and row_of(ids, obstacle[row]) < 0):
                rows[count] = row
                count += 1
    return rows[:count]


@kernel
def _pens(
    room: Ints, regions: Ints, widths: Ints, rows: Ints, kind: Ints, position: Floats, goals: Floats
) -> Ints:
    """For each of the rows, the region that it is shut in; 0 if it can get near its goal."""
    pens, columns = np.zeros(len(rows), np.int64), room.shape[1]
    for index, row in enumerate(rows):
        width, x, y = widths[kind[row]], position[row, 0], position[row, 1]
        start, goal = entry_node(room, width, x, y), (goals[row, 0], goals[row, 1])
        if start >= 0:
            region = regions[width, start]
            end = nearest_node(regions[width], columns, width, region, goal, 0.0, (x, y))
            end_x, end_y = centre_of(end, columns, width)
            if length(end_x - goal[0], end_y - goal[1]) > STOPPED_SHORT:
                pens[index] = region
    return pens
