"""Every change that can come from outside the simulation, as plain data. A match logs each one."""

from dataclasses import dataclass

from game.sim.state.entities import Stance

EntityId = int
Place = tuple[float, float]


@dataclass(frozen=True, slots=True)
class UnitCommand:
    """The base of orders to units. Dead and foreign units are skipped."""

    player: int
    units: tuple[EntityId, ...]


@dataclass(frozen=True, slots=True)
class GroundOrder(UnitCommand):
    goal: Place
    queued: bool = False
    line: tuple[Place, ...] = ()
    """A drawn line to spread along, in place of a formation around the goal."""


@dataclass(frozen=True, slots=True)
class TargetOrder(UnitCommand):
    target: EntityId
    queued: bool = False


class Move(GroundOrder):
    """Drive as near to `goal` as the ground allows."""


class AttackMove(GroundOrder):
    """Drive to `goal`, fighting whatever is met on the way."""


class Patrol(GroundOrder):
    """Attack-move back and forth between here and `goal`."""


class Attack(TargetOrder):
    """Fight `target` until it is destroyed or lost from sight."""


class Guard(TargetOrder):
    """Follow and defend a friend."""


class Gather(TargetOrder):
    """Mine `target` and its neighbours, and bring the loads home."""


class Repair(TargetOrder):
    """Finish or mend a friendly building."""


class Stop(UnitCommand):
    """Forget every order."""


class Hold(UnitCommand):
    """Stand still, and fire at whatever comes in range."""


@dataclass(frozen=True, slots=True)
class SetStance(UnitCommand):
    stance: Stance


@dataclass(frozen=True, slots=True)
class Build(UnitCommand):
    """Pay for a building, lay out its site at once, and send the builders to it."""

    kind: str
    at: Place
    queued: bool = False


@dataclass(frozen=True, slots=True)
class Train:
    """Pay for a unit or an upgrade, and add it to a building's queue."""

    player: int
    building: EntityId
    kind: str


@dataclass(frozen=True, slots=True)
class Cancel:
    """Refund an unfinished building, or else the item at `index` in a finished one's queue."""

    player: int
    building: EntityId
    index: int = -1


@dataclass(frozen=True, slots=True)
class SetRally:
    player: int
    buildings: tuple[EntityId, ...]
    at: Place


@dataclass(frozen=True, slots=True)
class Surrender:
    player: int


@dataclass(frozen=True, slots=True)
class Spawn:
    """Set-up: finished entities, free of cost and supply."""

    player: int
    kind: str
    points: tuple[Place, ...]
    facing: float = 0.0


@dataclass(frozen=True, slots=True)
class Remove:
    """Set-up: take entities away, without a wreck."""

    entities: tuple[EntityId, ...]


@dataclass(frozen=True, slots=True)
class SetCredits:
    player: int
    amount: float


@dataclass(frozen=True, slots=True)
class SetHealth:
    entity: EntityId
    health: float


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """Drop whatever the arrays don't hold, so that a world restored from them goes on identically."""


PlayerCommand = (
    Move | AttackMove | Patrol | Attack | Guard | Gather | Repair | Stop | Hold | SetStance
    | Build | Train | Cancel | SetRally | Surrender
)  # fmt: skip
Command = PlayerCommand | Spawn | Remove | SetCredits | SetHealth | Checkpoint
