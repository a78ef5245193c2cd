"""What a level may say in its triggers. Each condition and action is a table, known by its leading key.

A field that names something has a `Mark` that says what.
"""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from game.content.files.documents import Name, Pair, Spec, one_of
from game.content.files.toml_positions import KeyPath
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

Control = Literal["human", "easy", "normal", "hard", "brutal", "none"]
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
_Number = Annotated[float, Field(ge=-MAX_VALUE, le=MAX_VALUE), Tag("<number>")]
_Truth = Annotated[bool, Tag("<truth>")]
_Formula = Annotated[Expression, Tag("<expression>")]
_NUMBER_OR_FORMULA = Discriminator(lambda value: "<expression>" if isinstance(value, str) else "<number>")
_NUMERIC = Mark("expression", gives="number")
Value = Annotated[
    _Number | _Truth, Discriminator(lambda it: "<truth>" if isinstance(it, bool) else "<number>")
]
"""What a variable holds."""
AnyAmount = Annotated[_Number | _Formula, _NUMBER_OR_FORMULA, _NUMERIC]
"""A number, or an expression that gives one. So are the four that follow."""
Duration = Annotated[Annotated[Seconds, Tag("<number>")] | _Formula, _NUMBER_OR_FORMULA, _NUMERIC]
HitPoints = Annotated[
    Annotated[float, Field(gt=0, le=MAX_STAT), Tag("<number>")] | _Formula, _NUMBER_OR_FORMULA, _NUMERIC
]
Headcount = Annotated[
    Annotated[int, Field(ge=1, le=MAX_SPAWN), Tag("<number>")] | _Formula, _NUMBER_OR_FORMULA, _NUMERIC
]
Sum = Annotated[
    Annotated[int, Field(ge=-MAX_GRANT, le=MAX_GRANT), Tag("<number>")] | _Formula,
    _NUMBER_OR_FORMULA,
    _NUMERIC,
]


class Chooser(Spec):
    """Chooses the finished entities that fit every key given."""

    player: Owner | None = None
    """Their owner; 0 is neutral. By default, anyone."""
    kind: KindName | None = None
    """Their kind."""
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
    """Some time has passed."""

    time: Seconds
    """Seconds since the trigger began to watch, or last fired."""


class Entered(Filter):
    """Units are in a region."""

    entered: RegionName
    """A region that units must be in."""
    at_least: int = Field(default=1, ge=1)
    """How many."""


class Destroyed(Spec):
    """Some entities are all gone."""

    destroyed: EntityName
    """The name of entities, or a group, of which none is left."""


class Count(Filter):
    """There are so many entities."""

    count: Literal["units", "buildings", "all"]
    """What to count."""
    region: RegionName | None = None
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
    """A player has credits."""

    credits: float = Field(ge=0)
    """The player has at least this many."""
    player: PlayerNumber = 1


class Mined(Spec):
    """A player has mined credits."""

    mined: float = Field(ge=0)
    """The player's harvesters have brought in at least this many credits."""
    player: PlayerNumber = 1


class Ordered(Filter):
    """Units have an order."""

    ordered: Literal["move", "attack_move", "attack", "hold", "patrol", "guard", "gather", "build"]
    """An order that units are carrying out."""
    at_least: int = Field(default=1, ge=1)
    """How many."""


class Researched(Spec):
    """A player has an upgrade."""

    researched: UpgradeName
    """An upgrade that the player has finished."""
    player: PlayerNumber = 1


class Fired(Spec):
    """A trigger has fired."""

    fired: TriggerName
    """Another trigger, which has fired."""


class Holds(Spec):
    """An expression is true."""

    holds: Annotated[Expression, Mark("expression", gives="truth")]
    """Such as "kills >= 3 or health('Warlord') < 0.5"."""


class Health(Spec):
    """Some entities are hurt, or are not."""

    health: EntityName
    """The name of entities, or a group. With none left, their share of health is 0."""
    at_least: float = Field(default=0, ge=0, le=1)
    """The lowest share of their full health that will do."""
    at_most: float = Field(default=1, ge=0, le=1)
    """The highest share that will do."""

    @model_validator(mode="after")
    def _has_room(self) -> Self:
        if self.at_least > self.at_most:
            raise ValueError("`at_least` is more than `at_most`, so this never holds. Swap them.")
        if self.model_fields_set.isdisjoint(("at_least", "at_most")):
            raise ValueError("this always holds. Add `at_most` or `at_least`, as a share from 0 to 1.")
        return self


class Near(Filter):
    """Units are near a place or an entity."""

    near: Location
    """A point, a region's centre, or any of the entities of a name."""
    within: Metres = 5
    """How near, from centre to centre."""
    at_least: int = Field(default=1, ge=1)
    """How many."""


class Expired(Spec):
    """A countdown has run out."""

    expired: Annotated[Name, Mark("countdown")]
    """Its label."""


