"""What a rules file may say of an ability: when it happens, to whom, and its effects."""

from typing import Literal, Self

from pydantic import Field, model_validator

from game.content.files.documents import Name
from game.content.rules.effects import BecomeEffect, Effects, EntityEffect
from game.content.rules.values import MAX_RANGE, MAX_STAT, Rgb, ShotName, Targets, Titled

MAX_ABILITY_RANGE = 4096
Affects = Literal["enemies", "friends", "self", "all"]


class Ability(Titled):
    use: Literal["point", "unit", "self", "aura", "death"]
    """It is ordered at a "point", at a "unit" or building, or on "self". Or nobody orders it: an "aura"
    happens each cooldown, and "death" once its user is destroyed."""
    range: float = Field(default=0, ge=0, le=MAX_ABILITY_RANGE)
    """Metres to the point, or to the target's edge. The user comes that near first; with 0, it touches it."""
    radius: float = Field(default=0, ge=0, le=MAX_RANGE)
    """The metres around the point that it affects; 0 touches the target alone."""
    cooldown: float = Field(default=1, ge=0, le=36_000)
    """Seconds until it can be used again."""
    delay: float = Field(default=0, ge=0, le=36_000)
    """Seconds until it is first ready, from when its user is made or finished."""
    windup: float = Field(default=0, ge=0, le=36_000)
    """Seconds for which the user stands still first. Another order breaks it off, at no cost."""
    cost: int = Field(default=0, ge=0, le=MAX_STAT)
    """The credits that each use takes."""
    requires: list[Name] = Field(default_factory=list)
    """The buildings and upgrades that the player must have, to order it."""
    autocast: bool = False
    """Whether the user also uses it by itself, in passing, on whatever in range would gain or lose most. One
    that only spawns, teleports or reveals waits for a fight or, with no weapon, an enemy. The player can turn
    that off."""
    affects: Affects | None = None
    """By default "enemies"; with no target and no radius, "self". The user is one of the "friends". What is
    neutral counts as an enemy only as the target itself, or to be captured."""
    targets: Targets = Field(default=["ground", "air"])
    """What it reaches; "ground" includes hover units and buildings."""
    category: Literal["unit", "building"] | None = None
    """Only those are affected; by default, both."""
    applies_to: list[Name] = Field(default_factory=list)
    """Only these kinds, and those based on them, are affected; by default, any."""
    effects: Effects
    """What it does, in order."""
    shot: ShotName | None = None
    """What is seen to fly from the user."""
    colour: Rgb | None = None
    """The colour that shows it; by default, by its first effect."""
    shows_radius: bool = False
    """Whether its radius is always drawn round its user, for all who see that: a sentry's ring, or a
    warning."""
    shot_speed: float | None = Field(default=None, ge=1)
    """Metres a second; left out, it takes effect at once."""
    hotkey: Name | None = None
    """Its key on the command card; by default, or if that is taken, a free one."""

    @model_validator(mode="after")
    def _can_be_carried_out(self) -> Self:
        if not self.ordered and (self.windup or self.requires or self.autocast):
            raise ValueError(
                f'Nobody orders an ability with use = "{self.use}". Take out windup, requires and autocast.'
            )
        if self.autocast and (self.windup or self.requires):
            raise ValueError("An autocast ability is used in passing. Take out windup and requires.")
        return self

    @property
    def ordered(self) -> bool:
        return self.use in ("point", "unit", "self")

    @property
    def aimed(self) -> bool:
        return self.use in ("point", "unit")

    @property
    def affected(self) -> Affects:
        return self.affects or ("enemies" if self.aimed or self.radius else "self")

    @property
    def user_becomes(self) -> str | None:
        """The kind that it turns its user into."""
        changes = [it for it in self.effects if isinstance(it, BecomeEffect)]
        return next((it.become for it in changes[::-1] if self.affected == "self" or it.on == "user"), None)

    @property
    def touches_entities(self) -> bool:
        return any(isinstance(each, EntityEffect) and each.on == "target" for each in self.effects)
