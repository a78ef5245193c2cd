"""Where a new unit comes out of its building."""

import math

import numpy as np

from game.geometry.arrays import Floats
from game.sim.movement.occupancy import blocked_cells
from game.sim.shapes import overlapping
from game.sim.state.world import World

CLEARANCE = 0.05
EACH_METRE_OF_OVERLAP = 100.0
"""How much farther from its goal a unit comes out, rather than on top of another."""


def find_exit(world: World, building: int, radius: float, towards: Floats) -> Floats | None:
    """The free place against the building's walls that is nearest to `towards`; None if it is walled in."""
    entities, stats, blocked = world.entities, world.stats, blocked_cells(world)
    centre, half = entities.position[building], stats.radius[entities.kind[building]]
    out = half + radius + CLEARANCE
    along = np.arange(-half, half + 0.25, 0.5)
    wall = np.stack([along, np.full(len(along), out)], axis=1)
    places = centre + np.concatenate([wall, -wall, wall[:, ::-1], -wall[:, ::-1]])
    places = places[((places >= radius) & (places < np.subtract(world.terrain.size, radius))).all(axis=1)]

    near = overlapping(centre, out + radius, entities.position, stats.radius[entities.kind]).nonzero()[0]
    near = near[stats.mobile[entities.kind[near]]]
    distances = np.linalg.norm(places[:, None] - entities.position[near], axis=2)
    overlap = np.maximum(radius + stats.radius[entities.kind[near]] - distances, 0).sum(axis=1)
    costs = np.linalg.norm(places - towards, axis=1) + EACH_METRE_OF_OVERLAP * overlap
    for x, y in places[costs.argsort(kind="stable")].tolist():
        cells = np.s_[int(y - radius) : math.ceil(y + radius), int(x - radius) : math.ceil(x + radius)]
        if not blocked[cells].any():
            return np.array([x, y])
    return None
