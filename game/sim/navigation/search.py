"""An A* search outwards from a goal, over nodes or over patches, that can be resumed.

It leans towards its first asker, yet `expand` leaves every cheapest way from a place final. So what is read
from it doesn't depend on who asked before.
"""

from typing import Annotated

import numpy as np

from game.compiled import Struct, inline_kernel, kernel, shared_kernel
from game.geometry.arrays import Records, Rows, sparse_zeros
from game.sim.navigation.lattice import STEP_X, STEP_Y
from game.sim.navigation.patches import MAX_NEIGHBOURS, MAX_PATCHES, Patches, list_neighbours

STRAIGHT, DIAGONAL = 5, 7
UNREACHED, CLOSED, GOAL_COST, ANY_COST = 0, 1, 2, 2**31 - 1
EVERY_STEP = -DIAGONAL
"""A cost with which `list_steps` leaves none out."""
BUCKETS = 16
"""More than a step can raise an estimate, so the queue is a ring of lists."""
LISTS = BUCKETS + 1
"""One more holds what has left the queue. Their heads are the last entries, that one's first."""
ENTRY = np.dtype([("cost", np.int32), ("next", np.int32), ("previous", np.int32)])
"""What a search holds for a node or a patch."""


class Search(Struct):
    entries: Annotated[Records, ENTRY]
    steps: Rows
    """Where `_list_steps` puts them."""
    coarse: int
    """Whether it is over patches."""
    stride: int
    size: int
    """Of its grid. A number's place in that is its remainder by `size`."""
    leans: int
    lean_x: int
    lean_y: int
    front: int
    """The least estimate that is in the queue."""
    queued: int
    work: int
    """The steps taken so far, by all its searches."""

    def __init__(self, high: int, across: int, coarse: bool) -> None:
        if coarse:
            entries = sparse_zeros((high * across * MAX_PATCHES + LISTS,), ENTRY)
        else:
            entries = np.zeros(high * across + LISTS, ENTRY)
            entries["cost"] = CLOSED
        steps = np.empty(MAX_NEIGHBOURS + 1, np.int64)
        super().__init__(entries=entries, steps=steps, coarse=coarse, stride=across, size=high * across)


@kernel
def restart(search: Search, asker: int) -> None:
    """Forget all goals and costs. With an `asker` of 0, it will spread evenly."""
    entries = search.entries
    for head in range(len(entries) - LISTS, len(entries)):
        number, entries[head].next = entries[head].next, 0
        # Nodes are forgotten by being closed.
        while number and search.coarse:
            entries[number].cost, number = UNREACHED, entries[number].next
    search.lean_x, search.lean_y = _place_of(search, asker)
    search.leans, search.queued = asker > 0, 0


@kernel
def add_goal(search: Search, goal: int) -> None:
    """Before it is expanded. Only a search that spreads evenly can have several."""
    x, y = _place_of(search, goal)
    search.front = GOAL_COST + _estimate(search, x, y)
    _enqueue(search, goal, GOAL_COST, search.front)


@shared_kernel
def expand(search: Search, patches: Patches, wanted: int, max_cost: int) -> int:
    """The cost of `wanted`, or ANY_COST if that is over `max_cost`."""
    entries, (x, y) = search.entries, _place_of(search, wanted)
    rest, steps, settled = _estimate(search, x, y), search.steps, entries[len(entries) - LISTS]
    while search.queued and search.front - rest <= max_cost:
        if CLOSED < entries[wanted].cost < search.front - rest:
            break
        head = np.uint32(len(entries) - BUCKETS + (search.front & BUCKETS - 1))
        while entries[head].next:
            number = int(np.int64(entries[head].next))
            entry = entries[np.uint32(number)]
            entries[head].next, entries[np.uint32(entry.next)].previous = entry.next, head
            entry.next, settled.next = settled.next, number
            search.queued -= 1
            search.work += 1
            x, y = _place_of(search, number)
            for index in range(list_steps(search, patches, number, int(np.int64(entry.cost)))):
                other, step = steps[np.uint32(index)] >> 3, steps[np.uint32(index)] & 7
                cost = entry.cost + (STRAIGHT if step < 4 else DIAGONAL)
                # Less 1 and unsigned, UNREACHED is the highest.
                if np.uint32(entries[np.uint32(other)].cost - 1) >= np.uint32(cost):
                    estimate = cost + _estimate(search, x + STEP_X[step], y + STEP_Y[step])
                    _enqueue(search, other, cost, estimate)
        search.front += 1
    cost = np.int64(entries[wanted].cost)
    return int(cost) if CLOSED < cost <= max_cost else ANY_COST


