"""The drivable ground of a world: its terrain, less the footprints of whatever stands on it."""

from typing import NamedTuple

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Mask, Records
from game.sim.navigation.clearance import clearance_of, measure_clearance
from game.sim.navigation.fields import WIDTH, Fields, spare_fields
from game.sim.navigation.lattice import link_nodes, number_regions, width_of
from game.sim.shapes import first_cell
from game.sim.state.world import World

FIELD_BYTES = 64 << 20
MIN_FIELDS, MAX_FIELDS = 4, 32
MAX_PATCHES = 32
"""Past this many footprints changed at once, measuring the whole map again is quicker."""


class Lattices(NamedTuple):
    """A `NavGrid` as kernels take it."""

    clearance: Ints
    links: Ints
    regions: Ints
    fields: Fields


class NavGrid:
    """All of it follows from the terrain and the entities, whatever came and went before."""

    def __init__(self, world: World) -> None:
        self.blocked = world.terrain.blocked.copy()
        self.clearance = clearance_of(self.blocked)
        self.widths = np.array([width_of(radius) for radius in world.stats.radius]) * world.stats.mobile
        """Each kind's size class; 0 for one that doesn't move."""
        cells, classes = self.blocked.size, self.widths.max(initial=0) + 1
        self.links = np.zeros((classes, cells), np.uint8)
        self.regions = np.zeros((classes, cells), np.int32)
        """Both are indexed [width, node], and are valid after `prepare_lattices`."""
        self.fields = spare_fields(min(max(FIELD_BYTES // (12 * cells), MIN_FIELDS), MAX_FIELDS), cells)
        self.footprints: Ints = np.zeros((0, 5), np.int64)
        """Rows of (id, west, south, east, north), in rising order of id."""
        self.movers: Ints = np.zeros(0, np.int64)
        """The rows of the units. It is a new array whenever an entity has come or gone."""
        self.actors: Ints = self.movers
        """The rows of all but nobody's props, which never do anything however many there are."""
        self._census = (0, 0)
        self._cover = np.zeros(self.blocked.shape, np.int32)
        self._whole_map = (0, 0, *world.terrain.size)
        self._linked: set[int] = set()
        self._numbered: set[int] = set()
        self._present = np.zeros(classes, bool)

    def lattices(self) -> Lattices:
        self.prepare_lattices()
        return Lattices(self.clearance, self.links, self.regions, self.fields)

    def prepare_lattices(self) -> None:
        """Link and number the nodes for each size of unit that there has been."""
        for width in self._present.nonzero()[0].tolist():
            if width not in self._linked:
                link_nodes(self.clearance, width, self.links[width], *self._whole_map)
                self._linked.add(width)
            if width not in self._numbered:
                number_regions(self.clearance, width, self.links[width], self.regions[width])
                self._numbered.add(width)

    def notice_entities(self, world: World) -> None:
        entities, stats = world.entities, world.stats
        census = len(entities.id), world.clock.next_id.item()
        if census == self._census:
            return
        self._census = census
        footprints, self.movers, self.actors = _classify(entities.records, stats.records, self._present)
        if layout_of(footprints) != layout_of(self.footprints):
            self._adopt(world, footprints)
        # A new size class is prepared as it appears, so that its first order is as quick as the rest.
        if np.count_nonzero(self._present) > len(self._linked):
            self.prepare_lattices()

    def _adopt(self, world: World, footprints: Ints) -> None:
        before, self.footprints = self.footprints, footprints
        gone = before[~np.isin(before[:, 0], footprints[:, 0]), 1:].tolist()
        come = footprints[~np.isin(footprints[:, 0], before[:, 0]), 1:].tolist()
        for change, rectangles in ((-1, gone), (1, come)):
            for west, south, east, north in rectangles:
                self._cover[south:north, west:east] += change
        for rectangle in gone + come if len(gone + come) <= MAX_PATCHES else [self._whole_map]:
            self._patch(world, *rectangle)
        self._numbered.clear()
        self.fields.searches[:, WIDTH] = 0

    def _patch(self, world: World, west: int, south: int, east: int, north: int) -> None:
        cells = np.s_[south:north, west:east]
        self.blocked[cells] = world.terrain.blocked[cells] | (self._cover[cells] > 0)
        measure_clearance(self.blocked, self.clearance, west, south, east, north)
        for width in self._linked:
            link_nodes(self.clearance, width, self.links[width], west, south, east, north)


def nav_grid(world: World) -> NavGrid:
    ground = world.derived(NavGrid)
    ground.notice_entities(world)
    return ground


@kernel
def layout_of(footprints: Ints) -> tuple[int, int]:
    """The number of footprints and the newest one's id. Ids only rise, so no other set has both the same."""
    return len(footprints), footprints[-1, 0] if len(footprints) else 0


@kernel
def _classify(entities: Records, kinds: Records, present: Mask) -> tuple[Ints, Ints, Ints]:
    """Marks the size classes present. Returns the footprints, the movers and the actors."""
    movers, actors, acting = np.empty(len(entities), np.int64), np.empty(len(entities), np.int64), 0
    footprints, count = np.empty((len(entities), 5), np.int64), 0
    for row, entity in enumerate(entities):
        own = kinds[entity.kind]
        actors[acting] = row
        acting += not own.prop or entity.player > 0
        if own.mobile:
            present[width_of(own.radius)], movers[row - count] = True, row
            continue
        west, south = (
            first_cell(entity.position.x, own.footprint),
            first_cell(entity.position.y, own.footprint),
        )
        footprints[count, 0], footprints[count, 1], footprints[count, 2] = (
            entity.id,
            max(west, 0),
            max(south, 0),
        )
        footprints[count, 3], footprints[count, 4] = (
            max(west + own.footprint, 0),
            max(south + own.footprint, 0),
        )
        count += 1
    return footprints[:count], movers[: len(entities) - count], actors[:acting]
