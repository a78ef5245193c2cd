"""What a trigger can wait for: an event, and conditions. Each is a table, known by its leading key."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.content.files.documents import Name, Spec
from game.content.levels.marks import Mark
from game.content.levels.trigger_fields import (
    AbilityName,
    Chooser,
    EntityName,
    Expression,
    Filter,
    Location,
    Metres,
    PlayerNumber,
    RegionName,
    Seconds,
    TriggerName,
    UpgradeName,
)


class On(Chooser):
    """Something that happens to an entity, which is then the trigger's "subject"."""

    event: Literal["destroyed", "damaged", "entered", "left", "seen", "built", "idle", "captured", "used"]
    """What happens. "built" covers units too, and "used" is of an ability."""
    region: RegionName | None = None
    """The region that is entered or left; for the other events, where they must happen."""
    by: PlayerNumber | None = None
    """Who destroys, damages or captures it, by default anyone; or who sees it, by default player 1."""
    ability: AbilityName | None = None
    """The one that is used; by default, any."""

    @model_validator(mode="after")
    def _suits_its_event(self) -> Self:
        if self.event in ("entered", "left") and self.region is None:
            raise ValueError(f'"{self.event}" needs a region. Add `region`.')
        if self.by is not None and self.event not in ("destroyed", "damaged", "captured", "seen"):
            raise ValueError(f'`by` means nothing for "{self.event}". Use `player`, or delete it.')
        if self.ability is not None and self.event != "used":
            raise ValueError(
                f'`ability` means nothing for "{self.event}". Delete it, or make the event "used".'
            )
        return self


class Time(Spec):
    """So many seconds have passed since the trigger began to watch, or last fired."""

    time: Seconds


class Entered(Filter):
    """Units have their centres in a region."""

    entered: RegionName
    at_least: int = Field(default=1, ge=1)
    """How many."""


class Destroyed(Spec):
    """There have been entities of a name or a group, and none is left."""

    destroyed: EntityName


class Count(Filter):
    """The number of some entities is within bounds."""

    count: Literal["units", "buildings", "all"]
    region: RegionName | None = None
    """Only those in this region."""
    at_least: int | None = Field(default=None, ge=0)
    """The fewest that will do; 1 when neither bound is given."""
    at_most: int | None = Field(default=None, ge=0)
    """The most that will do."""

    @model_validator(mode="after")
    def _has_usable_bounds(self) -> Self:
        if self.at_most is not None and (self.at_least or 0) > self.at_most:
            raise ValueError("`at_least` is more than `at_most`, so this never holds. Swap them.")
        return self


class Credits(Spec):
    """A player has at least so many credits."""

    credits: float = Field(ge=0)
    player: PlayerNumber = 1


class Mined(Spec):
    """A player's harvesters have brought in at least so many credits."""

    mined: float = Field(ge=0)
    player: PlayerNumber = 1


class Ordered(Filter):
    """Units are carrying out an order."""

    ordered: Literal["move", "attack_move", "attack", "hold", "patrol", "guard", "gather", "build"]
    at_least: int = Field(default=1, ge=1)
    """How many."""


class Researched(Spec):
    """A player has an upgrade."""

    researched: UpgradeName
    player: PlayerNumber = 1


class Fired(Spec):
    """Another trigger has fired."""

    fired: TriggerName


class Holds(Spec):
    """An expression is true."""

    holds: Annotated[Expression, Mark("expression", gives="truth")]
    """Such as "kills >= 3 or health('Warlord') < 0.5"."""


class Health(Spec):
    """The share of their health that some entities have left is within bounds."""

    health: EntityName
    """With none left, it is 0."""
    at_least: float = Field(default=0, ge=0, le=1)
    """The lowest share of their full health that will do."""
    at_most: float = Field(default=1, ge=0, le=1)
    """The highest share that will do."""

    @model_validator(mode="after")
    def _has_usable_bounds(self) -> Self:
        if self.at_least > self.at_most:
            raise ValueError("`at_least` is more than `at_most`, so this never holds. Swap them.")
        if self.model_fields_set.isdisjoint(("at_least", "at_most")):
            raise ValueError("this always holds. Add `at_most` or `at_least`, as a share from 0 to 1.")
        return self


class Near(Filter):
    """Units are near a place, or near any entity of a name."""

    near: Location
    within: Metres = 5
    """How near, from centre to centre."""
    at_least: int = Field(default=1, ge=1)
    """How many."""


class Expired(Spec):
    """A countdown has run out."""

    expired: Annotated[Name, Mark("countdown")]


Condition = (
    Time
    | Entered
    | Destroyed
    | Count
    | Credits
    | Mined
    | Ordered
    | Researched
    | Fired
    | Holds
    | Health
    | Near
    | Expired
)
