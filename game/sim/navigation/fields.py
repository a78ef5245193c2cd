"""A flow field: the cost of driving to one goal, from each node of the patches that are open.

A search over patches finds the way roughly, and a corridor is opened along that. The search over nodes keeps
to the corridor, so its cost goes with the length of the way and not with the area of the map.
"""

import math
from typing import Annotated

import numpy as np

from game.compiled import Struct, kernel, shared_kernel
from game.geometry.arrays import Records, Rows
from game.sim.navigation.clearance import Clearance
from game.sim.navigation.clusters import SIDE, clusters_shape, shifted_south
from game.sim.navigation.patches import PATCH, patch_of
from game.sim.navigation.search import (
    ANY_COST,
    CLOSED,
    EVERY_STEP,
    GOAL_COST,
    STRAIGHT,
    UNREACHED,
    Search,
    add_goal,
    downhill,
    expand,
    list_steps,
    restart,
)

BREADTH = 120
"""A corridor is widened by about this many patches on each side, in all."""
PATCH_WORK, OPENING_WORK = 2, 6
"""What it takes to search a patch and to open one, where searching a node takes 1."""


class Field(Struct):
    fine: Search
    coarse: Search
    opened: Rows
    count: int
    """Of the patches that are `opened`."""
    width: int
    goal: int
    patch: int
    """The goal's."""
    version: int
    """That of the `Lattices` that it was made on."""
    work: int
    """What has been done besides searching. See `work_done`."""

    def __init__(self, lines: int, columns: int) -> None:
        high, across = clusters_shape(lines, columns)
        fine, coarse = Search(high * SIDE, across * SIDE, False), Search(high, across, True)
        super().__init__(fine=fine, coarse=coarse, opened=np.empty(len(coarse.entries), np.int64))


class Lattices(Struct):
    """A `NavGrid` as kernels take it."""

    clearance: Clearance
    patches: Annotated[Records, PATCH, 2]
    """Indexed [width, patch]."""
    across: int
    """In clusters."""
    field: Field
    """A world's grids share one, so it is good only until the next is begun."""
    version: int
    """It differs for each grid, and after each change."""


@shared_kernel
def begin_field(lattices: Lattices, width: int, goal: int, asker: int, reuse: bool) -> None:
    """With only the goal's patch open. `reuse` keeps a coarse search, which changes nothing but the work."""
    field, patches = lattices.field, lattices.patches[width]
    for index in range(field.count):
        _set_costs(lattices, field.opened[index], -1, CLOSED)
    patch = patch_of(patches, lattices.across, goal)
    if not (reuse and field.version == lattices.version and field.width == width and field.patch == patch):
        restart(field.coarse, patch_of(patches, lattices.across, asker))
        add_goal(field.coarse, patch)
    field.version, field.width, field.goal, field.patch = lattices.version, width, goal, patch
    field.count = 0
    _open(lattices, patch)
    restart(field.fine, asker)
    add_goal(field.fine, goal)


@kernel
def rough_cost(lattices: Lattices, node: int, max_cost: int) -> int:
    """By the coarse search, in the units of the fine one. It is ANY_COST if it is over `max_cost`."""
    field = lattices.field
    patches = lattices.patches[field.width]
    cost = expand(
        field.coarse,
        patches,
        patch_of(patches, lattices.across, node),
        max_cost // SIDE + GOAL_COST,
    )
    return min((cost - GOAL_COST) * SIDE, ANY_COST)


@shared_kernel
def open_way(lattices: Lattices, node: int, max_steps: int) -> int:
    """Open the patches from a node that has its `rough_cost` towards the goal, as far as any that are open.

    Returns a node of the patch at which that ends.
    """
    field = lattices.field
    patches = lattices.patches[field.width]
    patch = patch_of(patches, lattices.across, node)
    for _ in range(max_steps):
        if not _open(lattices, patch):
            break
        patch = downhill(field.coarse, patches, patch, field.patch)
    return int(np.int64(patches[patch].first))


@shared_kernel
def widen(lattices: Lattices, rings: int) -> None:
    """Open so many rings of patches round those that are open. With 0, as many as suit a corridor."""
    field, done = lattices.field, 0
    patches, steps = lattices.patches[field.width], field.coarse.steps
    for _ in range(rings or 1 + min(field.count // 2, BREADTH // field.count)):
        first, done = done, field.count
        if first == done:
            break
        for index in range(first, done):
            for step in range(list_steps(field.coarse, patches, field.opened[index], EVERY_STEP)):
                _open(lattices, steps[step] >> 3)


@kernel
def fine_cost(lattices: Lattices, node: int, max_cost: int) -> int:
    """Open nothing more after this. It is ANY_COST if it is over `max_cost`."""
    cost = expand(lattices.field.fine, lattices.patches[0], node, max_cost + GOAL_COST)
    return cost if cost == ANY_COST else cost - GOAL_COST


@kernel
def work_done(field: Field) -> int:
    """By all the fields so far."""
    return int(field.work + field.fine.work + PATCH_WORK * field.coarse.work)


@shared_kernel
def flood(lattices: Lattices, width: int, goals: Rows, metres: float) -> None:
    """Make the field of the nearest of some nodes, as far as `metres_to` is at most `metres`."""
    begin_field(lattices, width, goals[0], 0, False)
    field, patches = lattices.field, lattices.patches[width]
    for index in range(1, len(goals)):
        _open(lattices, patch_of(patches, lattices.across, goals[index]))
        add_goal(field.fine, goals[index])
    # A way enters a new patch at most on every step, but only one that keeps to a cluster's edge does so.
    widen(lattices, int(metres / 4) + 1)
    fine_cost(lattices, 0, int(metres * STRAIGHT))


@kernel
def metres_to(lattices: Lattices, node: int) -> float:
    """In a flood. Beyond its limit, it is only sure to be over that."""
    cost = lattices.field.fine.entries[node].cost
    return float((cost - GOAL_COST) / STRAIGHT) if cost > CLOSED else math.inf


@kernel
def farthest_flooded(lattices: Lattices) -> float:
    """The most that `metres_to` can be, if a flood ran out of ground before its limit."""
    fine = lattices.field.fine
    return math.inf if fine.queued else float((fine.front - GOAL_COST) / STRAIGHT)


@kernel
def _open(lattices: Lattices, number: int) -> bool:
    """Returns whether the patch was closed."""
    field = lattices.field
    patch = lattices.patches[field.width, number]
    if field.fine.entries[patch.first].cost != CLOSED:
        return False
    _set_costs(lattices, number, patch.nodes, UNREACHED)
    field.opened[field.count] = number
    field.count += 1
    field.work += OPENING_WORK
    return True


@kernel
def _set_costs(lattices: Lattices, patch: int, cells: int, cost: int) -> None:
    """Of some nodes in a patch's cluster."""
    cluster, across, entries = (
        patch % lattices.field.coarse.size,
        lattices.across,
        lattices.field.fine.entries,
    )
    corner = (cluster // across * across * SIDE + cluster % across) * SIDE
    while cells:
        for column in range(SIDE):
            if cells >> column & 1:
                entries[np.uint32(corner + column)].cost = cost
        cells, corner = shifted_south(cells, 0), corner + SIDE * across
