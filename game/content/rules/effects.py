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
    """With "user", it happens to whoever fired or used it."""


class DamageEffect(EntityEffect):
    damage: float = Field(gt=0, le=MAX_STAT)
    """It loses exactly so much health, but for shields and toughness."""


class HealEffect(EntityEffect):
    heal: float = Field(gt=0, le=MAX_STAT)
    """It gets so much health back, unless it is an unfinished building."""


class StatusEffect(EntityEffect):
    status: Name
    """It is given that status."""


class CureEffect(EntityEffect):
    cure: Name
    """It loses that status."""


class BecomeEffect(EntityEffect):
    become: Name
    """It turns into that kind, if that has room there. It keeps its id, its statuses, its share of health,
    and the orders that the new kind can carry out."""


class CaptureEffect(EntityEffect):
    capture: Literal[True]
    """It goes over to the user's player. Its queue is refunded, and its passengers get out."""


class SpawnEffect(Spec):
    spawn: Name
    """The kind that appears at the point, for the user's player. It uses no supply."""
    count: int = Field(default=1, ge=1, le=MAX_SPAWN_COUNT)
    """How many."""


class TeleportEffect(Spec):
    teleport: Literal[True]
    """The user goes to the point, or as near as it can stand."""


class RevealEffect(Spec):
    reveal: Seconds
    """The seconds for which the user's side sees the radius or, with none, as far around the point as the
    user sees."""


class CreditsEffect(Spec):
    credits: int = Field(ge=-MAX_STAT, le=MAX_STAT)
    """What the user's player gains. A negative number takes what there is."""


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
