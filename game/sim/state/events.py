"""What happened on a tick. Events drive effects, sounds, alerts and logs, and never the rules."""

from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Floats, Ints, Record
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
        if count := self._reports[0, 0]:
            self._reports[0, 0] = 0
            types, ids = self._reports[1 : count + 1].T
            for what in sorted(set(types.tolist())):
                self.report(EventType(what), entities, entities.rows_of(ids[types == what]))

    def report(self, what: EventType, entities: Entities, rows: Ints, text: str = "") -> None:
        if len(rows):
            seen_by = None if what in PRIVATE else entities.seen_by[rows]
            ids, kinds, players = entities.id[rows], entities.kind[rows], entities.player[rows]
            self.append(Events(what, ids, kinds, players, entities.position[rows], text, seen_by))


@kernel
def report(reports: Ints, what: int, entity: Record) -> None:
    """Report an event from a kernel. `what` is the value of an `EventType`."""
    reports[0, 0] += 1
    reports[reports[0, 0], 0], reports[reports[0, 0], 1] = what, entity.id