class Message(Spec):
    """Say something to a player."""

    message: Text
    """Words to show, after those that are waiting. {kills} stands for that variable."""
    speaker: Label | None = None
    """Who says them."""
    portrait: KindName | None = None
    """The kind to picture; by default, that of the entity or group that `speaker` names."""
    seconds: Annotated[float, Field(ge=1, le=600)] | None = None
    """How long they show; by default, long enough to read."""
    player: PlayerNumber = 1


class SetObjective(Spec):
    """Add an objective, or change one."""

    objective: LiveText
    """The objective's name, which is also its text unless `text` is given."""
    text: LiveText | None = None
    """What the list of objectives says from now on."""
    status: Literal["open", "done", "failed", "hidden"] = "open"
    at: Annotated[Location, Mark("place", live=True)] | None = None
    """A place to mark while it is open."""
    optional: bool | None = None
    """Whether the mission can be won without it, from now on."""
    player: PlayerNumber = 1


class SpawnGroup(Spec):
    """Add entities."""

    spawn: KindName
    """The kind to add, finished and free, on the nearest free ground."""
    at: Location
    count: Headcount = 1
    """How many. An expression is rounded down."""
    player: Owner | None = None
    """By default player 1, unless the kind is neutral."""
    group: GroupName | None = None
    """A name by which triggers know them."""
    facing: float = 0
    """Degrees anticlockwise from east."""


class GiveOrder(Filter):
    """Give units an order."""

    order: Literal[
        "move", "attack_move", "patrol", "attack", "guard", "gather", "stop", "hold", "board", "unload", "use"
    ]
    """What the units are to do."""
    to: Location | None = None
    """Where to go or mine; for attack, guard and board, the name of an entity or a group."""
    region: RegionName | None = None
    """Only the units in this region."""
    queued: bool = False
    """Whether it waits for the orders that they have."""
    ability: AbilityName | None = None
    """The one to use."""

    @model_validator(mode="after")
    def _has_goal(self) -> Self:
        if self.order in TARGET_ORDERS and not isinstance(self.to, str):
            raise ValueError(f'"{self.order}" needs a target. Give `to` the name of an entity or a group.')
        if self.order not in ("stop", "hold", "unload", "use") and self.to is None:
            raise ValueError(f'"{self.order}" needs a place. Add `to`.')
        if (self.order == "use") != (self.ability is not None):
            raise ValueError('the order "use" and `ability` go together. Give both, or neither.')
        return self


class Reveal(Spec):
    """Lift the fog for a while."""

    reveal: Location
    """Where to lift the fog."""
    radius: Metres = 12
    """Metres."""
    seconds: Seconds = 10
    """How long it stays in sight."""
    player: PlayerNumber = 1


class MoveCamera(Spec):
    """Move the view of a player."""

    camera: Location
    """Where the player's view goes."""
    player: PlayerNumber = 1


class Grant(Spec):
    """Give credits, or take them."""

    grant: Sum
    """Credits to give; a negative number takes them."""
    player: PlayerNumber = 1


class Win(Spec):
    """End the match with a winner."""

    win: PlayerNumber
    """The player whose side wins."""


class Lose(Spec):
    """Put a side out."""

    lose: PlayerNumber
    """The player who loses."""


class SetVariable(Spec):
    """Change a variable."""

    set: Annotated[Name, Mark("variable")]
    """One of the level's [variables]."""
    to: Annotated[
        _Number | _Truth | _Formula,
        Discriminator(lambda it: {str: "<expression>", bool: "<truth>"}.get(type(it), "<number>")),
        Mark("expression"),
    ]
    """Its new value, or an expression such as "kills + 1"."""


class Wait(Spec):
    """Leave the rest of the actions for later."""

    wait: Duration
    """Seconds."""


class DealDamage(Targets):
    """Hurt entities."""

    damage: HitPoints
    """Exactly so much, but for shields and toughness."""


class Heal(Targets):
    """Give entities health back."""

    heal: HitPoints
    """How much."""


class GiveStatus(Targets):
    """Give entities a status."""

    status: StatusName
    """One from the rules."""


class Cure(Targets):
    """Take a status from entities."""

    cure: StatusName
    """One from the rules."""


class Become(Targets):
    """Turn entities into another kind, where that has room."""

    become: KindName
    """The new kind. They keep their share of health, and their name."""


class Teleport(Targets):
    """Move units at once."""

    teleport: Location
    """Where they arrive."""


class MakeInvulnerable(Targets):
    """Keep entities from harm, or stop doing so."""

    invulnerable: bool
    """Whether nothing harms them, nor fires at them unbidden."""


class ChangeStance(Targets):
    """Set how entities fight."""

    stance: StanceName
    """As on the command card."""


class AddToGroup(Targets):
    """Give entities one more name, by which other actions and conditions can find them."""

    add_to: GroupName
    """The group."""


class Give(Spec):
    """Hand entities over to a player."""

    give: EntityName
    """The name of entities, or a group."""
    player: Owner = 1
    """Their new owner; 0 is neutral."""


class RemoveEntities(Spec):
    """Take entities off the map, with no wreck and no event."""

    remove: EntityName
    """The name of entities, or a group."""


class Ally(Spec):
    """Have a player change sides."""

    ally: PlayerNumber
    """The player who leaves their side."""
    player: PlayerNumber = 1
    """The one whose side they join."""


