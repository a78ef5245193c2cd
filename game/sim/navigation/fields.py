"""Flow fields: every node's cost of driving to one goal, worked out only as far as someone has asked.

A field is an A* search outwards from the goal that can be resumed. It leans towards its first asker, yet
`expand` leaves every cheapest way from a node final. So what is read from a field never depends on who used
it before, and any field can be dropped at any time.
"""

from typing import NamedTuple

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints
from game.sim.navigation.lattice import STEP_X, STEP_Y

STRAIGHT, DIAGONAL = 5, 7
ANY_COST = 2**31 - 1
BUCKETS = 16
"""More than a step can raise an estimate, so the queue is a ring of lists, whose heads follow the nodes."""
COST, NEXT, PREVIOUS = range(3)
"""What a field holds for a node. The goal costs 1, which leaves 0 for a node that is yet to be reached."""
GOAL, WIDTH, LEAN_X, LEAN_Y, FRONT, QUEUED, LOWEST, HIGHEST, LAST_USE = range(9)
"""What it holds about its search. LOWEST and HIGHEST bound the nodes that it has touched."""
_LOWEST_BIT = np.array([(bits & -bits).bit_length() - 1 for bits in range(256)])


class Fields(NamedTuple):
    nodes: Ints
    """[field, node, item]"""
    searches: Ints
    """[field, item]. A WIDTH of 0 marks a spare field."""


def spare_fields(count: int, nodes: int) -> Fields:
    return Fields(np.zeros((count, nodes + BUCKETS, 3), np.int32), np.zeros((count, LAST_USE + 1), np.int64))


@kernel
def _estimate(east: int, north: int) -> int:
    east, north = abs(east), abs(north)
    return STRAIGHT * max(east, north) + (DIAGONAL - STRAIGHT) * min(east, north)


@kernel
def field_to(fields: Fields, columns: int, goal: int, width: int, asker: int) -> int:
    """The field of a goal and size class. A new one takes the place of the one that was used longest ago."""
    searches, chosen, found, latest = fields.searches, 0, False, 0
    for field in range(len(searches)):
        latest = max(latest, searches[field, LAST_USE])
        if searches[field, GOAL] == goal and searches[field, WIDTH] == width:
            chosen, found = field, True
        elif not found and searches[field, LAST_USE] < searches[chosen, LAST_USE]:
            chosen = field
    search, nodes = searches[chosen], fields.nodes[chosen]
    search[LAST_USE] = latest + 1
    if not found:
        for node in range(search[LOWEST], search[HIGHEST] + 1):
            nodes[node, COST] = 0
        heads = len(nodes) - BUCKETS
        for head in range(heads, heads + BUCKETS):
            nodes[head, NEXT] = nodes[head, PREVIOUS] = head
        search[GOAL] = search[LOWEST] = search[HIGHEST] = goal
        search[WIDTH], search[QUEUED] = width, 0
        search[LEAN_X], search[LEAN_Y] = asker % columns, asker // columns
        add_goal(nodes, search, columns, goal)
    return chosen


@kernel
def add_goal(nodes: Ints, search: Ints, columns: int, goal: int) -> None:
    """Before a field is first settled, give it a goal about as far from its asker as any others."""
    estimate = 1 + _estimate(goal % columns - search[LEAN_X], goal // columns - search[LEAN_Y])
    if search[QUEUED] == 0:
        search[FRONT] = max(estimate - BUCKETS // 2, 0)
    if nodes[goal, COST] == 0 and 0 <= estimate - search[FRONT] < BUCKETS:
        head = len(nodes) - BUCKETS + estimate % BUCKETS
        nodes[goal, COST], nodes[goal, NEXT], nodes[goal, PREVIOUS] = 1, nodes[head, NEXT], head
        nodes[nodes[head, NEXT], PREVIOUS] = goal
        nodes[head, NEXT] = goal
        search[QUEUED] += 1


@kernel
def expand(nodes: Ints, search: Ints, links: Ints, columns: int, wanted: int, max_cost: int) -> None:
    """Expand a field until it has passed the node `wanted`, or knows that it costs `max_cost` or more."""
    lean_x, lean_y, front, queued = search[LEAN_X], search[LEAN_Y], search[FRONT], search[QUEUED]
    lowest, highest, heads = search[LOWEST], search[HIGHEST], len(nodes) - BUCKETS
    rest = _estimate(wanted % columns - lean_x, wanted // columns - lean_y)
    while queued and front - rest <= max_cost and not 0 < nodes[wanted, COST] < front - rest:
        head = heads + (front & BUCKETS - 1)
        while nodes[head, NEXT] != head:
            node = nodes[head, NEXT]
            nodes[head, NEXT] = nodes[node, NEXT]
            nodes[nodes[node, NEXT], PREVIOUS] = head
            queued -= 1
            lowest, highest = min(lowest, node), max(highest, node)
            line = int(np.uint32(node) // np.uint32(columns))
            east, north = node - line * columns - lean_x, line - lean_y
            bits, own, improved = links[node], nodes[node, COST], 0
            # Without branches, which would be guessed wrong. Less 1 and unsigned, a cost of 0 is the highest.
            for step in range(8):
                other = np.uint32(node + (bits >> step & 1) * (STEP_Y[step] * columns + STEP_X[step]))
                cost = own + (STRAIGHT if step < 4 else DIAGONAL)
                improved |= bool(np.uint32(nodes[other, COST] - 1) >= np.uint32(cost)) << step
            while improved:
                step, improved = _LOWEST_BIT[improved], improved & improved - 1
                other = np.uint32(node + STEP_Y[step] * columns + STEP_X[step])
                cost = own + (STRAIGHT if step < 4 else DIAGONAL)
                if nodes[other, COST] == 0:
                    queued += 1
                else:
                    nodes[np.uint32(nodes[other, PREVIOUS]), NEXT] = nodes[other, NEXT]
                    nodes[np.uint32(nodes[other, NEXT]), PREVIOUS] = nodes[other, PREVIOUS]
                estimate = cost + _estimate(east + STEP_X[step], north + STEP_Y[step])
                bucket = np.uint32(heads + (estimate & BUCKETS - 1))
                first = np.uint32(nodes[bucket, NEXT])
                nodes[other, COST], nodes[other, NEXT], nodes[other, PREVIOUS] = cost, first, bucket
                nodes[first, PREVIOUS] = nodes[bucket, NEXT] = other
        front += 1
    if front > search[FRONT]:
        search[LOWEST], search[HIGHEST] = max(lowest - columns - 1, 0), min(highest + columns + 1, heads - 1)
    search[FRONT], search[QUEUED] = front, queued


@kernel
def downhill(nodes: Ints, links: Ints, columns: int, node: int, east: int, north: int) -> int:
    """The cheapest step from a settled node that points most nearly (east, north); -1 at the goal."""
    best, most = -1, -np.inf
    for step in range(8):
        if links[node] >> step & 1:
            cost, length = nodes[node + STEP_Y[step] * columns + STEP_X[step], COST], STRAIGHT
            if step >= 4:
                length = DIAGONAL
            if cost > 0 and cost + length == nodes[node, COST]:
                alignment = (STEP_X[step] * east + STEP_Y[step] * north) * (STRAIGHT + DIAGONAL - length)
                if alignment > most:
                    best, most = step, alignment
    return best
