"""What a rules file may say of a status, and the changes of stats that it has in common with an upgrade."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.rules.values import MAX_STAT, Rgb, Seconds, Titled

Factor = Annotated[float, Field(ge=0.01, le=100)]
FactorOrZero = Annotated[float, Field(ge=0, le=100)]


class Modifiers(Titled):
    speed: FactorOrZero = 1
    """The multiplier of the top speed, which stops at 24 m/s."""
    agility: Factor = 1
    """The multiplier of the acceleration and the turn rate."""
    damage: FactorOrZero = 1
    """The multiplier of the weapons' damage."""
    toughness: Factor = 1
    """The divisor of the damage taken."""
    reload: Factor = 1
    """The multiplier of the time between shots; 0.5 fires twice as often."""
    range: Factor = 1
    """The multiplier of the weapons' range."""
    splash: Factor = 1
    """The multiplier of the weapons' blast radius."""
    cooldown: Factor = 1
    """The multiplier of the abilities' cooldown."""
    sight: FactorOrZero = 1
    """The multiplier of the sight, which stops at 64 m."""
    health: Factor = 1
    """The multiplier of the full health. The share that is left stays the same."""
    shield: FactorOrZero = 1
    """The multiplier of the full shield."""
    gathering: FactorOrZero = 1
    """The multiplier of the gather rate."""
    capacity: Factor = 1
    """The multiplier of the load that a gatherer carries."""
    work: Factor = 1
    """The multiplier of the rate at which it builds, repairs, trains and researches."""
    extra_shield: float = Field(default=0, ge=0, le=MAX_STAT)
    """Added to the full shield."""
    health_per_second: float = Field(default=0, ge=-MAX_STAT, le=MAX_STAT)
    """Gained or, if negative, lost, whatever the shield and the toughness."""
    stunned: bool = False
    """Whether it neither moves, fires, works nor uses abilities. Its orders wait."""
    cloaked: bool = False
    """Whether only enemies with a detector see it."""
    detects: bool = False
    """Whether it shows cloaked enemies within its sight."""
    invulnerable: bool = False
    """Whether nothing harms or captures it, and enemies leave it alone."""


class Status(Modifiers):
    seconds: Seconds | None = None
    """How long it lasts; left out, it stays. Given again, it starts again, and doesn't stack."""
    until: list[Literal["moving", "firing", "hurt"]] = Field(default_factory=list)
    """What ends it early."""
    colour: Rgb | None = None
    """The colour that shows it; by default, by what it does."""
