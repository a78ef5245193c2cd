"""What happened on a tick. Events drive effects, sounds, alerts, logs and triggers, but never the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import Annotated

import numpy as np

from game.compiled import Struct, kernel
from game.content.levels.trigger_actions import FlyCamera, Sound
from game.geometry.arrays import Floats, Ints, Record, Records
from game.sim.state.entities import Entities


class EventType(IntEnum):
    SPAWNED = auto()
    TRAINED = auto()
    CONSTRUCTED = auto()
    RESEARCHED = auto()
    FIRED = auto()
    LANDED = auto()
    """A shot came down: `position` is where, and `kind` is what fired it."""
    DAMAGED = auto()
    DESTROYED = auto()
    MINED = auto()
    DELIVERED = auto()
    WORKED = auto()
    """A builder is working on this entity."""
    DEPLETED = auto()
    SUPPLY_BLOCKED = auto()
    DEFEATED = auto()
    MESSAGE = auto()
    CAMERA_MOVED = auto()
    REFUNDED = auto()
    """A building was sold, a site was cancelled, or its ground turned out to be taken."""
    ACTION_FAILED = auto()
    """A trigger's action could not be carried out. The text says which, and why."""
    USED = auto()
    """An entity used an ability."""
    HEALED = auto()
    TRANSFORMED = auto()
    """It has become another kind."""
    CAPTURED = auto()
    """It has gone over to `player`."""
    SEIZED = auto()
    """It has been captured from `player`."""
    TELEPORTED = auto()
    """Reported where it left, and again where it arrived."""
    PROMOTED = auto()
    BOARDED = auto()
    UNLOADED = auto()
    SOUND = auto()
    CAMERA_FLIGHT = auto()


PRIVATE = frozenset({EventType.RESEARCHED, EventType.SUPPLY_BLOCKED, EventType.SEIZED})
WITH_SLOTS = frozenset({EventType.FIRED, EventType.USED, EventType.LANDED})
REPORTED = (
    *(EventType.MINED, EventType.DELIVERED, EventType.DEPLETED, EventType.WORKED, EventType.CONSTRUCTED),
    *(EventType.FIRED, EventType.USED, EventType.LANDED, EventType.HEALED, EventType.DAMAGED),
    *(EventType.DESTROYED, EventType.PROMOTED),
)
"""The types that kernels report, in the order in which they happen within a tick."""
REPORT = np.dtype(
    [
        ("position", np.float64, 2),
        ("id", np.int32),
        ("kind", np.int16),
        ("player", np.int8),
        *((name, np.uint8) for name in ("what", "slot", "seen_by")),
    ],
    align=True,
)


@dataclass(slots=True, eq=False)
class Events:
    """One thing that happened to several entities, with an item for each in every array."""

    what: EventType
    id: Ints
    kind: Ints
    player: Ints
    position: Floats
    text: str = ""
    seen_by: Ints | None = None
    """The `Players.side` bits of each item's witnesses. Without them, only its `player` hears of it."""
    slot: Ints | None = None
    """For FIRED, USED and LANDED: which of the kind's payloads it was."""
    action: Sound | FlyCamera | None = None
    """For SOUND and CAMERA_FLIGHT: the trigger's, with points in place of its names."""

    def take(self, rows: Ints) -> "Events":
        """Some of the items, with no word of who else saw them."""
        position = self.position.take(rows, axis=0)
        slot = None if self.slot is None else self.slot[rows]
        return Events(
            self.what,
            self.id[rows],
            self.kind[rows],
            self.player[rows],
            position,
            self.text,
            None,
            slot,
            self.action,
        )


class Reports(Struct):
    """The events that kernels have reported, and that are not `Events` yet."""

    records: Annotated[Records, REPORT]
    count: int
    types: int
    """A bit for each `EventType` that the tick has had so far, reported or not."""


class TickEvents:
    """The events of one tick. Most ticks' are never read, so reports become `Events` only when they are."""

    def __init__(self, events: Sequence[Events] = (), reports: bytes = b"", types: int = 0) -> None:
        self._events, self._reports, self.types = events, reports, types
        """A bit for each `EventType` among them."""

    def __iter__(self) -> Iterator[Events]:
        if self._reports:
            self._events = [*self._events, *_by_type(np.frombuffer(self._reports, REPORT), self.types)]
            self._reports = b""
        return iter(self._events)

    def of(self, what: EventType) -> list[Events]:
        return [each for each in self if each.what is what] if self.types >> what & 1 else []


NO_EVENTS = TickEvents()


class EventBuffer:
    """The events of the tick under way."""

    def __init__(self) -> None:
        self._events: list[Events] = []
        self.reports = Reports(records=np.zeros(0, REPORT))
        self.fallen = Entities()
        """Those that have been destroyed, for triggers to look at."""

    def __reduce__(self) -> tuple[type["EventBuffer"], tuple[()], list[Events]]:
        return EventBuffer, (), self.so_far()

    def __setstate__(self, events: list[Events]) -> None:
        for each in events:
            self.append(each)

    def reserve(self, room: int) -> None:
        """Kernels don't check that there is room for what they `report`."""
        reports = self.reports
        if len(reports.records) < (count := reports.count) + room:
            kept, reports.records = reports.records, np.zeros(2 * (count + room), REPORT)
            reports.records[:count] = kept[:count]

    def so_far(self) -> list[Events]:
        """Later events are added to the end of the same list."""
        if (reports := self.reports).count:
            self._events += _by_type(reports.records[: reports.count], reports.types)
            reports.count = 0
        return self._events

    def append(self, events: Events) -> None:
        self.so_far().append(events)
        self.reports.types |= 1 << events.what

    def report(self, what: EventType, entities: Entities, rows: Ints, text: str = "") -> None:
        if len(rows):
            ids, kinds, players = entities.id[rows], entities.kind[rows], entities.player[rows]
            seen_by = None if what in PRIVATE else entities.seen_by[rows]
            self.append(Events(what, ids, kinds, players, entities.position[rows], text, seen_by))

    def forget_earlier_ticks(self) -> None:
        """For a kernel that has run several, and dropped the reports of all but the last."""
        self._events = []

    def end_tick(self) -> TickEvents:
        reports = self.reports
        if not (types := reports.types):
            return NO_EVENTS
        ended = TickEvents(self._events, reports.records[: reports.count].tobytes(), types)
        self._events, reports.count, reports.types = [], 0, 0
        if len(self.fallen):
            self.fallen.head(0)
        return ended


def _by_type(reports: Records, types: int) -> Iterator[Events]:
    for what in REPORTED:
        if types >> what & 1 and len(rows := (reports["what"] == int(what)).nonzero()[0]):
            ids, kinds, players, places = (
                reports[name][rows] for name in ("id", "kind", "player", "position")
            )
            slots = reports["slot"][rows] if what in WITH_SLOTS else None
            yield Events(what, ids, kinds, players, places, "", reports["seen_by"][rows], slots)


@kernel
def report(reports: Reports, what: int, entity: Record, slot: int) -> None:
    """Report an event from a kernel. `what` is the value of one of the `REPORTED`."""
    report_at(reports, what, entity, slot, entity.position).id = entity.id


@kernel
def report_at(reports: Reports, what: int, source: Record, slot: int, at: Record) -> Record:
    """Report one that happened to no entity. `source` has its kind, its player and its witnesses."""
    line = reports.records[np.uint64(reports.count)]
    line.what, line.slot, line.id, line.position[0], line.position[1] = what, slot, 0, at.x, at.y
    line.kind, line.player, line.seen_by = source.kind, source.player, source.seen_by
    reports.count += 1
    reports.types |= 1 << what
    return line
