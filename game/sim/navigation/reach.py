"""What a unit of some size can reach on a grid of blocked cells, by the rules that it drives by."""

import numpy as np

from game.geometry.arrays import Floats, Mask, Point
from game.geometry.exact import lengths
from game.sim.navigation.clearance import clearance_of
from game.sim.navigation.clusters import SIDE, clusters_shape
from game.sim.navigation.fields import flood
from game.sim.navigation.grid import NavGrid
from game.sim.navigation.lattice import node_at, width_of
from game.sim.navigation.nearest import regions_at
from game.sim.navigation.search import CLOSED, GOAL_COST, LISTS, STRAIGHT


def passable(blocked: Mask, radius: float) -> Mask:
    """The cells that a unit can cover: those in a free square as many cells wide as it is."""
    width = width_of(float(radius))
    return np.isfinite(_least_covering(np.where(_nodes(blocked, width), 0, np.inf), width))


def driving_distances(blocked: Mask, radius: float, start: Point) -> Floats:
    """The metres of eight-way driving until a unit covers each cell; inf where it never does.

    A start where the unit doesn't fit, such as a building's centre, stands for the nearest where it does.
    """
    width, (lines, columns), place = width_of(float(radius)), blocked.shape, np.array([start[:2]], float)
    lattices = NavGrid(blocked, clearance_of(blocked), width).lattices(width)
    nodes, region, reach = _nodes(blocked, width), regions_at(lattices, place, width)[0], 8
    if not nodes.any():
        return np.full(blocked.shape, np.inf)
    while True:
        west, south = corner = np.maximum(np.minimum(place[0].astype(int), (columns, lines)) - reach, 0)
        corners = np.argwhere(nodes[south : south + 2 * reach, west : west + 2 * reach])[:, ::-1] + corner
        if region:
            corners = corners[regions_at(lattices, corners + width / 2, width) == region]
        apart = lengths(corners + width / 2 - place)
        if len(apart) and (apart.min() < reach - width or reach > lines + columns):
            break
        reach *= 2
    # Starting from all that are equally near keeps the distances on a mirrored map mirrored.
    goals = np.array([node_at(x, y, columns) for x, y in corners[apart <= apart.min() + 1e-7].tolist()])
    flood(lattices, width, goals, float(blocked.size))
    costs = lattices.field.fine.entries["cost"][:-LISTS].reshape(-1, SIDE * clusters_shape(lines, columns)[1])
    costs = costs[SIDE : SIDE + lines, SIDE : SIDE + columns]
    return _least_covering(np.where(costs > CLOSED, (costs - GOAL_COST) / STRAIGHT, np.inf), width)


def _nodes(blocked: Mask, width: int) -> Mask:
    nodes = ~blocked
    for _ in range(width - 1):
        nodes = np.pad(nodes[1:, 1:] & nodes[1:, :-1] & nodes[:-1, 1:] & nodes[:-1, :-1], (0, 1))
    return nodes


def _least_covering(values: Floats, width: int) -> Floats:
    """For each cell, the least value of the nodes whose squares cover it."""
    for _ in range(width - 1):
        values[1:] = np.minimum(values[1:], values[:-1])
        values[:, 1:] = np.minimum(values[:, 1:], values[:, :-1])
    return values