class BreakAway(Spec):
    """Have a player stand alone."""

    break_away: PlayerNumber
    """The player, who is then everyone's enemy."""


class Wake(Spec):
    """Have the computer begin to play a seat, or stop."""

    wake: PlayerNumber
    """A seat that no person has, usually with control = "none"."""
    control: Control | None = None
    """How well it plays; by default, at the match's difficulty. "none" puts it to sleep."""

    @model_validator(mode="after")
    def _is_a_computer(self) -> Self:
        if self.control == "human":
            raise ValueError("only the computer can be woken. Give `control` a difficulty.")
        return self


class Forbid(Spec):
    """Keep a player from a technology."""

    forbid: TechnologyName
    """A kind, an upgrade or an ability. What is queued of it is refunded."""
    player: PlayerNumber = 1


class Allow(Spec):
    """Let a player have a technology again."""

    allow: TechnologyName
    """A kind, an upgrade or an ability that was forbidden."""
    player: PlayerNumber = 1


class GrantUpgrade(Spec):
    """Give a player an upgrade, at once and free."""

    research: UpgradeName
    """One from the rules."""
    player: PlayerNumber = 1


class ChangeLight(Spec):
    """Change the time of day."""

    light: LightName
    """It does not affect play."""


class Sound(Spec):
    """Play a sound."""

    sound: Annotated[Name, Mark("sound")]
    """A file in the assets' sounds/, without its suffix."""
    at: Location | None = None
    """Where it comes from; by default, from everywhere."""
    player: PlayerNumber = 1


class Music(Spec):
    """Change the music."""

    music: Annotated[Name, Mark("music")]
    """A file in the assets' music/, without its suffix; "none" for silence, or "auto" for the usual."""
    player: PlayerNumber = 1


class Countdown(Spec):
    """Show a clock that runs down, or take it away."""

    countdown: Annotated[Label, Mark("countdown", defines=True)]
    """Its label, by which the condition `expired` knows it."""
    seconds: Duration | None = None
    """Where it starts. Without this it is taken away, and never expires."""
    player: PlayerNumber = 1


class ShowCounter(Spec):
    """Show a number that is kept up to date, or take it away."""

    counter: Label
    """Its label."""
    shows: Annotated[Expression, Mark("expression", gives="number", live=True)] | None = None
    """A variable, or any expression. Without this it is taken away."""
    of: Annotated[AnyAmount, Mark("expression", gives="number", live=True)] | None = None
    """The whole, which makes it a bar. Of 1, it shows as a percentage."""
    player: PlayerNumber = 1


class FlyCamera(Spec):
    """Fly a player's view over the map. The match goes on, and the player can skip it."""

    flight: list[Location] = Field(min_length=1, max_length=MAX_STOPS)
    """The places to pass, in order."""
    seconds: float = Field(default=5, ge=0.1, le=120)
    """How long it takes to reach the last."""
    span: float | None = Field(default=None, ge=4, le=512)
    """The metres that the window's height covers on the way; by default, as it is."""
    back: bool = True
    """Whether the view then goes back to where it was."""
    player: PlayerNumber = 1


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
EffectAction = DealDamage | Heal | GiveStatus | Cure | Become
Action = (
    Message
    | SetObjective
    | SpawnGroup
    | GiveOrder
    | Reveal
    | MoveCamera
    | Grant
    | Win
    | Lose
    | SetVariable
    | Wait
    | EffectAction
    | Teleport
    | MakeInvulnerable
    | ChangeStance
    | AddToGroup
    | Give
    | RemoveEntities
    | Ally
    | BreakAway
    | Wake
    | Forbid
    | Allow
    | GrantUpgrade
    | ChangeLight
    | Sound
    | Music
    | Countdown
    | ShowCounter
    | FlyCamera
)


class Trigger(Spec):
    name: Annotated[Name, Mark("trigger", defines=True)] | None = None
    """For other triggers to name."""
    after: TriggerName | None = None
    """It begins to watch once that trigger has fired; by default, at the start."""
    until: TriggerName | None = None
    """It stops watching once that trigger has fired."""
    on: On | None = None
    """An event. The trigger fires once for each, if its conditions then hold."""
    repeat: bool | None = None
    """Whether it fires again. By default one with `on` does; one without fires at most once a second."""
    when: list[Annotated[Condition, one_of(Condition)]] = Field(default_factory=list, max_length=32)
    """Conditions that must all hold at once. With none, it fires as soon as it begins to watch."""
    do: list[Annotated[Action, one_of(Action)]] = Field(default_factory=list, max_length=64)
    """Actions, carried out in order."""

    @property
    def repeats(self) -> bool:
        return self.on is not None if self.repeat is None else self.repeat

    def parts(self) -> Iterator[tuple[KeyPath, On | Condition | Action]]:
        """Its event, conditions and actions, with their key paths."""
        if self.on is not None:
            yield ("on",), self.on
        yield from ((("when", index), each) for index, each in enumerate(self.when))
        yield from ((("do", index), each) for index, each in enumerate(self.do))
