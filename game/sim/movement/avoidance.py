"""Keeps units off one another and off rock before they touch, and settles who gives way to whom."""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Array, Floats, Ints
from game.sim.movement.clearance import offset_from_cell, room_at, room_under
from game.sim.movement.crowd import Mode
from game.sim.movement.neighbours import Grid, buckets_around
from game.sim.state.world import TICK_SECONDS

FORESIGHT = 1.0
"""The widest gap, in metres, across which two units heed each other."""
HEADWAY = 0.1
"""Two units close at no more than their gap in this many seconds."""
PASSES = 6
NUDGE, SQUEEZED = 1.5, 0.065
"""How far a unit shares its braking with the one in front: not at all once they overlap by SQUEEZED metres."""
PILE = 5
"""A unit with more centres than this inside it is in a pile."""
MUCH_HEAVIER = 1.5
ASKS_AFTER = 2.0
"""A much heavier friend makes way only for a unit that has been stalled for this many seconds."""
ASIDE_SPEED = 2.5
TOUCHING = 0.03
"""Metres of overlap that call for the contact solver."""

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
def find_pairs(agents: Array, grid: Grid, ids: Ints, pairs: Array) -> int:
    """List the units that may touch within a moment. The larger of two finds the pair."""
    count, starts = 0, grid.starts
    for slot in range(len(agents)):
        agent = agents[slot]
        if agent.mode == Mode.FIXTURE:
            continue
        x, y, radius, before, inside = agent.x, agent.y, agent.radius, count, 0
        sight = 2 * radius + FORESIGHT
        west, east, south, north = buckets_around(grid, x, y, sight)
        for line in range(south, north):
            for other_slot in range(np.uint32(starts[line, west]), np.uint32(starts[line, east])):
                other = agents[other_slot]
                east_of, north_of = other.x - x, other.y - y
                squared = east_of * east_of + north_of * north_of
                if squared > (radius + other.radius + FORESIGHT) ** 2 or other.radius == 0:
                    continue
                inside += squared < radius * radius
                if other.radius > radius or (other.radius == radius and other_slot <= slot):
                    continue
                if squared < 1e-12:
                    # Two on the very same spot part in a direction of their own.
                    east_of, north_of = _scatter(ids[other.row])
                    other.x, other.y = x + east_of * 1e-3, y + north_of * 1e-3
                    east_of, north_of, squared = east_of * 1e-3, north_of * 1e-3, 1e-6
                apart = math.sqrt(squared)
                nx, ny, gap = east_of / apart, north_of / apart, apart - radius - other.radius
                closing = max(agent.want_x * nx + agent.want_y * ny, agent.vx * nx + agent.vy * ny)
                closing -= min(other.want_x * nx + other.want_y * ny, other.vx * nx + other.vy * ny)
                if gap < 0.15 + 0.25 * max(closing, 0.0) and count < len(pairs):
                    pair = pairs[count]
                    pair.first, pair.second, pair.nx, pair.ny, pair.gap = slot, other_slot, nx, ny, gap
                    count += 1
        if inside > PILE + 1:
            count, agent.mode, agent.ahead = before, Mode.PILED, 0.0
            east_of, north_of = _scatter(ids[agent.row])
            speed = 6 * math.sqrt(ids[agent.row] * 0.7548776662 % 1)
            agent.want_x, agent.want_y = east_of * speed, north_of * speed
    return count


@kernel
def _scatter(entity: int) -> tuple[float, float]:
    return math.cos(entity * 2.399963), math.sin(entity * 2.399963)


@kernel
def _meet(agent: Array, other: Array, nx: float, ny: float, gap: float) -> tuple[float, bool]:
    """What one unit makes of another in the direction (nx, ny).

    Returns how squarely it is driving at the other, and whether it may push the other back.
    """
    friends = agent.team == other.team
    outweighs = other.mass > MUCH_HEAVIER * agent.mass
    insists = agent.stalled > ASKS_AFTER and agent.ahead > agent.radius + 2 * other.radius
    pushes = friends and other.mode != Mode.ANCHORED and (insists or not outweighs)
    speed = math.sqrt(agent.want_x**2 + agent.want_y**2)
    if agent.mode != Mode.DRIVING or speed == 0:
        return 0.0, pushes
    way_x, way_y = agent.want_x / speed, agent.want_y / speed
    squarely, leftwards = way_x * nx + way_y * ny, way_x * ny - way_y * nx
    both = agent.radius + other.radius
    alongside = other.want_x * way_x + other.want_y * way_y > 0
    agent.crowded |= alongside and gap < 0.1 and squarely > -0.2
    if squarely <= 0 or abs(leftwards) * (gap + both) > both + 0.05 or gap > agent.ahead:
        return max(squarely, 0.0), pushes

    nearness = min(1 - gap / FORESIGHT, 1.0)
    if other.mode == Mode.DRIVING:
        agent.meets_traffic = True
        if other.want_x * way_x + other.want_y * way_y < 0:
            # Both keep right unless they are well past each other's left, so streams sort into lanes.
            agent.swerve += (0.6 if leftwards < -0.4 else -0.6) * squarely * nearness
            agent.meets_firm |= not friends
        return squarely, pushes
    agent.meets_parked = True
    agent.meets_mate |= other.seniority == agent.seniority
    agent.meets_firm |= not pushes
    side = -1.0 if leftwards >= 0 else 1.0
    if agent.ahead > gap + both:
        agent.swerve += side * (0.3 if pushes else 0.8) * squarely * nearness
    if pushes and other.mode == Mode.RESTING:
        other.want_x, other.want_y = way_y * side * ASIDE_SPEED, -way_x * side * ASIDE_SPEED
    return squarely, pushes


