"""A flow field: the cost of driving to one goal, from each node of the patches that are open.

A search over patches finds the way roughly, and a corridor is opened along that. The search over nodes keeps
to the corridor, so its cost goes with the length of the way and not with the area of the map.
"""

import math
from typing import NamedTuple

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Record, Records
from game.sim.navigation.clusters import SIDE, clusters_shape
from game.sim.navigation.patches import MAX_PATCHES, first_node, patch_of
from game.sim.navigation.search import (
    ANY_COST,
    CLOSED,
    ENTRY,
    GOAL_COST,
    LISTS,
    SEARCH,
    STRAIGHT,
    UNREACHED,
    add_goal,
    downhill,
    expand,
    list_steps,
    restart,
)

BREADTH = 120
"""A corridor is widened by about this many patches on each side, in all."""
PATCH_WORK, OPENING_WORK = 4, 8
"""What it takes to search a patch and to open one, where searching a node takes 1."""
_COUNTS = ("across", "width", "goal", "patch", "version", "opened", "work")
_STATE = np.dtype([*((name, np.int64) for name in _COUNTS), ("fine", SEARCH), ("coarse", SEARCH)], align=True)


class Lattices(NamedTuple):
    """A `NavGrid` as kernels take it, with room for one field. Grids share that, so no field lasts."""

    clearance: Ints
    patches: Records
    """Indexed [width, patch]."""
    version: int
    """No two layouts that share the room have the same."""
    nodes: Records
    coarse: Records
    opened: Ints
    state: Records


def room_for_a_field(lines: int, columns: int) -> tuple[Records, Records, Ints, Records]:
    """The last four of `Lattices`."""
    high, across = clusters_shape(lines, columns)
    clusters, state = high * across, np.zeros(1, _STATE)
    nodes = np.zeros(clusters * SIDE * SIDE + LISTS, ENTRY)
    nodes["cost"] = CLOSED
    fine, coarse = state["fine"], state["coarse"]
    fine["stride"], fine["size"], state["across"] = across * SIDE, len(nodes), across
    coarse["stride"], coarse["size"], coarse["coarse"] = across, clusters, True
    patches = clusters * MAX_PATCHES
    return nodes, np.zeros(patches + LISTS, ENTRY), np.empty(patches, np.int64), state


@kernel
def begin_field(lattices: Lattices, width: int, goal: int, asker: int, reuse: bool) -> None:
    """With only the goal's patch open. `reuse` keeps a coarse search, which changes nothing but the work."""
    state, patches = lattices.state[0], lattices.patches[width]
    for index in range(state.opened):
        _set_costs(lattices.nodes, state.across, lattices.opened[index] % state.coarse.size, -1, CLOSED)
    patch = patch_of(patches, state.across, goal)
    if not (reuse and state.version == lattices.version and state.width == width and state.patch == patch):
        restart(lattices.coarse, state.coarse, patch_of(patches, state.across, asker))
        add_goal(lattices.coarse, state.coarse, patch)
    state.version, state.width, state.goal, state.patch = lattices.version, width, goal, patch
    state.opened = 0
    _open(lattices.nodes, lattices.opened, state, patches, patch)
    restart(lattices.nodes, state.fine, asker)
    add_goal(lattices.nodes, state.fine, goal)


@kernel
def rough_cost(lattices: Lattices, node: int, max_cost: int) -> int:
    """By the coarse search, in the units of the fine one. It is ANY_COST if it is over `max_cost`."""
    state = lattices.state[0]
    patches = lattices.patches[state.width]
    cost = expand(
        lattices.coarse,
        state.coarse,
        patches,
        patch_of(patches, state.across, node),
        max_cost // SIDE + GOAL_COST,
    )
    return min((cost - GOAL_COST) * SIDE, ANY_COST)


@kernel
def open_way(lattices: Lattices, node: int, max_steps: int) -> int:
    """Open the patches from a node that has its `rough_cost` towards the goal, as far as any that are open.

    Returns a node of the patch at which that ends.
    """
    state = lattices.state[0]
    patches = lattices.patches[state.width]
    patch = patch_of(patches, state.across, node)
    for _ in range(max_steps):
        if not _open(lattices.nodes, lattices.opened, state, patches, patch):
            break
        patch = downhill(lattices.coarse, state.coarse, patches, patch, state.patch)
    return first_node(patches[patch], state.across)


@kernel
def widen(lattices: Lattices, rings: int) -> None:
    """Open so many rings of patches round those that are open. With 0, as many as suit a corridor."""
    state, done = lattices.state[0], 0
    patches, search = lattices.patches[state.width], state.coarse
    for _ in range(rings or 1 + min(state.opened // 2, BREADTH // state.opened)):
        first, done = done, state.opened
        if first == done:
            break
        for index in range(first, done):
            for step in range(list_steps(lattices.coarse, search, patches, lattices.opened[index])):
                _open(lattices.nodes, lattices.opened, state, patches, search.steps[step] >> 3)


@kernel
def fine_cost(lattices: Lattices, node: int, max_cost: int) -> int:
    """Open nothing more after this. It is ANY_COST if it is over `max_cost`."""
    cost = expand(lattices.nodes, lattices.state[0].fine, lattices.patches[0], node, max_cost + GOAL_COST)
    return cost if cost == ANY_COST else cost - GOAL_COST


@kernel
def work_done(state: Record) -> int:
    """By all the fields so far."""
    return int(state.work + state.fine.work + PATCH_WORK * state.coarse.work)


@kernel
def flood(lattices: Lattices, width: int, goals: Ints, metres: float) -> None:
    """Make the field of the nearest of some nodes, as far as `metres_to` is at most `metres`."""
    begin_field(lattices, width, goals[0], 0, False)
    state, patches = lattices.state[0], lattices.patches[width]
    for index in range(1, len(goals)):
        _open(lattices.nodes, lattices.opened, state, patches, patch_of(patches, state.across, goals[index]))
        add_goal(lattices.nodes, state.fine, goals[index])
    # A way enters a new patch at most on every step, but only one that keeps to a cluster's edge does so.
    widen(lattices, int(metres / 4) + 1)
    fine_cost(lattices, 0, int(metres * STRAIGHT))


@kernel
def metres_to(nodes: Records, node: int) -> float:
    """In a flood. Beyond its limit, it is only sure to be over that."""
    return float((nodes[node].cost - GOAL_COST) / STRAIGHT) if nodes[node].cost > CLOSED else math.inf


@kernel
def _open(nodes: Records, opened: Ints, state: Record, patches: Records, number: int) -> bool:
    """Returns whether the patch was closed."""
    patch = patches[number]
    if nodes[first_node(patch, state.across)].cost != CLOSED:
        return False
    _set_costs(nodes, state.across, number % state.coarse.size, patch.nodes, UNREACHED)
    opened[state.opened] = number
    state.opened += 1
    state.work += OPENING_WORK
    return True


@kernel
def _set_costs(nodes: Records, across: int, cluster: int, cells: int, cost: int) -> None:
    corner = (cluster // across * across * SIDE + cluster % across) * SIDE
    for cell in range(SIDE * SIDE):
        if cells >> cell & 1:
            nodes[np.uint32(corner + (cell >> 3) * SIDE * across + (cell & 7))].cost = cost
