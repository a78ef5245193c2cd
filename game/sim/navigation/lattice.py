"""The graph that routes are found on, one for each size class.

A unit's `width` is its diameter in whole cells. A node is a square of that many free cells, numbered by its
south-west cell (`y * columns + x`), and a unit drives through its centre. Nodes link to their eight
neighbours without cutting corners. Those that link up share a `region` number; 0 marks no node.
"""

import math

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints
from game.sim.navigation.clearance import can_drive, clearance_at

STEP_X = np.array([1, 0, -1, 0, 1, -1, -1, 1])
STEP_Y = np.array([0, 1, 0, -1, 1, 1, -1, -1])
"""The eight links, in the order of their bits: four straight, then four diagonal."""
FARTHEST_ENTRY = 4


@kernel
def width_of(radius: float) -> int:
    return math.ceil(2 * radius - 1e-6)


@kernel
def route_radius(radius: float) -> float:
    """The radius that routes allow for: a little less, so that a unit against a wall can see along it."""
    return max(radius - 0.03, (width_of(radius) - 1) / 2 + 0.005)


@kernel
def centre_of(node: int, columns: int, width: int) -> tuple[float, float]:
    return node % columns + width / 2, node // columns + width / 2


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


@kernel
def link_nodes(
    clearance: Ints, width: int, links: Ints, west: int, south: int, east: int, north: int
) -> None:
    """Bring `links` up to date after a change to the blocked cells of a half-open rectangle."""
    lines, columns = clearance.shape
    for y in range(max(south - width, 0), min(north + 1, lines)):
        for x in range(max(west - width, 0), min(east + 1, columns)):
            bits = 0
            if clearance[y, x] > width:
                bits = 255
            elif is_node(clearance, x, y, width):
                for step in range(8):
                    sides = 0 if step < 4 else 1 << step - 4 | 1 << (step - 3) % 4
                    if bits & sides == sides and is_node(
                        clearance, x + STEP_X[step], y + STEP_Y[step], width
                    ):
                        bits |= 1 << step
            links[y * columns + x] = bits


@kernel
def number_regions(clearance: Ints, width: int, links: Ints, regions: Ints) -> None:
    """Union-find over the runs of linked nodes in each line."""
    lines, columns = clearance.shape
    parent = np.empty(lines * (columns + 1) // 2 + 2, np.int32)
    parent[0], runs = 0, 0
    for y in range(lines):
        joined = 0
        for x in range(columns):
            node = y * columns + x
            if links[node] == 0 and not is_node(clearance, x, y, width):
                regions[node] = 0
                continue
            if not links[node] & 4:
                runs, joined = runs + 1, 0
                parent[runs] = runs
            regions[node] = runs
            if links[node] & 8 and regions[node - columns] != joined:
                joined = regions[node - columns]
                own, other = runs, joined
                while parent[own] != own:
                    own = parent[own]
                while parent[other] != other:
                    parent[other] = parent[parent[other]]
                    other = parent[other]
                parent[max(own, other)] = min(own, other)
    for run in range(runs + 1):
        parent[run] = parent[parent[run]]
    for node in range(lines * columns):
        regions[node] = parent[regions[node]]


@kernel
def entry_node(clearance: Ints, width: int, x: float, y: float) -> int:
    """The nearest node with nothing between it and a point, or -1."""
    west, south = math.floor(x - width / 2), math.floor(y - width / 2)
    best, least = -1, math.inf
    for ring in range(FARTHEST_ENTRY):
        for node_y in range(south - ring, south + ring + 2):
            for node_x in range(west - ring, west + ring + 2):
                centre_x, centre_y = node_x + width / 2, node_y + width / 2
                apart = (centre_x - x) ** 2 + (centre_y - y) ** 2
                nearer = apart < least and is_node(clearance, node_x, node_y, width)
                if nearer and (apart < 0.25 or can_drive(clearance, x, y, centre_x, centre_y, 0.05)):
                    best, least = node_y * clearance.shape[1] + node_x, apart
        if best >= 0:
            break
    return best


@kernel
def nearest_node(
    regions: Ints,
    columns: int,
    width: int,
    region: int,
    goal: tuple[float, float],
    reach: float,
    start: tuple[float, float],
) -> int:
    """The node of a region that is nearest to `goal`. Of those within `reach`, the nearest to `start`."""
    lines = len(regions) // columns
    middle_x = min(max(math.floor(goal[0] - width / 2 + 0.5), 0), columns - 1)
    middle_y = min(max(math.floor(goal[1] - width / 2 + 0.5), 0), lines - 1)
    best, least, shortfall = -1, math.inf, math.inf
    for ring in range(max(lines, columns)):
        if ring - 1 > reach + shortfall:
            break
        for y in range(max(middle_y - ring, 0), min(middle_y + ring + 1, lines)):
            for x in range(
                middle_x - ring, middle_x + ring + 1, 1 if abs(y - middle_y) == ring else 2 * ring
            ):
                if 0 <= x < columns and regions[y * columns + x] == region:
                    centre_x, centre_y = x + width / 2, y + width / 2
                    short = max(math.sqrt((centre_x - goal[0]) ** 2 + (centre_y - goal[1]) ** 2) - reach, 0.0)
                    score = short + 1e-4 * math.sqrt((centre_x - start[0]) ** 2 + (centre_y - start[1]) ** 2)
                    if score < least:
                        best, least, shortfall = y * columns + x, score, short
    return best
