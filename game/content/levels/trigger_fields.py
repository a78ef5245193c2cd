"""The types of the fields of triggers. One that names something has a `Mark` that says what."""

from typing import Annotated, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from game.content.files.documents import Name, Pair, Spec
from game.content.levels.expressions import MAX_LENGTH, MAX_VALUE
from game.content.levels.marks import Mark
from game.content.rules.values import MAX_STAT

MAX_SPAWN = 200
MAX_SECONDS = 86_400
MAX_GRANT = 10**9
MAX_STOPS = 16
MAX_VARIABLES_IN_TEXT = 8
TARGET_ORDERS = ("attack", "guard", "board")
SUBJECT = "subject"
"""In a trigger with `on`, the name of the entity that the event happened to."""

ColourName = Literal["blue", "red", "yellow", "pink", "purple", "green", "plum", "cyan"]
LightName = Literal["noon", "dusk", "night"]
StanceName = Literal["defend", "attack", "hold_fire"]
Seconds = Annotated[float, Field(ge=0, le=MAX_SECONDS)]
Metres = Annotated[float, Field(gt=0, le=4096)]
Label = Annotated[str, Field(min_length=1, max_length=100)]
Text = Annotated[str, Field(min_length=1, max_length=500), Mark("text")]
LiveText = Annotated[Text, Mark("text", live=True)]
PlayerNumber = Annotated[int, Field(ge=1), Mark("player")]
Owner = Annotated[int, Field(ge=0), Mark("player")]
RegionName = Annotated[Name, Mark("region")]
EntityName = Annotated[Name, Mark("entity")]
GroupName = Annotated[Name, Mark("entity", defines=True)]
KindName = Annotated[Name, Mark("kind")]
UpgradeName = Annotated[Name, Mark("upgrade")]
StatusName = Annotated[Name, Mark("status")]
AbilityName = Annotated[Name, Mark("ability")]
TechnologyName = Annotated[Name, Mark("technology")]
TriggerName = Annotated[Name, Mark("trigger")]
Location = Annotated[
    Annotated[Name, Tag("<name>")] | Annotated[Pair, Tag("<point>")],
    Discriminator(lambda value: "<name>" if isinstance(value, str) else "<point>"),
    Mark("place"),
]
"""The name of a region, an entity or a group; or a point."""

Expression = Annotated[str, Field(min_length=1, max_length=MAX_LENGTH)]
AnyNumber = Annotated[float, Field(ge=-MAX_VALUE, le=MAX_VALUE), Tag("<number>")]
TrueOrFalse = Annotated[bool, Tag("<truth>")]
FormulaText = Annotated[Expression, Tag("<expression>")]
_NUMBER_OR_FORMULA = Discriminator(lambda value: "<expression>" if isinstance(value, str) else "<number>")
_NUMERIC = Mark("expression", gives="number")
Value = Annotated[
    AnyNumber | TrueOrFalse, Discriminator(lambda it: "<truth>" if isinstance(it, bool) else "<number>")
]
"""What a variable holds."""
AnyAmount = Annotated[AnyNumber | FormulaText, _NUMBER_OR_FORMULA, _NUMERIC]
"""A number, or an expression that gives one. So are the four that follow."""
Duration = Annotated[Annotated[Seconds, Tag("<number>")] | FormulaText, _NUMBER_OR_FORMULA, _NUMERIC]
HitPoints = Annotated[
    Annotated[float, Field(gt=0, le=MAX_STAT), Tag("<number>")] | FormulaText, _NUMBER_OR_FORMULA, _NUMERIC
]
Headcount = Annotated[
    Annotated[int, Field(ge=1, le=MAX_SPAWN), Tag("<number>")] | FormulaText, _NUMBER_OR_FORMULA, _NUMERIC
]
Sum = Annotated[
    Annotated[int, Field(ge=-MAX_GRANT, le=MAX_GRANT), Tag("<number>")] | FormulaText,
    _NUMBER_OR_FORMULA,
    _NUMERIC,
]


class Chooser(Spec):
    """Chooses the finished entities that fit every key given."""

    player: Owner | None = None
    """Their owner; 0 is neutral. By default, anyone."""
    kind: KindName | None = None
    """Their kind, or one that theirs is based on."""
    name: EntityName | None = None
    """Their name in the level, or their group."""

    @property
    def owner(self) -> int | None:
        return self.player


class Filter(Chooser):
    player: Owner | None = None
    """Their owner; 0 is neutral. By default player 1, or anyone when `name` is given."""

    @property
    def owner(self) -> int | None:
        return 1 if self.player is None and self.name is None else self.player


class Targets(Chooser):
    """The entities that an action is done to."""

    region: RegionName | None = None
    """Only those in this region."""
    near: Location | None = None
    """Only those near this place."""
    within: Metres = 5
    """How near, from centre to centre."""

    @model_validator(mode="after")
    def _has_targets(self) -> Self:
        if all(getattr(self, key) is None for key in ("player", "kind", "name", "region", "near")):
            raise ValueError(
                "this doesn't say whom it is for. Add `name`, `kind`, `player`, `region` or `near`."
            )
        return self
