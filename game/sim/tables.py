"""The world as kernels take it: its main tables, in one argument."""

import ctypes
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import numpy as np

from game.compiled import Struct, inline_kernel, kernel
from game.geometry.arrays import Floats, Ints, Record, Records, Rows
from game.sim.census import census_of
from game.sim.navigation.grid import navigation_of
from game.sim.state.effective_stats import effective_stats, stats_of
from game.sim.state.entities import EntityRecords, Order, ProductionRecords, ShotRecords
from game.sim.state.events import Reports
from game.sim.state.fog import MemoryRecords, SideGrid
from game.sim.state.ids import IdIndex
from game.sim.state.modifiers import ModifierRecords
from game.sim.state.payloads import EFFECT, Payloads
from game.sim.state.players import PlayerRecords
from game.sim.state.stats import StatsRecords
from game.sim.state.world import World

T = TypeVar("T")
MAX_REPORTS_PER_ENTITY = 16
"""On one tick, besides those of its shots."""


class Tables(Struct):
    tick: int
    flying: int
    """How many `shots` there are."""
    volley: int
    """How many more one tick could launch."""
    orders: int
    """A bit for each `Order` that is in `by_order`, and one more that is always set."""
    address: int
    """Its own."""
    entities: EntityRecords
    id_index: IdIndex
    """For `row_of`."""
    actors: Rows
    units: Rows
    surface_units: Rows
    aircraft: Rows
    """As in the `Census`."""
    stats: StatsRecords
    """For `stats_of`."""
    payloads: Annotated[Records, Payloads.record_type]
    multiples: Annotated[Floats, np.float64, 2]
    """Indexed [payload, kind]."""
    effects: Annotated[Records, EFFECT]
    statuses: ModifierRecords
    players: PlayerRecords
    production: ProductionRecords
    upgrade_seconds: Annotated[Floats, np.float64]
    memories: MemoryRecords
    shots: ShotRecords
    """The world's, and then room for a `volley`."""
    heights: Annotated[Floats, np.float32, 2]
    fog: SideGrid
    """It has no rows in a match without fog."""
    clearances: Annotated[Ints, np.uint8, 3]
    """Indexed [layer, y, x]. Plans must read their own side's layer."""
    layers: Annotated[Ints, np.int64, 2]
    """Indexed [player, medium]. Player 0's are the truth."""
    layouts: Annotated[Ints, np.int32, 2]
    """As in `Navigation`."""
    reports: Reports
    by_order: Rows
    order_starts: Rows
    """The actors, sorted by their orders once targets are chosen. `having` gives one order's part."""
    listed: Rows
    """Where a kernel lists the rows that it leaves to Python. It returns how many they are."""

    def __init__(self, world: World) -> None:
        stats = world.stats
        super().__init__(payloads=stats.payloads, multiples=stats.multiples, effects=stats.effects)
        self.statuses, self.heights = stats.statuses, np.ascontiguousarray(world.terrain.heights, np.float32)
        self.upgrade_seconds = np.array([each.build_seconds for each in world.rules.upgrades.values()], float)
        self.address, self.orders = ctypes.addressof(self), 1 << len(Order)
        self.order_starts = np.zeros(len(Order) + 3, np.int64)
        self.shots, self.capacity = world.shots.with_room_for(0), -1
        """The rows that scratch space must have room for."""
        self._scratch: dict[Callable[[Tables], Any], Any] = {}
        self._as_of, self._navigation = -1, navigation_of(world)

    def scratch(self, build: "Callable[[Tables], T]") -> T:
        """The one `build(self)`: arrays for a system to work in. It is built again when `capacity` grows."""
        try:
            return self._scratch[build]  # type: ignore[no-any-return]
        except KeyError:
            return self._scratch.setdefault(build, build(self))  # type: ignore[no-any-return]

    def update(self, world: World) -> None:
        self._navigation.update(world)
        if self._as_of != world.entity_changes or self.entities is not world.entities.records:
            self._point_at(world)
        if self.memories is not world.memories.records or self.production is not world.production.records:
            self.memories, self.production = world.memories.records, world.production.records
        shots = world.shots
        if len(self.shots) < (flying := len(shots)) + self.volley or not shots.lies_in(self.shots):
            self.shots = shots.with_room_for(self.volley)
        self.tick, self.flying = world.tick, flying
        world.events.reserve(self._reports + len(self.shots))

    def hand_back(self, world: World) -> None:
        """Give the world the shots that kernels have launched and landed, before Python looks at it."""
        if self.flying != len(world.shots):
            world.shots.head(self.flying)

    def _point_at(self, world: World) -> None:
        entities, census, navigation = world.entities, census_of(world), self._navigation
        self._as_of = world.entity_changes
        self.entities, self.id_index = entities.records, entities.index
        self.actors, self.units = census.actors, census.units
        self.surface_units, self.aircraft = census.surface_units, census.aircraft
        self.stats, self.players = effective_stats(world).records, world.players.records
        self.fog, self.reports = world.fog_grid, world.events.reports
        self.clearances, self.layers = navigation.clearances, navigation.layers
        self.layouts = navigation.layouts
        self.volley = len(entities) * world.stats.most_payloads
        self._reports = len(entities) * MAX_REPORTS_PER_ENTITY + self.volley
        if self.capacity < len(entities):
            self.capacity = 3 * len(entities) // 2 + 16
            self.listed, self.by_order = np.empty((2, self.capacity), np.int64)
            self._scratch.clear()


def tables_of(world: World) -> Tables:
    """Good until the tick changes, or an entity comes or goes. It is the same object each time."""
    tables = world.derived(Tables)
    tables.update(world)
    return tables


@kernel
def having(tables: Tables, order: Order) -> slice:
    """The part of `tables.by_order` that has an order."""
    return slice(tables.order_starts[order.value], tables.order_starts[order.value + 1])


def rows_having(tables: Tables, order: Order) -> Ints:
    """`having`, for Python."""
    return tables.by_order[tables.order_starts[order] : tables.order_starts[order + 1]]


@inline_kernel
def layer_of(tables: Tables, entity: Record) -> int:
    """The layer of `clearances` that an entity plans on."""
    return np.uint32(tables.layers[np.uint32(entity.player), stats_of(tables.stats, entity).medium])  # type: ignore[return-value]
