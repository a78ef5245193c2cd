"""What a level may say in its triggers. Each condition and action is a table, known by its leading key."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from game.content.files.documents import Name, Pair, Spec, one_of
from game.content.files.toml_positions import KeyPath

MAX_SPAWN = 200
MAX_SECONDS = 86_400
PLAYER_KEYS = ("player", "win", "lose")
TARGET_ORDERS = ("attack", "guard")

Seconds = Annotated[float, Field(ge=0, le=MAX_SECONDS)]
Text = Annotated[str, Field(min_length=1, max_length=500)]
PlayerNumber = Annotated[int, Field(ge=1)]
Location = Annotated[
    Annotated[Name, Tag("<name>")] | Annotated[Pair, Tag("<point>")],
    Discriminator(lambda value: "<name>" if isinstance(value, str) else "<point>"),
]
"""The name of a region, an entity or a group; or a point."""


class Filter(Spec):
    """Chooses the finished entities that fit every key given."""

    player: int | None = Field(default=None, ge=0)
    """Their owner; 0 is neutral. By default player 1, or anyone when `name` is given."""
    kind: Name | None = None
    """Their kind."""
    name: Name | None = None
    """Their name in the level, or their group."""

    @property
    def owner(self) -> int | None:
        return 1 if self.player is None and self.name is None else self.player


class Time(Spec):
    time: Seconds
    """Seconds since the trigger began to watch, or last fired."""


class Entered(Filter):
    entered: Name
    """A region that units must be in."""
    at_least: int = Field(default=1, ge=1)
    """How many."""


class Destroyed(Spec):
    destroyed: Name
    """The name of entities, or a group, of which none is left."""


class Count(Filter):
    count: Literal["units", "buildings", "all"]
    """What to count."""
    region: Name | None = None
    """Only those in this region."""
    at_least: int | None = Field(default=None, ge=0)
    """The fewest that will do; 1 when neither bound is given."""
    at_most: int | None = Field(default=None, ge=0)
    """The most that will do."""

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if self.at_most is not None and (self.at_least or 0) > self.at_most:
            raise ValueError("`at_least` is more than `at_most`, so this never holds. Swap them.")
        return self


class Credits(Spec):
    credits: float = Field(ge=0)
    """The player has at least this many."""
    player: PlayerNumber = 1


class Mined(Spec):
    mined: float = Field(ge=0)
    """The player's harvesters have brought in at least this many credits."""
    player: PlayerNumber = 1


class Ordered(Filter):
    ordered: Literal["move", "attack_move", "attack", "hold", "patrol", "guard", "gather", "build"]
    """An order that units are carrying out."""
    at_least: int = Field(default=1, ge=1)
    """How many."""


class Researched(Spec):
    researched: Name
    """An upgrade that the player has finished."""
    player: PlayerNumber = 1


class Fired(Spec):
    fired: Name
    """Another trigger, which has fired."""


class Message(Spec):
    message: Text
    """Words to show."""
    player: PlayerNumber = 1


class SetObjective(Spec):
    objective: Text
    """The objective's name, which is also its text unless `text` is given."""
    text: Text | None = None
    """What the list of objectives says from now on."""
    status: Literal["open", "done", "failed", "hidden"] = "open"
    at: Location | None = None
    """A place to mark while it is open."""
    player: PlayerNumber = 1


class SpawnGroup(Spec):
    spawn: Name
    """The kind to add, finished and free, on the nearest free ground."""
    at: Location
    count: int = Field(default=1, ge=1, le=MAX_SPAWN)
    player: int | None = Field(default=None, ge=0)
    """By default player 1, unless the kind is neutral."""
    group: Name | None = None
    """A name by which triggers know them."""
    facing: float = 0
    """Degrees anticlockwise from east."""


class GiveOrder(Filter):
    order: Literal["move", "attack_move", "patrol", "attack", "guard", "gather", "stop", "hold"]
    """What the units are to do."""
    to: Location | None = None
    """Where to go or mine; for attack and guard, the name of an entity or a group."""
    region: Name | None = None
    """Only the units in this region."""
    queued: bool = False
    """Whether it waits for the orders that they have."""

    @model_validator(mode="after")
    def _has_goal(self) -> Self:
        if self.order in TARGET_ORDERS and not isinstance(self.to, str):
            raise ValueError(f'"{self.order}" needs a target. Give `to` the name of an entity or a group.')
        if self.order not in ("stop", "hold") and self.to is None:
            raise ValueError(f'"{self.order}" needs a place. Add `to`.')
        return self


class Reveal(Spec):
    reveal: Location
    """Where to lift the fog."""
    radius: float = Field(default=12, gt=0, le=4096)
    """Metres."""
    seconds: Seconds = 10
    """How long it stays in sight."""
    player: PlayerNumber = 1


class MoveCamera(Spec):
    camera: Location
    """Where the player's view goes."""
    player: PlayerNumber = 1


class Grant(Spec):
    grant: int = Field(ge=-(10**9), le=10**9)
    """Credits to give; a negative number takes them."""
    player: PlayerNumber = 1


class Win(Spec):
    win: PlayerNumber
    """The player whose side wins."""


class Lose(Spec):
    lose: PlayerNumber
    """The player who loses."""


Condition = Time | Entered | Destroyed | Count | Credits | Mined | Ordered | Researched | Fired
Action = Message | SetObjective | SpawnGroup | GiveOrder | Reveal | MoveCamera | Grant | Win | Lose


class Trigger(Spec):
    name: Name | None = None
    """For other triggers to name."""
    after: Name | None = None
    """It begins to watch once that trigger has fired; by default, at the start."""
    until: Name | None = None
    """It stops watching once that trigger has fired."""
    repeat: bool = False
    """Whether it fires again, at most once a second."""
    when: list[Annotated[Condition, one_of(Condition)]] = Field(default_factory=list, max_length=32)
    """Conditions that must all hold at once. With none, it fires as soon as it begins to watch."""
    do: list[Annotated[Action, one_of(Action)]] = Field(default_factory=list, max_length=64)
    """Actions, carried out in order."""

    def parts(self) -> Iterator[tuple[KeyPath, Condition | Action]]:
        """Its conditions and actions, with their key paths."""
        yield from ((("when", index), each) for index, each in enumerate(self.when))
        yield from ((("do", index), each) for index, each in enumerate(self.do))

    @property
    def highest_player(self) -> int:
        return max((getattr(part, key, 0) or 0 for _, part in self.parts() for key in PLAYER_KEYS), default=0)
