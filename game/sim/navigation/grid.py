"""Where units can drive: the terrain, less some footprints.

Under fog there are several such grids. One is the truth, which stops units. Each side plans on one of its
own, with only the footprints that it knows of, so that no route gives away a hidden building. Hover
units have such a set of grids too, with the water open, and aircraft one grid with nothing on it.
"""

import itertools
from typing import Annotated, Any

import numpy as np

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Ints, Mask, Record, Rows, sparse_zeros
from game.sim.census import census_of
from game.sim.navigation.clearance import MAX_CLEARANCE, clearance_of, measure_clearance
from game.sim.navigation.clusters import SIDE, ClusterMask, Clusters, clusters_shape, pack
from game.sim.navigation.fields import Field
from game.sim.navigation.fields import Lattices as Lattices
from game.sim.navigation.lattice import width_of
from game.sim.navigation.patches import MAX_PATCHES, PATCH, find_patches, number_regions
from game.sim.shapes import first_cell
from game.sim.state.entities import EntityRecords
from game.sim.state.fog import MemoryRecords
from game.sim.state.motion import Medium
from game.sim.state.stats import StatsRecords
from game.sim.state.world import World

TRUE_LAYER = 0
"""That of ground units."""
LARGE_MAP = 256 * 256
"""With more cells than this, making the grids of a new medium would hold up a tick."""
_versions = itertools.count(1)


class NavGrid:
    """All of it follows from the terrain and the present footprints, whatever came and went before."""

    def __init__(
        self, terrain_blocked: Mask, clearance: Ints, max_width: int, field: Field | None = None
    ) -> None:
        """`clearance` is that of the terrain. It is kept up to date in place."""
        self._bare = self._free = pack(~terrain_blocked)
        self._begin(clearance, max_width, field or Field(*clearance.shape))

    def _begin(self, clearance: Ints, max_width: int, field: Field) -> None:
        self.clearance, self._max_width = clearance, max_width
        patches = sparse_zeros((max_width + 1, self._free.size * MAX_PATCHES), PATCH)
        across = self._free.shape[1]
        self._lattices = Lattices(
            clearance=clearance, patches=patches, across=across, field=field, version=next(_versions)
        )
        self._widths: set[int] = set()
        """The size classes that have been asked for."""
        self._numbered: set[int] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        """A computer player's is copied with it, and has no footprints."""
        return NavGrid, (self.blocked, self.clearance, self._max_width)

    @property
    def blocked(self) -> Mask:
        """Made afresh. For a few cells, read `clearance`."""
        return np.asarray(self.clearance == 0)

    def copy(self, clearance: Ints) -> "NavGrid":
        """One that keeps its clearance in the given array."""
        grid, clearance[:] = NavGrid.__new__(NavGrid), self.clearance
        grid._bare, grid._free = self._bare, self._free
        grid._begin(clearance, self._max_width, self._lattices.field)
        return grid

    def without_footprints(self, cells: Mask) -> "NavGrid":
        """A copy, in which none covers those cells."""
        grid = self.copy(np.empty_like(self.clearance))
        grid.set_footprints(~(self._free | pack(cells)))
        return grid

    def lattices(self, *more_widths: int) -> Lattices:
        """With patches and regions for these size classes, and for all that have been asked for before."""
        for width in self._widths.union(more_widths) - self._numbered:
            patches = self._lattices.patches[width]
            if width not in self._widths:
                find_patches(self._free, np.ones(self._free.shape, bool), width, patches)
            number_regions(patches, self._free.shape[1])
            self._widths.add(width)
            self._numbered.add(width)
        return self._lattices

    def set_footprints(self, covered: Ints) -> None:
        """The cells of each cluster that are under any."""
        before, self._free = self._free, self._bare & ~covered
        stale = np.zeros(before.shape, bool)
        if _mark_near_changes(before, self._free, stale):
            measure_clearance(self._free, stale, self.clearance)
            for width in self._widths:
                find_patches(self._free, stale, width, self._lattices.patches[width])
            self._numbered.clear()
            self._lattices.version = next(_versions)


