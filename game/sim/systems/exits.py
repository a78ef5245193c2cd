"""Where a new unit comes out of its building."""

import math

import numpy as np

from game.geometry.arrays import Floats
from game.sim.movement.occupancy import blocked_cells, free_spot_near
from game.sim.state.world import World

CLEARANCE = 0.05
FARTHEST = 4.0
"""How far from the wall a unit may appear, rather than on top of another."""


def find_exit(world: World, building: int, radius: float, towards: Floats) -> Floats | None:
    """A place by the building's open wall that is nearest to `towards`; None if it is walled in."""
    entities, blocked = world.entities, blocked_cells(world)
    half = world.stats.radius[entities.kind[building]]
    along = np.arange(-half, half + 0.25, 0.5)
    wall = np.stack([along, np.full(len(along), half + radius + CLEARANCE)], axis=1)
    doors = entities.position[building] + np.concatenate([wall, -wall, wall[:, ::-1], -wall[:, ::-1]])
    doors = doors[((doors >= radius) & (doors < np.subtract(world.terrain.size, radius))).all(axis=1)]
    for door in doors[np.linalg.norm(doors - towards, axis=1).argsort(kind="stable")]:
        x, y = door.tolist()
        if blocked[int(y - radius) : math.ceil(y + radius), int(x - radius) : math.ceil(x + radius)].any():
            continue
        way = np.linspace(door, free_spot_near(world, door, radius, FARTHEST, towards) or door, 16)
        # A crowd at the door must not put it over a wall or up a cliff.
        return np.array(door if blocked[way[:, 1].astype(int), way[:, 0].astype(int)].any() else way[-1])
    return None
