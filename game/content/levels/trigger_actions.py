"""What a trigger can do. Each action is a table, known by its leading key."""

from typing import Annotated, Literal, Self

from pydantic import Discriminator, Field, model_validator

from game.content.files.documents import Name, Spec
from game.content.levels.marks import Mark
from game.content.levels.seat_words import Control
from game.content.levels.trigger_fields import (
    MAX_STOPS,
    TARGET_ORDERS,
    AbilityName,
    AnyAmount,
    AnyNumber,
    ColourName,
    Duration,
    EntityName,
    Expression,
    Filter,
    FormulaText,
    GroupName,
    Headcount,
    HitPoints,
    KindName,
    Label,
    LightName,
    LiveText,
    Location,
    Metres,
    Owner,
    PlayerNumber,
    RegionName,
    Seconds,
    StanceName,
    StatusName,
    Sum,
    Targets,
    TechnologyName,
    Text,
    TrueOrFalse,
    UpgradeName,
)


class Message(Spec):
    """Say something to a player."""

    message: Text
    """The words show after those that are waiting, and stay in the log."""
    speaker: Label | None = None
    """Who says them."""
    portrait: KindName | None = None
    """The kind to picture; by default, that of the entity or group that `speaker` names."""
    colour: ColourName | None = None
    """The portrait's team colour; by default, that of the player or entity that `speaker` names, or else
    that of `player`."""
    seconds: Annotated[float, Field(ge=1, le=600)] | None = None
    """How long they show; by default, long enough to read."""
    player: PlayerNumber = 1


class SetObjective(Spec):
    """Add an objective, or change one."""

    objective: LiveText
    """The value is its name, and also its text unless `text` is given."""
    text: LiveText | None = None
    """What the list of objectives says from now on."""
    status: Literal["open", "done", "failed", "hidden"] = "open"
    at: Annotated[Location, Mark("place", live=True)] | None = None
    """A place to mark while it is open."""
    optional: bool | None = None
    """Whether the mission can be won without it, from now on."""
    player: PlayerNumber = 1


class SpawnGroup(Spec):
    """Add entities, finished and free, on the free ground that is the shortest drive from a place."""

    spawn: KindName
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
    """"attack", "guard" and "board" find their target through any fog. "gather" mines the crystal nearest to
    the place."""
    to: Location | None = None
    """Where to go or mine; for "attack", "guard" and "board", an entity or a group. "stop" and "hold" need
    none, and "unload" and "use" take one if they need it."""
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
    """Lift the fog around a place, for a while."""

    reveal: Location
    radius: Metres = 12
    """Metres."""
    seconds: Seconds = 10
    """How long it stays in sight."""
    player: PlayerNumber = 1


class MoveCamera(Spec):
    """Move a player's view to a place."""

    camera: Location
    player: PlayerNumber = 1


class Grant(Spec):
    """Give a player credits."""

    grant: Sum
    """A negative number takes them."""
    player: PlayerNumber = 1


class Win(Spec):
    """Have a player's side win, under any `victory`."""

    win: PlayerNumber


class Lose(Spec):
    """Put a player's side out, under any `victory`."""

    lose: PlayerNumber


class SetVariable(Spec):
    """Change a variable."""

    set: Annotated[Name, Mark("variable")]
    to: Annotated[
        AnyNumber | TrueOrFalse | FormulaText,
        Discriminator(lambda it: {str: "<expression>", bool: "<truth>"}.get(type(it), "<number>")),
        Mark("expression"),
    ]
    """Its new value: a number, true or false, or an expression such as "kills + 1"."""


class Wait(Spec):
    """Leave the rest of the actions for so many seconds."""

    wait: Duration


class DealDamage(Targets):
    """Hurt entities."""

    damage: HitPoints
    """Exactly so much, but for shields and toughness. Nobody gets the credit for a kill."""


class Heal(Targets):
    """Give entities so much health back."""

    heal: HitPoints


