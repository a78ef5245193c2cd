"""The coarse graph. A patch is the nodes of one cluster that join up within it.

A cluster's first patch has the cluster's own number, and leads to the rest. Patches that join up share a
`region`, which is the number of one of them. 0 is no patch, and no region.
"""

from typing import Annotated

import numpy as np

from game.compiled import entry_kernel, inline_kernel, kernel, shared_kernel
from game.geometry.arrays import Ints, Place, Record, Records
from game.geometry.exact import length
from game.sim.navigation.clusters import (
    SIDE,
    ClusterMask,
    Clusters,
    count_of,
    facing,
    first_piece,
    shifted_south,
    shifted_west,
)
from game.sim.navigation.lattice import STEP_X, STEP_Y

PATCH = np.dtype(
    [
        ("nodes", np.int64),
        *((name, np.int32) for name in ("cluster", "first", "next", "region", "area", "links")),
    ]
)
"""`first` is one of its nodes. `area` counts those of a region, in the patch that the region is named after.

`links` is a cache: 0 until it is searched, -1 if it has a neighbour that is not the first of its cluster,
and otherwise a bit for each step that can be taken, and 256.
"""
Patches = Annotated[Records, PATCH]
MAX_PATCHES = SIDE * SIDE // 2
"""Of one cluster."""
MAX_NEIGHBOURS = 4 * (SIDE // 2) * (1 + SIDE)
TIE_BREAK = 1e-4


@entry_kernel
def find_patches(free: Clusters, stale: ClusterMask, width: int, patches: Patches) -> None:
    """Bring the patches of the `stale` clusters up to date, from the `free` cells of each."""
    high, across = free.shape
    for y in range(1, high - 1):
        for x in range(1, across - 1):
            if not stale[y, x]:
                continue
            nodes, east, north, beyond = free[y, x], free[y, x + 1], free[y + 1, x], free[y + 1, x + 1]
            for _ in range(width - 1):
                nodes, east = nodes & shifted_west(nodes, east), east & shifted_west(east, 0)
                north, beyond = north & shifted_west(north, beyond), beyond & shifted_west(beyond, 0)
            for _ in range(width - 1):
                nodes, north = nodes & shifted_south(nodes, north), north & shifted_south(north, 0)
            number = y * across + x
            while number:
                patch = patches[number]
                patch.nodes, patch.cluster = first_piece(nodes), y * across + x
                patch.first = node_in(patch, across, count_of((patch.nodes & -patch.nodes) - 1))
                nodes, patch.region, patch.links = nodes ^ patch.nodes, 0, 0
                number = patch.next = number + free.size if nodes else 0


@entry_kernel
def number_regions(patches: Patches, across: int) -> None:
    """Union-find, and then a pass that points each patch at its root."""
    for joining in range(1, -1, -1):
        for cluster in range(across, len(patches) // MAX_PATCHES - across):
            number = cluster if patches[cluster].nodes else 0
            while number:
                patch = patches[number]
                if joining:
                    patch.region, patch.area = number, count_of(patch.nodes)
                for side in range(2, 4 * joining):
                    other = cluster - (1 if side == 2 else across)
                    while other:
                        if patches[other].nodes & facing(patch.nodes, side):
                            own, theirs = _root(patches, number), _root(patches, other)
                            if own != theirs:
                                patches[own].region = theirs
                                patches[theirs].area += patches[own].area
                        other = patches[other].next
                patch.region, number = _root(patches, number), patch.next


@inline_kernel
def _root(patches: Patches, number: int) -> int:
    while patches[number].region != number:
        patch = patches[number]
        number = patch.region = patches[patch.region].region
    return number


@kernel
def patch_of(patches: Patches, across: int, node: int) -> int:
    y, x = node // (SIDE * across), node % (SIDE * across)
    number = y // SIDE * across + x // SIDE
    while number and not patches[number].nodes >> y % SIDE * SIDE + x % SIDE & 1:
        number = patches[number].next
    return number


@kernel
def region_of(patches: Patches, across: int, node: int) -> int:
    return int(np.int64(patches[patch_of(patches, across, node)].region))


@kernel
def node_in(patch: Record, across: int, cell: int) -> int:
    return int(
        ((patch.cluster // across * SIDE + cell // SIDE) * across + patch.cluster % across) * SIDE
        + cell % SIDE
    )


@kernel
def list_neighbours(patches: Patches, across: int, number: int, found: Ints) -> int:
    """Fill in 8 times each patch next to one, plus the step to it, and return how many. Some come twice.

    A diagonal step leads through a patch at the side.
    """
    count, nodes, links = 0, patches[number].nodes, 256
    for side in range(4):
        cluster = other = patches[number].cluster + STEP_Y[side] * across + STEP_X[side]
        while other:
            beside = patches[other]
            if beside.nodes & facing(nodes, side):
                found[count] = 8 * other + side
                count += 1
                for right in range(2):
                    turned = side + 1 + 2 * right & 3
                    beyond = cluster + STEP_Y[turned] * across + STEP_X[turned]
                    while beyond:
                        found[count] = 8 * beyond + 4 + (side - right & 3)
                        count += patches[beyond].nodes & facing(beside.nodes, turned) != 0
                        beyond = patches[beyond].next
            other = beside.next
    for index in range(count):
        links |= 1 << (found[index] & 7) if found[index] >> 3 == patches[found[index] >> 3].cluster else -1
    patches[number].links = links
    return count


@shared_kernel
def nearest_node(
    patches: Patches,
    across: int,
    width: int,
    region: int,
    goal: Place,
    reach: float,
    start: Place,
    limit: float,
) -> int:
    """The node of a region that is nearest to `goal`. Of those within `reach`, the nearest to `start`.

    With a `region` of 0, any will do. It is 0 if none is less than `limit` beyond that reach.
    """
    high, offset = len(patches) // MAX_PATCHES // across, SIDE - width / 2
    goal_x, goal_y, start_x, start_y = (
        goal[0] + offset,
        goal[1] + offset,
        start[0] + offset,
        start[1] + offset,
    )
    middle_x = min(max(int(goal_x + 0.5) // SIDE, 1), across - 2)
    middle_y = min(max(int(goal_y + 0.5) // SIDE, 1), high - 2)
    best, least = 0, limit
    for ring in range(max(high, across)):
        if (ring - 1) * SIDE > reach + least:
            break
        for y in range(max(middle_y - ring, 1), min(middle_y + ring + 1, high - 1)):
            for x in range(
                middle_x - ring, middle_x + ring + 1, 1 if abs(y - middle_y) == ring else 2 * ring
            ):
                number = y * across + x if 0 < x < across else 0
                while number:
                    patch = patches[number]
                    # The first round is for the whole cluster: no node of it can score less than that.
                    wanted = patch.region == region if region else patch.nodes != 0
                    for cell in range(-1, SIDE * SIDE if wanted else -1):
                        slack = (SIDE - 1) / 2 if cell < 0 else 0.0
                        at_x = x * SIDE + (slack if cell < 0 else cell & 7)
                        at_y = y * SIDE + (slack if cell < 0 else cell >> 3)
                        if cell < 0 or patch.nodes >> cell & 1:
                            score = max(_gap(at_x - goal_x, at_y - goal_y, slack) - reach, 0.0)
                            score += TIE_BREAK * _gap(at_x - start_x, at_y - start_y, slack)
                            if cell < 0 and score >= least:
                                break
                            if cell >= 0 and score < least:
                                best, least = node_in(patch, across, cell), score
                    number = patch.next
    return best


@kernel
def _gap(east: float, north: float, half: float) -> float:
    return length(max(abs(east) - half, 0.0), max(abs(north) - half, 0.0))