@kernel
def settle_right_of_way(agents: Array, pairs: Array) -> None:
    for pair in pairs:
        first, second = agents[pair.first], agents[pair.second]
        at_second, pair.second_gives = _meet(first, second, pair.nx, pair.ny, pair.gap)
        at_first, pair.first_gives = _meet(second, first, -pair.nx, -pair.ny, pair.gap)
        if first.mode == Mode.DRIVING and second.mode == Mode.DRIVING:
            # Whoever runs into the other does most of the braking, so little pressure builds up in a queue.
            base = NUDGE * max(min(1 + pair.gap / SQUEEZED, 1.0), 0.02)
            blame, other_blame = (at_second + base) ** 2, (at_first + base) ** 2
            opposed = first.want_x * second.want_x + first.want_y * second.want_y < 0
            if opposed and first.team == second.team and first.seniority != second.seniority:
                blame, other_blame = (0.05, 1.0) if first.seniority < second.seniority else (1.0, 0.05)
        else:
            blame = 0.4 if first.mode == Mode.DRIVING else 1.0
            other_blame = 0.4 if second.mode == Mode.DRIVING else 1.0
        pair.share = blame * second.mass / (blame * second.mass + other_blame * first.mass)


@kernel
def find_walls(agents: Array, room: Ints, walls: Array) -> int:
    """List the faces and corners of rock that a unit could touch within this tick."""
    count = 0
    for slot in range(len(agents)):
        agent = agents[slot]
        x, y = agent.x, agent.y
        sight = agent.radius + (abs(agent.vx) + abs(agent.vy)) * TICK_SECONDS + 0.15
        if agent.mode == Mode.FIXTURE or not 0 < room_under(room, x, y) < sight + 1:
            continue
        for cell_y in range(math.floor(y - sight), math.floor(y + sight) + 1):
            for cell_x in range(math.floor(x - sight), math.floor(x + sight) + 1):
                if room_at(room, cell_x, cell_y):
                    continue
                off_x, off_y = offset_from_cell(x, y, cell_x, cell_y)
                apart = math.sqrt(off_x * off_x + off_y * off_y)
                # The seam between two cells of a flat wall is no corner.
                hidden = off_x != 0 and room_at(room, cell_x + (1 if off_x > 0 else -1), cell_y) == 0
                hidden |= off_y != 0 and room_at(room, cell_x, cell_y + (1 if off_y > 0 else -1)) == 0
                if 0 < apart < sight and not hidden and count < len(walls):
                    wall = walls[count]
                    wall.agent, wall.cell_x, wall.cell_y = slot, cell_x, cell_y
                    wall.nx, wall.ny, wall.gap = -off_x / apart, -off_y / apart, apart - agent.radius
                    count += 1
    return count


@kernel
def limit_closing(agents: Array, pairs: Array, walls: Array, tick: int) -> None:
    """Take from each velocity whatever would carry it into a neighbour or into rock."""
    for sweep in range(PASSES):
        # Sweeping both ways in turn favours no side of the map.
        backwards = (sweep + tick) % 2
        for index in range(len(pairs)):
            pair = pairs[len(pairs) - 1 - index if backwards else index]
            first, second = agents[pair.first], agents[pair.second]
            forward, backward = (
                first.vx * pair.nx + first.vy * pair.ny,
                -second.vx * pair.nx - second.vy * pair.ny,
            )
            excess = forward + backward - max(pair.gap, 0.0) / HEADWAY
            if excess <= 0:
                continue
            most = excess if pair.first_gives else max(forward, 0.0)
            other_most = excess if pair.second_gives else max(backward, 0.0)
            taken = min(max(excess * pair.share, excess - other_most), most)
            first.vx, first.vy = first.vx - taken * pair.nx, first.vy - taken * pair.ny
            second.vx += (excess - taken) * pair.nx
            second.vy += (excess - taken) * pair.ny
        for wall in walls:
            agent = agents[wall.agent]
            excess = agent.vx * wall.nx + agent.vy * wall.ny - max(wall.gap + 0.005, 0.0) / TICK_SECONDS
            if excess > 0:
                agent.vx, agent.vy = agent.vx - excess * wall.nx, agent.vy - excess * wall.ny


@kernel
def find_contacts(agents: Array, pairs: Array, walls: Array) -> tuple[Ints, Floats]:
    """The agents that will overlap something all the same, and the centres of the cells that they touch."""
    for pair in pairs:
        first, second = agents[pair.first], agents[pair.second]
        closing = (first.vx - second.vx) * pair.nx + (first.vy - second.vy) * pair.ny
        if (
            pair.gap - closing * TICK_SECONDS < -TOUCHING
            and Mode.PILED != first.mode
            and Mode.PILED != second.mode
        ):
            first.touching = second.touching = True
    for wall in walls:
        agents[wall.agent].touching |= wall.gap < -TOUCHING and agents[wall.agent].mode != Mode.PILED
    slots, count = np.empty(len(agents), np.int64), 0
    for slot in range(len(agents)):
        slots[count] = slot
        count += agents[slot].touching
    cells, cell_count = np.empty((len(walls), 2)), 0
    for wall in walls:
        agent = agents[wall.agent]
        if agent.touching and wall.gap < (agent.vx * wall.nx + agent.vy * wall.ny) * TICK_SECONDS:
            cells[cell_count, 0], cells[cell_count, 1] = wall.cell_x + 0.5, wall.cell_y + 0.5
            cell_count += 1
    return slots[:count], cells[:cell_count]