class Navigation:
    """A world's grids, by layer. Where nothing hides buildings, every side plans on the true ones."""

    def __init__(self, world: World) -> None:
        self._terrain, self._field = world.terrain, Field(*world.terrain.blocked.shape)
        self._true: dict[int, NavGrid] = {}
        """By medium. Copying one is far quicker than measuring the terrain."""
        self.lay_out(world)

    def lay_out(self, world: World) -> None:
        """Call again when the sides change."""
        sides = world.players.side.tolist()
        self._sides = np.array(list(dict.fromkeys(sides)) if world.hides_buildings else [0], np.int64)
        count = len(self._sides)
        ground = np.array([self._sides.tolist().index(side * world.hides_buildings) for side in sides])
        hover = ground + count * world.terrain.water.any()
        self.layers = np.stack([ground, hover, np.full(len(sides), hover.max() + 1)], axis=1)
        """The layer that each player plans on, in each `Medium`."""
        self.widths = np.array([width_of(radius) for radius in world.stats.radius]) * world.stats.mobile
        """Each kind's size class; 0 for one that doesn't move."""
        self.clearances = np.zeros((self.layers.max() + 1, *world.terrain.blocked.shape), np.uint8)
        """A layer is filled in once it is asked for, or has a unit."""
        self.layouts = np.zeros((count, 2), np.int32)
        """For each ground layer, the number of its footprints and a hash of them."""
        self._covered = np.zeros((count, *clusters_shape(*world.terrain.blocked.shape)), np.int64)
        """For each ground layer, the cells of each cluster that are under footprints."""
        self._grids: dict[int, NavGrid] = {}
        self._unprepared = np.tile(np.sign(self.widths), (len(sides), 1))
        self._known_as_of = (-1, -1)
        self._note_footprints(world)
        media = {
            Medium.GROUND,
            *(world.stats.medium.tolist() if self._terrain.blocked.size > LARGE_MAP else ()),
        }
        for player, medium in itertools.product(range(len(sides)), media):
            self.grid_of(player, medium)

    def grid_of(self, player: int, medium: int = Medium.GROUND) -> NavGrid:
        layer = int(self.layers[player, medium])
        if layer not in self._grids:
            clearance = self.clearances[layer]
            if layer != self.layers[0, medium]:
                grid = self.grid_of(0, medium).copy(clearance)
            elif medium in self._true:
                grid = self._true[medium] = self._true[medium].copy(clearance)
            else:
                blocked = self._terrain.blocked_for(Medium(medium).name.lower())
                clearance[:] = clearance_of(blocked)
                grid = self._true[medium] = NavGrid(
                    blocked, clearance, int(self.widths.max(initial=1)), self._field
                )
            if medium != Medium.AIR:
                grid.set_footprints(self._covered[self.layers[player, Medium.GROUND]])
            self._grids[layer] = grid
        return self._grids[layer]

    def split(self, world: World, rows: Ints) -> list[tuple[NavGrid, Ints]]:
        """Some units by side and medium, with their grid. Limits on work count by side, or they'd leak."""
        players, media = world.entities.player[rows], world.stats.medium[world.entities.kind[rows]]
        keys = world.players.side[players] | media.astype(np.int64) << 8
        groups = [keys == key for key in sorted(set(keys.tolist()))]
        return [(self.grid_of(players[each.argmax()], media[each.argmax()]), rows[each]) for each in groups]

    def update(self, world: World) -> None:
        now = world.entity_changes, int(world.clock.sight_updates.item())
        if now == self._known_as_of:
            return
        census = census_of(world)
        if len(census.fixtures) or len(census.landmarks) or np.count_nonzero(self.layouts[:, 0]):
            self._note_footprints(world)
        if now[0] != self._known_as_of[0] and np.count_nonzero(new := census.kinds_owned * self._unprepared):
            self._prepare(world, new)
        self._known_as_of = now

    def _note_footprints(self, world: World) -> None:
        census, entities, memories = census_of(world), world.entities.records, world.memories.records
        changed = _update_layouts(
            self.layouts, self._sides, entities, census.fixtures, census.landmarks, memories
        )
        for layer, side in enumerate(self._sides.tolist()) if changed else ():
            if changed >> layer & 1:
                rows, covered = np.concatenate([census.landmarks, census.fixtures]), self._covered[layer]
                covered[:] = 0
                _cover(covered, entities, rows, memories, world.stats.records, side)
                for each in self._grids.keys() & {layer, self.layers[0, Medium.HOVER] + layer}:
                    self._grids[each].set_footprints(covered)

    def _prepare(self, world: World, new: Ints) -> None:
        """Make the grids and size classes of new units, so that their first order is as quick as the rest."""
        for player, kind in zip(*new.nonzero(), strict=True):
            self.grid_of(0, world.stats.medium[kind])
            self.grid_of(player, world.stats.medium[kind]).lattices(int(self.widths[kind]))
            self._unprepared[player, kind] = 0


