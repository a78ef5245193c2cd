"""The graph that routes are found on, one for each size class.

A unit's `width` is its diameter in whole cells. A node is a square of that many free cells, numbered by its
south-west cell, and a unit drives through its centre. Nodes link to their eight neighbours without cutting
corners. The numbers count the clusters' border too, so 0 is no node.
"""

import math

import numpy as np

from game.compiled import entry_kernel, kernel, shared_kernel
from game.geometry.arrays import Ints
from game.sim.navigation.clearance import Clearance, can_drive, clearance_at, clearance_under
from game.sim.navigation.clusters import SIDE, clusters_across

STEP_X = np.array([1, 0, -1, 0, 1, -1, -1, 1])
STEP_Y = np.array([0, 1, 0, -1, 1, 1, -1, -1])
"""The eight links: four straight, then four diagonal."""
FARTHEST_ENTRY = 4


@entry_kernel
def width_of(radius: float) -> int:
    return math.ceil(2 * radius - 1e-6)


@kernel
def route_radius(radius: float) -> float:
    """The radius that routes allow for: a little less, so that a unit against a wall can see along it."""
    return max(radius - 0.03, (width_of(radius) - 1) / 2 + 0.005)


@entry_kernel
def node_at(x: int, y: int, columns: int) -> int:
    return (y + SIDE) * SIDE * clusters_across(columns) + x + SIDE


@entry_kernel
def centre_of(node: int, columns: int, width: int) -> tuple[float, float]:
    stride = SIDE * clusters_across(columns)
    return node % stride - SIDE + width / 2, node // stride - SIDE + width / 2


@kernel
def is_node(clearance: Ints, x: int, y: int, width: int) -> bool:
    low, high = (width - 1) // 2, width // 2
    south = min(clearance_at(clearance, x + low, y + low), clearance_at(clearance, x + high, y + low))
    return (
        min(
            south,
            min(clearance_at(clearance, x + low, y + high), clearance_at(clearance, x + high, y + high)),
        )
        > low
    )


@shared_kernel
def entry_node(clearance: Clearance, width: int, x: float, y: float) -> int:
    """The nearest node with nothing between it and a point, or 0."""
    west, south = math.floor(x - width / 2), math.floor(y - width / 2)
    if clearance_under(clearance, x, y) > width + 1:
        return node_at(math.ceil(x - width / 2 - 0.5), math.ceil(y - width / 2 - 0.5), clearance.shape[1])
    best, least = 0, math.inf
    for ring in range(FARTHEST_ENTRY):
        for node_y in range(south - ring, south + ring + 2):
            for node_x in range(west - ring, west + ring + 2):
                centre_x, centre_y = node_x + width / 2, node_y + width / 2
                apart = (centre_x - x) ** 2 + (centre_y - y) ** 2
                nearer = apart < least and is_node(clearance, node_x, node_y, width)
                if nearer and (apart < 0.25 or can_drive(clearance, x, y, centre_x, centre_y, 0.05)):
                    best, least = node_at(node_x, node_y, clearance.shape[1]), apart
        if best:
            break
    return best
