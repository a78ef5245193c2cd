"""What happened on a tick. Events drive effects, sounds, alerts and logs, and never the rules."""

from dataclasses import dataclass
from enum import Enum, auto

from game.geometry.arrays import Floats, Ints
from game.sim.state.entities import Entities


class Happening(Enum):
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


@dataclass(frozen=True, slots=True, eq=False)
class Events:
    """One thing that happened to several entities, with an item for each in every array."""

    what: Happening
    id: Ints
    kind: Ints
    player: Ints
    position: Floats
    text: str = ""

    def take(self, rows: Ints) -> "Events":
        return Events(
            self.what, self.id[rows], self.kind[rows], self.player[rows], self.position[rows], self.text
        )


class EventBuffer(list[Events]):
    def report(self, what: Happening, entities: Entities, rows: Ints, text: str = "") -> None:
        if len(rows):
            self.append(
                Events(what, entities.id, entities.kind, entities.player, entities.position, text).take(rows)
            )
