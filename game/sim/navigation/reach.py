"""What a unit of some size can reach on a grid of blocked cells, by the rules that it drives by."""

import numpy as np

from game.geometry.arrays import Array, Floats, Ints, Mask, Point
from game.sim.navigation.clearance import clearance_of
from game.sim.navigation.fields import ANY_COST, COST, STRAIGHT, add_goal, expand, field_to, spare_fields
from game.sim.navigation.lattice import entry_node, link_nodes, number_regions, width_of


def passable(blocked: Mask, radius: float) -> Mask:
    """The cells that a unit can cover: those in a free square as many cells wide as it is."""
    _, width, _, regions = _lattice(blocked, radius)
    return np.isfinite(_least_covering(np.where(regions > 0, 0, np.inf).reshape(blocked.shape), width))


def driving_distances(blocked: Mask, radius: float, start: Point) -> Floats:
    """The metres of eight-way driving until a unit covers each cell; inf where it never does.

    A start where the unit doesn't fit, such as a building's centre, stands for the nearest where it does.
    """
    clearance, width, links, regions = _lattice(blocked, radius)
    columns, (x, y) = blocked.shape[1], (float(start[0]), float(start[1]))
    if not regions.any():
        return np.full(blocked.shape, np.inf)
    nodes, entry = np.flatnonzero(regions), entry_node(clearance, width, x, y)
    if entry >= 0:
        nodes = nodes[regions[nodes] == regions[entry]]
    apart = (nodes % columns + width / 2 - x) ** 2 + (nodes // columns + width / 2 - y) ** 2
    # Starting from all that are equally near keeps the distances on a mirrored map mirrored.
    nearest = nodes[apart <= apart.min() + 1e-6].tolist()
    middle = np.clip((x - width / 2 + 0.5, y - width / 2 + 0.5), 0, np.subtract(blocked.shape[::-1], 1))
    fields = spare_fields(1, blocked.size + 1)
    field_to(fields, columns, nearest[0], width, int(middle[1]) * columns + int(middle[0]))
    for node in nearest[1:]:
        add_goal(fields.nodes[0], fields.searches[0], columns, node)
    # No link leads to the one extra node, so asking for it fills the region.
    expand(fields.nodes[0], fields.searches[0], links, columns, blocked.size, ANY_COST)
    costs = fields.nodes[0, : blocked.size, COST].reshape(blocked.shape)
    return _least_covering(np.where(costs > 0, (costs - 1) / STRAIGHT, np.inf), width)


def _lattice(blocked: Mask, radius: float) -> tuple[Ints, int, Ints, Ints]:
    clearance, width = clearance_of(blocked), width_of(float(radius))
    links, regions = np.zeros(blocked.size, np.uint8), np.zeros(blocked.size, np.int32)
    link_nodes(clearance, width, links, 0, 0, blocked.shape[1], blocked.shape[0])
    number_regions(clearance, width, links, regions)
    return clearance, width, links, regions


def _least_covering(values: Array, width: int) -> Floats:
    """For each cell, the least value of the nodes whose squares cover it."""
    for _ in range(width - 1):
        values[1:] = np.minimum(values[1:], values[:-1])
        values[:, 1:] = np.minimum(values[:, 1:], values[:, :-1])
    return values
