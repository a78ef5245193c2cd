"""What one player knows of the world, for the rules that must not give away what fog hides."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Floats, Ints, Mask, Place, Point, Record, Records, Rows
from game.sim.census import census_of
from game.sim.state.entities import MAX_STATUSES, Appearance, EntityRecords
from game.sim.state.fog import ALL_SIDES, MemoryRecords
from game.sim.state.table import column
from game.sim.state.world import World


@dataclass(frozen=True, slots=True)
class KnownEntity:
    id: int
    kind: int
    player: int
    position: Place
    row: int | None
    """None for one that is only remembered, and may be gone."""


class Fixtures(Appearance):
    remembered = column(np.bool_)


FixtureRecords = Annotated[Records, Fixtures.record_type]


def known(world: World, player: int, entity: int) -> KnownEntity | None:
    side, memories = world.players.side[player], world.memories
    for row in world.entities.living_rows([entity]).tolist():
        if world.entities.seen_by[row] & side:
            return in_truth(world, row)
    for row in np.flatnonzero((memories.id == entity) & (memories.held_by & side > 0)).tolist():
        x, y = memories.position[row].tolist()
        return KnownEntity(entity, int(memories.kind[row]), int(memories.player[row]), (x, y), None)
    return None


def in_truth(world: World, row: int) -> KnownEntity:
    entities, (x, y) = world.entities, world.entities.position[row].tolist()
    return KnownEntity(int(entities.id[row]), int(entities.kind[row]), int(entities.player[row]), (x, y), row)


def known_fixtures(world: World, player: int) -> Fixtures:
    """The buildings, sites and resources that a side sees, and then those that it remembers."""
    rows, memories, side = census_of(world).fixtures, world.memories, world.players.side.item(player)
    found = Fixtures(len(rows) + len(memories) - int(np.count_nonzero(memories.landmark)))
    return found.head(_fill_fixtures(found.records, world.entities.records, rows, memories.records, side))


@entry_kernel
def _fill_fixtures(
    found: FixtureRecords, entities: EntityRecords, rows: Rows, memories: MemoryRecords, side: int
) -> int:
    count = 0
    for row in rows:
        if entities[row].seen_by & side:
            copy_appearance(found[count], entities[row])
            count += 1
    for memory in memories:
        if memory.held_by & side and not memory.landmark:
            copy_appearance(found[count], memory)
            found[count].remembered = True
            count += 1
    return count


@kernel
def copy_appearance(copy: Record, entity: Record) -> None:
    copy.id, copy.kind, copy.player = entity.id, entity.kind, entity.player
    copy.position, copy.heading, copy.turret = entity.position, entity.heading, entity.turret
    copy.health, copy.progress, copy.cargo = entity.health, entity.progress, entity.cargo
    copy.blueprint, copy.landmark = entity.blueprint, entity.landmark
    copy.cloaked, copy.rank, copy.max_health = entity.cloaked, entity.rank, entity.max_health
    copy.shield, copy.max_shield = entity.shield, entity.max_shield
    for slot in range(MAX_STATUSES):
        copy.statuses[slot] = entity.statuses[slot]


def known_near(world: World, player: int, at: Point, reach: float) -> tuple[Ints, Ints, Floats]:
    """The kinds, owners and positions of what is seen or remembered within a square around `at`."""
    side, found = world.players.side[player], []
    for table, sides in ((world.entities, world.entities.seen_by), (world.memories, world.memories.held_by)):
        rows = np.flatnonzero(abs(table.position[:, 0] - at[0]) <= reach)
        rows = rows[(abs(table.position[rows, 1] - at[1]) <= reach) & (sides[rows] & side > 0)]
        found.append((table.kind[rows], table.player[rows], table.position[rows]))
    kinds, owners, positions = map(np.concatenate, zip(*found, strict=True))
    return kinds, owners, positions


def watchers(world: World, rows: Ints) -> Ints:
    """The sides that see some entities where they have just appeared. Detectors take a moment."""
    entities, sides = world.entities, np.uint8(ALL_SIDES)
    if len(world.fog):
        cells = np.minimum(np.maximum(entities.position[rows], 0), np.subtract(world.terrain.size, 1)).astype(
            int
        )
        sides = world.fog_grid[cells[:, 1], cells[:, 0]] & ALL_SIDES
    return np.asarray(sides * ~entities.cloaked[rows], np.uint8)


def allied(world: World, player: int, others: Ints | int) -> Mask:
    return np.asarray(world.players.side[others] == world.players.side[player])
