"""What happened on a tick. Events drive effects, sounds, alerts and logs, and never the rules."""

from dataclasses import dataclass
from enum import IntEnum, auto

from game.geometry.arrays import Floats, Ints
from game.sim.state.entities import Entities


class Happening(IntEnum):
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
    """A site was cancelled, or its ground turned out to be taken."""


PRIVATE = frozenset({Happening.RESEARCHED, Happening.SUPPLY_BLOCKED})


@dataclass(slots=True, eq=False)
class Events:
    """One thing that happened to several entities, with an item for each in every array."""

    what: Happening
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
    def report(self, what: Happening, entities: Entities, rows: Ints, text: str = "") -> None:
        if len(rows):
            seen_by = None if what in PRIVATE else entities.seen_by[rows]
            ids, kinds, players = entities.id[rows], entities.kind[rows], entities.player[rows]
            self.append(Events(what, ids, kinds, players, entities.position.take(rows, 0), text, seen_by))
