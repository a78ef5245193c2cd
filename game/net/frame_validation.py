"""Whether an observation from a host is safe to show. Kernels don't check their indices, so this must."""

from collections.abc import Iterator
from dataclasses import fields

import numpy as np

from game.content.levels.trigger_actions import FlyCamera
from game.content.rules.values import MAX_WEAPONS
from game.geometry.arrays import Array
from game.match.storage.save_validation import MARGIN, MAX_COUNTER, column_ranges
from game.net.errors import ProtocolError
from game.sim.observation import EVERYONE, Observation, Sight
from game.sim.state.entities import Order
from game.sim.state.events import WITH_SLOTS, Events
from game.sim.state.table import Table
from game.sim.state.world import World

_FINITE = -1e30, 1e30


class FrameChecker:
    """Holds each frame's columns to the ranges that they have in a save."""

    def __init__(self, blank: World, player: int) -> None:
        self._ranges, self._player = column_ranges(blank), player
        self._on_map = -MARGIN, max(blank.terrain.size) + MARGIN
        self._last: Observation | None = None

    def check(self, seen: Observation) -> None:
        for name, value in vars(seen).items():
            if isinstance(value, Table) and len(value) and value is not getattr(self._last, name, None):
                self._check_table(name, value)
        for name, sound in self._relations(seen):
            if not (sound if isinstance(sound, bool) else sound.all()):
                raise ProtocolError(f"{name} in a frame doesn't fit the rest")
        for events in seen.events:
            self._check_events(seen, events)
        self._last = seen

    def _check_table(self, name: str, table: Table) -> None:
        for key, column in table.columns.items():
            array = getattr(table, key)
            bounds = self._ranges.get(f"{name}.{key}") or self._ranges.get(key) or _FINITE
            if column.is_point:
                bounds = self._on_map
            elif column.choices:
                bounds = 0, max(column.choices)
            elif array.dtype == bool:
                array, bounds = array.view(np.uint8), (0, 1)
            _within(f"{name}.{key}", array, bounds)

    def _check_events(self, seen: Observation, events: Events) -> None:
        count = len(events.id)
        for name in (each.name for each in fields(events)):
            if isinstance(array := getattr(events, name), np.ndarray):
                if not count or array.shape != ((count, 2) if name == "position" else (count,)):
                    raise ProtocolError(f"an event's {name} has the wrong shape")
                special = {"position": self._on_map, "id": (0, 2**31 - 1)}
                _within(f"an event's {name}", array, special.get(name) or self._ranges.get(name) or _FINITE)
        if isinstance(flight := events.action, FlyCamera):
            if any(isinstance(each, str) for each in flight.flight):
                raise ProtocolError("a flight in a frame names a place")
            _within("a flight", np.array(flight.flight), self._on_map)
        if events.what in WITH_SLOTS and (
            events.slot is None or not seen.stats.has_payload(events.kind, events.slot).all()
        ):
            raise ProtocolError("an event names a weapon that its kind lacks")

    def _relations(self, seen: Observation) -> Iterator[tuple[str, Array | bool]]:
        entities, stats, level, last = seen.entities, seen.stats, seen.scenario.level, self._last
        yield "the player", seen.player == self._player
        yield "the tick", (last.tick if last else 0) <= seen.tick <= MAX_COUNTER
        yield "the supply", 0 <= seen.supply_used <= MAX_COUNTER and 0 <= seen.supply_cap <= MAX_COUNTER
        yield "an upgrade", seen.upgrades <= seen.rules.upgrades.keys()
        yield "players", len(seen.players) == len(level.players) + 1
        yield "the fog", (seen.sight is not None) == (level.fog and seen.player != EVERYONE)
        if seen.sight is not None and not (last and seen.sight is last.sight):
            grid = seen.scenario.terrain.surfaces
            yield "the fog", (seen.sight.shape, seen.sight.dtype) == (grid.shape, grid.dtype)
            yield "the fog", seen.sight <= Sight.VISIBLE
        for speech in seen.messages if not (last and seen.messages is last.messages) else ():
            yield (
                "a message",
                0 <= speech.tick <= seen.tick and 0 <= (speech.portrait or 0) < len(seen.rules.kinds),
            )
        for place in (each.at for each in seen.objectives if each.at):
            yield "an objective", self._on_map[0] <= min(place) <= max(place) <= self._on_map[1]
        ids = np.sort(np.concatenate([entities.id, seen.passengers.id]))
        yield "an id", ids[1:] != ids[:-1]
        for table in filter(len, (entities, seen.passengers)):
            yield "a position", (table.position >= 0) & (table.position <= seen.scenario.terrain.size)
            using = table.take(np.flatnonzero(table.order == Order.USE))
            yield "an ability", not using or stats.has_payload(using.kind, MAX_WEAPONS + using.order_ability)
        for name, owners in (
            ("a queued order", seen.queued_orders.unit),
            ("a rally point", seen.rallies.building),
            ("a queue", seen.production.building),
            ("a passenger", seen.passengers.carrier),
        ):
            yield (
                name,
                not len(owners) or (entities.rows_of(owners) >= 0) | (seen.passengers.rows_of(owners) >= 0),
            )
        yield "a queue", (seen.production.kind < 0) != (seen.production.upgrade < 0)
        yield "a shot", not seen.shots or stats.has_payload(seen.shots.kind, seen.shots.slot)


def _within(name: str, array: Array, bounds: tuple[float, float]) -> None:
    """A NaN is within nothing."""
    if not bounds[0] <= array.min().item() <= array.max().item() <= bounds[1]:
        raise ProtocolError(f"{name} in a frame is out of range")
