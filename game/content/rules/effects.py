"""The effects that weapons and abilities have."""

from typing import Annotated, Literal

from pydantic import Field

from game.content.files.documents import Name, Spec, one_of
from game.content.rules.values import MAX_STAT, Seconds

MAX_EFFECTS = 16
MAX_SPAWN_COUNT = 100


class EntityEffect(Spec):
    """One that happens to each entity that is affected. The others happen once."""

    on: Literal["target", "user"] = "target"
    """With "user", it happens to whoever fired or used it instead."""


class DamageEffect(EntityEffect):
    damage: float = Field(gt=0, le=MAX_STAT)
    """Exactly so much, but for shields and toughness."""


class HealEffect(EntityEffect):
    heal: float = Field(gt=0, le=MAX_STAT)
    """The health that is given back."""


class StatusEffect(EntityEffect):
    status: Name
    """The status that is given."""


class CureEffect(EntityEffect):
    cure: Name
    """The status that is taken away."""


class BecomeEffect(EntityEffect):
    become: Name
    """The kind that it turns into, with the same share of its health."""


class CaptureEffect(EntityEffect):
    capture: Literal[True]
    """It goes over to the user's player."""


class SpawnEffect(Spec):
    spawn: Name
    """The kind that appears at the point, for the user's player. It uses no supply."""
    count: int = Field(default=1, ge=1, le=MAX_SPAWN_COUNT)
    """How many."""


class TeleportEffect(Spec):
    teleport: Literal[True]
    """The user goes to the point."""


class RevealEffect(Spec):
    reveal: Seconds
    """The seconds for which the user's side sees the area; with no radius, as far as the user sees."""


class CreditsEffect(Spec):
    credits: int = Field(ge=-MAX_STAT, le=MAX_STAT)
    """What the user's player gains."""


Effect = (
    DamageEffect
    | HealEffect
    | StatusEffect
    | CureEffect
    | BecomeEffect
    | CaptureEffect
    | SpawnEffect
    | TeleportEffect
    | RevealEffect
    | CreditsEffect
)
Effects = Annotated[list[Annotated[Effect, one_of(Effect)]], Field(max_length=MAX_EFFECTS)]
