"""What one player knows of the world, for the rules that must not give away what fog hides."""

from dataclasses import dataclass

import numpy as np

from game.geometry.arrays import Floats, Ints, Mask, Place
from game.sim.state.fog import ALL_SIDES
from game.sim.state.world import World


@dataclass(frozen=True, slots=True)
class KnownEntity:
    id: int
    kind: int
    player: int
    position: Place
    row: int | None
    """None for one that is only remembered, and may be gone."""


def known(world: World, player: int, entity: int) -> KnownEntity | None:
    side, entities, memories = world.players.side[player], world.entities, world.memories
    for row in entities.living_rows([entity]).tolist():
        if entities.seen_by[row] & side:
            x, y = entities.position[row].tolist()
            return KnownEntity(entity, int(entities.kind[row]), int(entities.player[row]), (x, y), row)
    for row in np.flatnonzero((memories.id == entity) & (memories.held_by & side > 0)).tolist():
        x, y = memories.position[row].tolist()
        return KnownEntity(entity, int(memories.kind[row]), int(memories.player[row]), (x, y), None)
    return None


def known_near(world: World, player: int, at: Place, reach: float) -> tuple[Ints, Ints, Floats]:
    """The kinds, owners and positions of what is seen or remembered within a square around `at`."""
    side, found = world.players.side[player], []
    for table, sides in ((world.entities, world.entities.seen_by), (world.memories, world.memories.held_by)):
        rows = np.flatnonzero(abs(table.position[:, 0] - at[0]) <= reach)
        rows = rows[(abs(table.position[rows, 1] - at[1]) <= reach) & (sides[rows] & side > 0)]
        found.append((table.kind[rows], table.player[rows], table.position[rows]))
    kinds, owners, positions = map(np.concatenate, zip(*found, strict=True))
    return kinds, owners, positions


def watchers(world: World, points: Floats) -> Ints:
    """The sides that see each point."""
    if not len(world.fog):
        return np.full(len(points), ALL_SIDES, np.uint8)
    cells = np.minimum(np.maximum(points, 0), np.subtract(world.terrain.size, 1)).astype(int)
    return np.asarray(world.fog_grid[cells[:, 1], cells[:, 0]] & ALL_SIDES)


def allied(world: World, player: int, others: Ints | int) -> Mask:
    return np.asarray(world.players.side[others] == world.players.side[player])
