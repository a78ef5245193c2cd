"""What happened on a tick. Events drive effects, sounds, alerts, logs and triggers, but never the rules."""

from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from game.compiled import kernel
from game.content.levels.trigger_actions import FlyCamera, Sound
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
WITH_SLOTS = frozenset({EventType.FIRED, EventType.USED})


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

    @classmethod
    def blank(cls, what: EventType, count: int, text: str = "") -> "Events":
        """With no ids, and its other arrays left for a kernel to fill."""
        ids, kinds, players = np.zeros(count, np.int32), np.empty(count, np.int16), np.empty(count, np.int8)
        return cls(what, ids, kinds, players, np.empty((count, 2)), text, np.empty(count, np.uint8))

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


class EventBuffer(list[Events]):
    """The events of the tick under way."""

    def __init__(self) -> None:
        self._reports = np.zeros((1, 3), np.int32)
        self.fallen = Entities()
        """Those that have been destroyed, for triggers to look at."""

    def clear(self) -> None:
        super().clear()
        if len(self.fallen):
            self.fallen.head(0)

    def reports(self, room: int) -> Ints:
        """Where kernels `report` events: lines of (type, id, slot), after a first line that counts them."""
        if len(self._reports) <= room:
            self._reports = np.zeros((2 * room + 1, 3), np.int32)
        return self._reports

    def collect(self, entities: Entities) -> None:
        """Turn what kernels have reported into `Events`. Call it before any of those entities is removed."""
        while self._reports[0, 0]:
            what, rows, slots = _take_reports(self._reports, entities.index)
            self.report(EventType(what), entities, rows)
            if what in WITH_SLOTS:
                self[-1].slot = slots

    def report(self, what: EventType, entities: Entities, rows: Ints, text: str = "") -> None:
        if len(rows):
            new = Events.blank(what, len(rows), text)
            assert new.seen_by is not None
            _describe(entities.records, rows, new.id, new.kind, new.player, new.position, new.seen_by)
            if what in PRIVATE:
                new.seen_by = None
            self.append(new)


@kernel
def report(reports: Ints, what: int, entity: Record, slot: int) -> None:
    """Report an event from a kernel. `what` is the value of an `EventType`."""
    reports[0, 0] += 1
    line = reports[reports[0, 0]]
    line[0], line[1], line[2] = what, entity.id, slot


@kernel
def _take_reports(reports: Ints, index: Ints) -> tuple[int, Ints, Ints]:
    """Take out those of the lowest type, and return that, their entities' rows and their slots."""
    count, what = reports[0, 0], reports[1, 0]
    for line in range(2, count + 1):
        what = min(what, reports[line, 0])
    rows, taken, reports[0, 0] = np.empty(count, np.int64), 0, 0
    slots = np.empty(count, np.uint8)
    for line in range(1, count + 1):
        if reports[line, 0] == what:
            rows[taken], slots[taken] = row_of(index, reports[line, 1]), reports[line, 2]
            taken += 1
        else:
            reports[0, 0] += 1
            for item in range(3):
                reports[reports[0, 0], item] = reports[line, item]
    return what, rows[:taken], slots[:taken]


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
