"""What happened on a tick. Events drive effects, sounds, alerts and logs, and never the rules."""

from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Record, Records
from game.sim.state.entities import Entities
from game.sim.state.ids import row_of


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


PRIVATE = frozenset({EventType.RESEARCHED, EventType.SUPPLY_BLOCKED})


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

    @classmethod
    def blank(cls, what: EventType, count: int, text: str = "") -> "Events":
        """With no ids, and its other arrays left for a kernel to fill."""
        ids, kinds, players = np.zeros(count, np.int32), np.empty(count, np.int16), np.empty(count, np.int8)
        return cls(what, ids, kinds, players, np.empty((count, 2)), text, np.empty(count, np.uint8))

    def take(self, rows: Ints) -> "Events":
        """Some of the items, with no word of who else saw them."""
        position = self.position.take(rows, axis=0)
        return Events(self.what, self.id[rows], self.kind[rows], self.player[rows], position, self.text)


class EventBuffer(list[Events]):
    """The events of the tick under way."""

    def __init__(self) -> None:
        self._reports = np.zeros((1, 2), np.int32)

    def reports(self, room: int) -> Ints:
        """Where kernels `report` events: (type, id) pairs, after a first line that counts them."""
        if len(self._reports) <= room:
            self._reports = np.zeros((2 * room + 1, 2), np.int32)
        return self._reports

    def collect(self, entities: Entities) -> None:
        """Turn what kernels have reported into `Events`. Call it before any of those entities is removed."""
        while self._reports[0, 0]:
            what, rows = _take_reports(self._reports, entities.index)
            self.report(EventType(what), entities, rows)

    def report(self, what: EventType, entities: Entities, rows: Ints, text: str = "") -> None:
        if len(rows):
            new = Events.blank(what, len(rows), text)
            assert new.seen_by is not None
            _describe(entities.records, rows, new.id, new.kind, new.player, new.position, new.seen_by)
            if what in PRIVATE:
                new.seen_by = None
            self.append(new)


@kernel
def report(reports: Ints, what: int, entity: Record) -> None:
    """Report an event from a kernel. `what` is the value of an `EventType`."""
    reports[0, 0] += 1
    reports[reports[0, 0], 0], reports[reports[0, 0], 1] = what, entity.id


@kernel
def _take_reports(reports: Ints, index: Ints) -> tuple[int, Ints]:
    """Take out those of the lowest type, and return that and their entities' rows."""
    count, what = reports[0, 0], reports[1, 0]
    for line in range(2, count + 1):
        what = min(what, reports[line, 0])
    rows, taken, reports[0, 0] = np.empty(count, np.int64), 0, 0
    for line in range(1, count + 1):
        if reports[line, 0] == what:
            rows[taken] = row_of(index, reports[line, 1])
            taken += 1
        else:
            reports[0, 0] += 1
            reports[reports[0, 0], 0], reports[reports[0, 0], 1] = reports[line, 0], reports[line, 1]
    return what, rows[:taken]


@kernel
def _describe(
    entities: Records, rows: Ints, ids: Ints, kinds: Ints, players: Ints, points: Floats, seen_by: Ints
) -> None:
    for item, row in enumerate(rows):
        entity = entities[row]
        ids[item], kinds[item], players[item], seen_by[item] = (
            entity.id,
            entity.kind,
            entity.player,
            entity.seen_by,
        )
        points[item, 0], points[item, 1] = entity.position.x, entity.position.y
