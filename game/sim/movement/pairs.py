"""Finds the units that are about to meet, and the rock that they are about to touch."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Ints
from game.geometry.exact import direction
from game.sim.movement.agents import MIN_ROOM, Mode
from game.sim.movement.neighbours import NeighbourGrid, buckets_around
from game.sim.navigation.clearance import clearance_at, clearance_under, offset_from_cell
from game.sim.state.world import TICK_SECONDS

FORESIGHT = 0.9
"""The widest gap, in metres, across which two units heed each other."""
NEAR, WARNING_SECONDS = 0.12, 0.2
"""They do so when they are this near, or will be within this time."""
LARGE = 0.7
"""A unit of a greater radius looks for its own pairs, so that the rest needn't search so far."""
PILE = 5
"""A unit with more centres than this inside it is in a pile."""
SCATTER_SPEED = 6.0

PAIR = np.dtype(
    [
        ("first", np.uint32),
        ("second", np.uint32),
        # The direction from the first to the second, and the metres between their edges.
        *((name, np.float64) for name in ("nx", "ny", "gap")),
        # The first's share of any slowing, and whether each may be pushed back rather than only stopped.
        ("share", np.float32),
        ("first_gives", np.bool_),
        ("second_gives", np.bool_),
    ],
    align=True,
)
PAIRS_PER_AGENT = 16

WALL = np.dtype(
    [
        *((name, np.int32) for name in ("agent", "cell_x", "cell_y")),
        *((name, np.float64) for name in ("nx", "ny", "gap")),
    ],
    align=True,
)
WALLS_PER_AGENT = 6


@kernel
def find_pairs(agents: Array, grid: NeighbourGrid, near: Ints, pairs: Array) -> int:
    """Fill `pairs` from the start, and return how many there are. `near` is scratch space."""
    count, starts, own_line = 0, grid.starts, 0
    for slot in range(len(agents)):
        while starts[own_line, -1] <= slot:
            own_line += 1
        agent = agents[slot]
        x, y, radius, found = agent.x, agent.y, agent.radius, np.uint32(0)
        large = radius > LARGE
        west, east, south, north = buckets_around(grid, x, y, radius + max(radius, LARGE) + FORESIGHT)
        first_slot = 0 if large else slot + 1
        for line in range(south if large else own_line, north):
            for other_slot in range(max(starts[line, west], first_slot), starts[line, east]):
                # With no branch here, the processor has nothing to guess wrong.
                other = agents[np.uint32(other_slot)]
                near[found] = other_slot
                close = (other.x - x) ** 2 + (other.y - y) ** 2 < (radius + other.radius + FORESIGHT) ** 2
                found += np.uint32(close & (other.radius <= max(radius, LARGE)))

        before, inside = count, 0
        for index in range(found):
            other = agents[near[index]]
            if large and other.radius == radius and near[index] <= slot:
                continue
            if other.x == x and other.y == y:
                aside_x, aside_y = _scatter(other.id)
                other.x, other.y = x + aside_x * 1e-3, y + aside_y * 1e-3
            apart = math.sqrt((other.x - x) ** 2 + (other.y - y) ** 2)
            nx, ny, gap = (other.x - x) / apart, (other.y - y) / apart, apart - radius - other.radius
            inside += apart < min(radius, other.radius)
            closing = max((agent.way_x * nx + agent.way_y * ny) * agent.pace, agent.vx * nx + agent.vy * ny)
            closing -= min((other.way_x * nx + other.way_y * ny) * other.pace, other.vx * nx + other.vy * ny)
            if inside > PILE or count == len(pairs):
                break
            pair = pairs[np.uint32(count)]
            pair.first, pair.second, pair.nx, pair.ny, pair.gap = slot, near[index], nx, ny, gap
            settling = agent.parked & other.parked & (agent.settling + other.settling > 0)
            count += gap < (MIN_ROOM if settling else NEAR) + WARNING_SECONDS * max(closing, 0.0)
        if inside > PILE:
            count, agent.mode, agent.ahead = before, Mode.PILED, 0.0
            agent.way_x, agent.way_y = _scatter(agent.id)
            agent.pace = SCATTER_SPEED * math.sqrt(agent.id % 65536 * 0.7548776662 % 1)
    return count


@kernel
def _scatter(entity: int) -> tuple[float, float]:
    """A direction of an entity's own. Successive ids fill the circle evenly."""
    return direction(entity % 65536 * 2.399963)


@kernel
def find_walls(agents: Array, clearances: Ints, walls: Array) -> int:
    """List the faces and corners of rock that a unit could touch within this tick."""
    count = 0
    for slot in range(len(agents)):
        agent = agents[slot]
        x, y, clearance = agent.x, agent.y, clearances[agent.layer]
        sight = agent.radius + (abs(agent.vx) + abs(agent.vy)) * TICK_SECONDS + 0.15
        if not 0 < clearance_under(clearance, x, y) < sight + 1:
            continue
        for cell_y in range(math.floor(y - sight), math.floor(y + sight) + 1):
            for cell_x in range(math.floor(x - sight), math.floor(x + sight) + 1):
                if clearance_at(clearance, cell_x, cell_y):
                    continue
                off_x, off_y = offset_from_cell(x, y, cell_x, cell_y)
                apart = math.sqrt(off_x * off_x + off_y * off_y)
                # The seam between two cells of a flat wall is no corner.
                hidden = (
                    off_x != 0 and clearance_at(clearance, cell_x + (1 if off_x > 0 else -1), cell_y) == 0
                )
                hidden |= (
                    off_y != 0 and clearance_at(clearance, cell_x, cell_y + (1 if off_y > 0 else -1)) == 0
                )
                if 0 < apart < sight and not hidden and count < len(walls):
                    wall = walls[count]
                    wall.agent, wall.cell_x, wall.cell_y = slot, cell_x, cell_y
                    wall.nx, wall.ny, wall.gap = -off_x / apart, -off_y / apart, apart - agent.radius
                    count += 1
    return count
