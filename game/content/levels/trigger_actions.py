"""What a trigger can do. Each action is a table, known by its leading key."""

from typing import Annotated, Literal, Self

from pydantic import Discriminator, Field, model_validator

from game.content.files.documents import Name, Spec
from game.content.levels.marks import Mark
from game.content.levels.trigger_fields import (
    MAX_STOPS,
    TARGET_ORDERS,
    AbilityName,
    AnyAmount,
    Control,
    Duration,
    EntityName,
    Expression,
    Filter,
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
    UpgradeName,
    _Formula,
    _Number,
    _Truth,
)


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