@shared_kernel
def downhill(search: Search, patches: Patches, number: int, goal: int) -> int:
    """The next on a cheapest way from a final node or patch: the one that is most nearly towards the goal."""
    (x, y), (goal_x, goal_y) = _place_of(search, number), _place_of(search, goal)
    entries, best, most = search.entries, number, -ANY_COST
    search.work += 1
    for index in range(list_steps(search, patches, number, EVERY_STEP)):
        other, step = search.steps[index] >> 3, search.steps[index] & 7
        length = STRAIGHT if step < 4 else DIAGONAL
        if entries[other].cost + length == entries[number].cost and entries[other].cost > CLOSED:
            alignment = STEP_X[step] * (goal_x - x) + STEP_Y[step] * (goal_y - y)
            if alignment * (STRAIGHT + DIAGONAL - length) > most:
                best, most = other, alignment * (STRAIGHT + DIAGONAL - length)
    return best


@kernel
def list_steps(search: Search, patches: Patches, number: int, cost: int) -> int:
    """As `list_neighbours`, into `steps`. It may leave out those that gain nothing by way of this `cost`."""
    entries, steps, stride, count, ways = search.entries, search.steps, search.stride, 0, 0
    if search.coarse:
        patch = patches[np.uint32(number)]
        if patch.links <= 0:
            count = list_neighbours(patches, stride, number, steps)
        if patch.links < 0:
            return count
        number, count, ways = np.int64(patch.cluster), 0, np.int64(patch.links)  # type: ignore[assignment]
    # Without branches, which would be guessed wrong.
    for step in range(8):
        other = number + STEP_Y[step] * stride + STEP_X[step]
        theirs, sides = entries[np.uint32(other)].cost, 0 if step < 4 else 1 << step - 4 | 1 << (step - 3) % 4
        ways |= ((ways < 256) & (theirs != CLOSED) & (ways & sides == sides)) << step
        steps[np.uint32(count)] = 8 * other + step
        count += ways >> step & (
            (theirs == UNREACHED) | (theirs > cost + (STRAIGHT if step < 4 else DIAGONAL))
        )
    return count


@kernel
def _enqueue(search: Search, number: int, cost: int, estimate: int) -> None:
    entries = search.entries
    entry, head = entries[np.uint32(number)], np.uint32(len(entries) - BUCKETS + (estimate & BUCKETS - 1))
    if entry.cost == UNREACHED:
        search.queued += 1
    else:
        entries[np.uint32(entry.previous)].next = entry.next
        entries[np.uint32(entry.next)].previous = entry.previous
    entry.cost, entry.next, entry.previous = cost, entries[head].next, head
    entries[np.uint32(entry.next)].previous = entries[head].next = number


@inline_kernel
def _place_of(search: Search, number: int) -> tuple[int, int]:
    if number >= search.size:
        number %= search.size
    y = int(np.int64(np.uint32(number) // np.uint32(search.stride)))
    return number - y * search.stride, y


@inline_kernel
def _estimate(search: Search, x: int, y: int) -> int:
    east, north = abs(x - search.lean_x), abs(y - search.lean_y)
    return int(search.leans * (STRAIGHT * max(east, north) + (DIAGONAL - STRAIGHT) * min(east, north)))