def navigation_of(world: World) -> Navigation:
    navigation = world.derived(Navigation)
    navigation.update(world)
    return navigation


def true_grid(world: World, medium: int = Medium.GROUND) -> NavGrid:
    return navigation_of(world).grid_of(0, medium)


def known_grid(world: World, player: int, medium: int = Medium.GROUND) -> NavGrid:
    return navigation_of(world).grid_of(player, medium)


@kernel
def _knows_of(side: int, entity: Record) -> bool:
    """Whether an entity's footprint is on a side's grid. Side 0's is the true one."""
    return not entity.blueprint and (side == 0 or entity.landmark or entity.seen_by & side != 0)


@kernel
def _remembers(side: int, memory: Record) -> bool:
    return memory.held_by & side != 0 and not memory.landmark


@entry_kernel
def _update_layouts(
    layouts: Annotated[Ints, np.int32, 2],
    sides: Rows,
    entities: EntityRecords,
    fixtures: Rows,
    landmarks: Rows,
    memories: MemoryRecords,
) -> int:
    """Returns a bit for each layer that has changed. Landmarks only ever go, so their number will do."""
    changed = 0
    for layer, side in enumerate(sides):
        count, digest = len(landmarks), _hash(len(landmarks) + (1 << 31))
        for row in fixtures:
            if _knows_of(side, entities[row]):
                count, digest = count + 1, digest ^ _hash(_key(entities[row]))
        for memory in memories[: len(memories) if side else 0]:
            if _remembers(side, memory):
                count, digest = count + 1, digest ^ _hash(_key(memory))
        changed |= (layouts[layer, 0] != count or layouts[layer, 1] != digest) << layer
        layouts[layer, 0], layouts[layer, 1] = count, digest
    return changed


@kernel
def _key(entity: Record) -> int:
    """With its kind and place, since a building may become another, or a unit that settles elsewhere."""
    place = (251 * np.int64(entity.position.x) + np.int64(entity.position.y)) & 0xFFFF
    return int(np.int64(entity.id) | np.int64(entity.kind) << 32 | place << 47)


@kernel
def _hash(number: Any) -> int:
    mixed = number * 0x2545F4914F6CDD1D
    return int((mixed ^ mixed >> 29) * 0x2545F4914F6CDD1D >> 33 & 0x7FFFFFFF)


@entry_kernel
def _cover(
    covered: Clusters,
    entities: EntityRecords,
    rows: Rows,
    memories: MemoryRecords,
    kinds: StatsRecords,
    side: int,
) -> None:
    for row in rows:
        if _knows_of(side, entities[row]):
            _cover_square(covered, entities[row].position, kinds[entities[row].kind].footprint)
    for memory in memories:
        if _remembers(side, memory):
            _cover_square(covered, memory.position, kinds[memory.kind].footprint)


@kernel
def _cover_square(covered: Ints, centre: Record, side: int) -> None:
    west, south = first_cell(centre.x, side) + SIDE, first_cell(centre.y, side) + SIDE
    for y in range(max(south, 0), min(south + side, SIDE * covered.shape[0])):
        for x in range(max(west, 0), min(west + side, SIDE * covered.shape[1])):
            covered[y // SIDE, x // SIDE] |= 1 << y % SIDE * SIDE + x % SIDE


@entry_kernel
def _mark_near_changes(before: Clusters, free: Clusters, stale: ClusterMask) -> bool:
    """Mark the clusters whose clearance may have changed. Returns whether there are any."""
    (high, across), reach, changed = free.shape, -(-MAX_CLEARANCE // SIDE), False
    for y in range(high):
        for x in range(across):
            if before[y, x] != free[y, x]:
                changed = True
                for line in range(max(y - reach, 0), min(y + reach + 1, high)):
                    for column in range(max(x - reach, 0), min(x + reach + 1, across)):
                        stale[line, column] = True
    return changed
