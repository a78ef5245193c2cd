"""Where units can drive: the terrain, less some footprints.

Under fog there are several such grids. One is the truth, which stops units. Each side plans on one of its
own, with only the footprints that it knows of, so that no route gives away a hidden building. Hover
units have such a set of grids too, with the water open, and aircraft one grid with nothing on it.
"""

from typing import Any, NamedTuple

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Mask, Record, Records
from game.sim.census import census_of
from game.sim.navigation.clearance import clearance_of, measure_clearance
from game.sim.navigation.fields import WIDTH, Fields, spare_fields
from game.sim.navigation.lattice import link_nodes, number_regions, width_of
from game.sim.shapes import first_cell
from game.sim.state.motion import Medium
from game.sim.state.world import World

TRUE_LAYER = 0
"""That of ground units."""
FIELD_BYTES = 64 << 20
MIN_FIELDS, MAX_FIELDS = 4, 32
MAX_PATCHES = 32
"""Past this many footprints changed at once, measuring the whole map again is quicker."""


class Lattices(NamedTuple):
    """A `NavGrid` as kernels take it. `links` and `regions` are indexed [width, node]."""

    clearance: Ints
    links: Ints
    regions: Ints
    fields: Fields
    probe: Fields
    """One more field, for measuring distances without pushing out those that routes are read from."""


class NavGrid:
    """All of it follows from the terrain and the present footprints, whatever came and went before."""

    def __init__(self, terrain_blocked: Mask, clearance: Ints, max_width: int) -> None:
        self.blocked, self.clearance = terrain_blocked.copy(), clearance
        self.widths: set[int] = set()
        """The size classes that have been asked for."""
        cells, self._terrain_blocked = self.blocked.size, terrain_blocked
        self._lattices = Lattices(
            clearance,
            np.zeros((max_width + 1, cells), np.uint8),
            np.zeros((max_width + 1, cells), np.int32),
            spare_fields(min(max(FIELD_BYTES // (12 * cells), MIN_FIELDS), MAX_FIELDS), cells),
            spare_fields(1, cells),
        )
        self._footprints: Ints = np.zeros((0, 4), np.int64)
        self._cover = np.zeros(self.blocked.shape, np.int32)
        self._whole_map = (0, 0, *self.blocked.shape[::-1])
        self._linked: set[int] = set()
        self._region_sizes: dict[int, Ints | None] = {}
        """For each width whose regions are numbered."""

    def lattices(self, *more_widths: int) -> Lattices:
        """With the nodes linked and numbered for all the `widths`."""
        clearance, links, regions, _, _ = self._lattices
        self.widths.update(more_widths)
        for width in self.widths - self._region_sizes.keys():
            if width not in self._linked:
                link_nodes(clearance, width, links[width], *self._whole_map)
                self._linked.add(width)
            number_regions(clearance, width, links[width], regions[width])
            self._region_sizes[width] = None
        return self._lattices

    def region_sizes(self, width: int) -> Ints:
        """The number of nodes in each region; 0 for region 0, which is no place at all."""
        regions = self.lattices(width).regions[width]
        if (sizes := self._region_sizes[width]) is None:
            sizes = self._region_sizes[width] = np.bincount(regions)
            sizes[0] = 0
        return sizes

    def set_footprints(self, footprints: Ints) -> None:
        """Rows of (key, west, south, side)."""
        before, self._footprints = self._footprints, footprints
        changed = []
        for change, these, others in ((-1, before, footprints), (1, footprints, before)):
            for west, south, side in these[~np.isin(these[:, 0], others[:, 0]), 1:].tolist():
                west, south, east, north = (max(each, 0) for each in (west, south, west + side, south + side))
                self._cover[south:north, west:east] += change
                changed.append((west, south, east, north))
        for rectangle in changed if len(changed) <= MAX_PATCHES else [self._whole_map]:
            self._patch(*rectangle)
        self._region_sizes.clear()
        self._lattices.fields.searches[:, WIDTH] = self._lattices.probe.searches[:, WIDTH] = 0

    def _patch(self, west: int, south: int, east: int, north: int) -> None:
        cells = np.s_[south:north, west:east]
        self.blocked[cells] = self._terrain_blocked[cells] | (self._cover[cells] > 0)
        measure_clearance(self.blocked, self.clearance, west, south, east, north)
        for width in self._linked:
            link_nodes(self.clearance, width, self._lattices.links[width], west, south, east, north)


class Navigation:
    """A world's grids, by layer. Where nothing hides buildings, every side plans on the true ones."""

    def __init__(self, world: World) -> None:
        self._terrain, sides = world.terrain, world.players.side.tolist()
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
        self._footprints: list[Ints] = [np.zeros((0, 4), np.int64)] * count
        self._grids: dict[int, NavGrid] = {}
        self._bare: dict[int, Ints] = {}
        self._prepared = np.zeros((len(sides), len(self.widths)), bool)
        self._known_as_of = (-1, -1)
        for player in range(len(sides)):
            self.grid_of(player)

    def grid_of(self, player: int, medium: int = Medium.GROUND) -> NavGrid:
        layer = int(self.layers[player, medium])
        if layer not in self._grids:
            blocked = self._terrain.blocked_for(Medium(medium).name.lower())
            if medium not in self._bare:
                self._bare[medium] = clearance_of(blocked)
            self.clearances[layer] = self._bare[medium]
            grid = self._grids[layer] = NavGrid(
                blocked, self.clearances[layer], int(self.widths.max(initial=1))
            )
            if medium != Medium.AIR:
                grid.set_footprints(self._footprints[self.layers[player, Medium.GROUND]])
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
        census, entities, memories = census_of(world), world.entities.records, world.memories.records
        changed = _update_layouts(
            self.layouts, self._sides, entities, census.fixtures, census.landmarks, memories
        )
        for layer, side in enumerate(self._sides.tolist()) if changed else ():
            if changed >> layer & 1:
                rows = np.concatenate([census.landmarks, census.fixtures])
                self._footprints[layer] = _footprints(entities, rows, memories, world.stats.records, side)
                hover = self.layers[0, Medium.HOVER] + layer
                for each in self._grids.keys() & {layer, hover}:
                    self._grids[each].set_footprints(self._footprints[layer])
        if now[0] != self._known_as_of[0]:
            self._prepare(world, census.kinds_owned * self.widths > 0)
        self._known_as_of = now

    def _prepare(self, world: World, present: Mask) -> None:
        """Make the grids and size classes of new units, so that their first order is as quick as the rest."""
        for player, kind in np.argwhere(present > self._prepared).tolist():
            self.grid_of(0, world.stats.medium[kind])
            self.grid_of(player, world.stats.medium[kind]).lattices(int(self.widths[kind]))
        self._prepared |= present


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


@kernel
def _update_layouts(
    layouts: Ints, sides: Ints, entities: Records, fixtures: Ints, landmarks: Ints, memories: Records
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


@kernel
def _footprints(entities: Records, rows: Ints, memories: Records, kinds: Records, side: int) -> Ints:
    found, count = np.empty((len(rows) + len(memories), 4), np.int64), 0
    for row in rows:
        if _knows_of(side, entities[row]):
            _note_footprint(found[count], entities[row], kinds[entities[row].kind].footprint)
            count += 1
    for memory in memories:
        if _remembers(side, memory):
            _note_footprint(found[count], memory, kinds[memory.kind].footprint)
            count += 1
    return found[:count]


@kernel
def _note_footprint(line: Ints, entity: Record, side: int) -> None:
    line[0], line[3] = _key(entity), side
    line[1], line[2] = first_cell(entity.position.x, side), first_cell(entity.position.y, side)