class GiveStatus(Targets):
    """Give entities a status."""

    status: StatusName


class Cure(Targets):
    """Take a status from entities."""

    cure: StatusName


class Become(Targets):
    """Turn entities into another kind, where that has room."""

    become: KindName
    """They keep their share of health, and their name."""


class Teleport(Targets):
    """Move units to a place at once."""

    teleport: Location


class MakeInvulnerable(Targets):
    """Keep entities from harm, or stop doing so."""

    invulnerable: bool
    """While it is true, nothing harms them, nor fires at them unbidden."""


class ChangeStance(Targets):
    """Set how entities fight."""

    stance: StanceName


class AddToGroup(Targets):
    """Put entities in a group, by which other actions and conditions can then name them."""

    add_to: GroupName


class Give(Spec):
    """Hand all the entities of a name over to a player, as a capture does."""

    give: EntityName
    player: Owner = 1
    """Their new owner; 0 is neutral."""


class RemoveEntities(Spec):
    """Take all the entities of a name off the map, with no wreck and no event."""

    remove: EntityName


class Ally(Spec):
    """Have a player change sides."""

    ally: PlayerNumber
    """The new allies share sight and what they have explored, and stop fighting."""
    player: PlayerNumber = 1
    """The one whose side they join."""


class BreakAway(Spec):
    """Have a player stand alone, as everyone's enemy."""

    break_away: PlayerNumber


class Wake(Spec):
    """Have the computer begin to play a seat, or stop."""

    wake: PlayerNumber
    """Give the seat control = "none" for it to start asleep."""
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
    """What is queued of it is refunded."""
    player: PlayerNumber = 1


class Allow(Spec):
    """Let a player have a technology again."""

    allow: TechnologyName
    player: PlayerNumber = 1


class GrantUpgrade(Spec):
    """Give a player an upgrade, at once and free."""

    research: UpgradeName
    player: PlayerNumber = 1


class ChangeLight(Spec):
    """Change the time of day."""

    light: LightName
    """It does not affect play."""


class Sound(Spec):
    """Play a sound."""

    sound: Annotated[Name, Mark("sound")]
    """It is a file in the assets' sounds/, without its suffix."""
    at: Location | None = None
    """Where it comes from; by default, from everywhere."""
    player: PlayerNumber = 1


class Music(Spec):
    """Change the music."""

    music: Annotated[Name, Mark("music")]
    """It is a file in the assets' music/, without its suffix; "none" for silence, or "auto" for the usual."""
    player: PlayerNumber = 1


class Countdown(Spec):
    """Show a clock that runs down, or take it away."""

    countdown: Annotated[Label, Mark("countdown", defines=True)]
    """The value is its label, by which the condition `expired` knows it."""
    seconds: Duration | None = None
    """Where it starts. Without this it is taken away, and never expires."""
    player: PlayerNumber = 1


class ShowCounter(Spec):
    """Show a number that is kept up to date, or take it away."""

    counter: Label
    """The value is its label."""
    shows: Annotated[Expression, Mark("expression", gives="number", live=True)] | None = None
    """A variable, or any expression. Without this it is taken away."""
    of: Annotated[AnyAmount, Mark("expression", gives="number", live=True)] | None = None
    """The whole, which makes it a bar. Of 1, it shows as a percentage."""
    player: PlayerNumber = 1


class FlyCamera(Spec):
    """Fly a player's view over some places, in order."""

    flight: list[Location] = Field(min_length=1, max_length=MAX_STOPS)
    """The match goes on. Any key or click skips the flight, but not a `wait`."""
    seconds: float = Field(default=5, ge=0.1, le=120)
    """How long it takes to reach the last."""
    span: float | None = Field(default=None, ge=4, le=512)
    """The metres that the window's height covers on the way; by default, as it is."""
    back: bool = True
    """Whether the view then goes back to where it was."""
    player: PlayerNumber = 1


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
