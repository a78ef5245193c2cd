"""Where a building may stand. The reasons that are given follow only from what the player knows."""

import numpy as np

from game.content.terrain import Terrain
from game.geometry.arrays import Mask, Point
from game.sim.commands import Place
from game.sim.exits import shut_in
from game.sim.knowledge import allied, fog_grid, known_near
from game.sim.shapes import cells_of, overlapping, snap
from game.sim.state.fog import EXPLORED_SHIFT
from game.sim.state.world import World

MAX_SITE_SLOPE = 0.36397023426620234
"""The rise per metre of 20 degrees."""


def buildable(terrain: Terrain) -> Mask:
    """The cells whose ground can bear a building."""
    return np.asarray(~terrain.blocked & (terrain.slopes <= MAX_SITE_SLOPE))


def site_centre(world: World, kind: int, at: Point) -> Place:
    x, y = snap(world.stats.footprint[kind], np.array(at, float)).tolist()
    return x, y


def on_map(terrain: Terrain, centre: Point, half: float) -> bool:
    return all(half <= centre[axis] <= terrain.size[axis] - half for axis in range(2))


def site_refusal(world: World, player: int, kind: int, at: Place) -> str | None:
    terrain, stats = world.terrain, world.stats
    centre, half = site_centre(world, kind, at), stats.radius[kind]
    if not on_map(terrain, centre, half):
        return "It would stand off the map."
    cells = cells_of(centre, stats.footprint[kind])
    if len(world.fog) and not (fog_grid(world)[cells] >> EXPLORED_SHIFT & world.players.side[player]).all():
        return "That ground is unexplored."
    if terrain.water[cells].any():
        return "It can't stand in water."
    if (terrain.slopes[cells] > MAX_SITE_SLOPE).any():
        return "The ground is too steep."
    if terrain.blocked[cells].any():
        return "Rock is in the way."
    kinds, owners, positions = known_near(world, player, centre, half + stats.radius.max())
    # Friendly units are moved aside.
    obstacles = overlapping(centre, half, positions, stats.radius[kinds])
    obstacles &= ~(stats.mobile[kinds] & allied(world, player, owners))
    if obstacles.any():
        return f"{world.rules.kind_at(kinds[obstacles.argmax()]).title} is in the way."
    return shut_in_refusal(world, centre, half)


def shut_in_refusal(world: World, centre: Point, half: float) -> str | None:
    if (row := shut_in(world, centre, half)) is not None:
        return f"{world.rules.kind_at(world.entities.kind[row]).title} has no room to move out of the way."
    return None
