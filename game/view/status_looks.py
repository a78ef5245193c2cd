"""How a status shows on whatever has it. It follows from what the status does."""

from enum import Enum
from typing import NamedTuple

from game.content.rules.statuses import Status
from game.view.emitters import ParticleEffect

Rgb = tuple[int, int, int]
HEALING, SHIELD, GOLD = (90, 255, 130), (90, 190, 255), (255, 215, 90)
BETTER_HIGH = (
    "speed",
    "agility",
    "damage",
    "toughness",
    "range",
    "splash",
    "sight",
    "health",
    "shield",
    "gathering",
    "capacity",
    "work",
)
BETTER_LOW = ("reload", "cooldown")


class StatusLook(NamedTuple):
    effect: ParticleEffect
    colour: Rgb
    tint: float
    """How strongly the model takes the colour."""
    sound: str
    """Of an ability that gives it."""


class StatusType(Enum):
    """Of several statuses, the one whose type is listed first shows."""

    STUN = StatusLook(ParticleEffect.STUNNED, (255, 240, 110), 0.3, "stun")
    INVULNERABLE = StatusLook(ParticleEffect.SHIELDED, GOLD, 0.3, "boost")
    BURN = StatusLook(ParticleEffect.BURNING, (255, 150, 40), 0.25, "weaken")
    SLOW = StatusLook(ParticleEffect.WEAKENED, (130, 210, 255), 0.4, "weaken")
    WEAKEN = StatusLook(ParticleEffect.WEAKENED, (200, 110, 255), 0.3, "weaken")
    PROTECT = StatusLook(ParticleEffect.SHIELDED, SHIELD, 0, "boost")
    CLOAK = StatusLook(ParticleEffect.NOTHING, (170, 220, 255), 0, "cloak")
    BOOST = StatusLook(ParticleEffect.BOOSTED, (255, 170, 70), 0.12, "boost")
    MEND = StatusLook(ParticleEffect.MENDING, HEALING, 0, "heal")


def type_of(status: Status) -> StatusType:
    """One that both helps and harms, such as a siege mode, counts as help."""
    gains = [getattr(status, key) - 1 for key in BETTER_HIGH] + [
        1 - getattr(status, key) for key in BETTER_LOW
    ]
    helps, harms = max(gains) > 0 or status.detects, min(gains) < 0
    signs = {
        StatusType.STUN: status.stunned,
        StatusType.INVULNERABLE: status.invulnerable,
        StatusType.CLOAK: status.cloaked,
        StatusType.BURN: status.health_per_second < 0 and not helps,
        StatusType.PROTECT: status.extra_shield > 0
        or status.shield > 1
        or status.toughness > 1 >= status.speed,
        StatusType.MEND: status.health_per_second > 0 and not helps,
        StatusType.SLOW: status.speed < 1 and not helps,
        StatusType.WEAKEN: harms and not helps,
    }
    return next((each for each, shown in signs.items() if shown), StatusType.BOOST)


def look_of(status: Status) -> StatusLook:
    look: StatusLook = type_of(status).value
    red, green, blue = status.colour or look.colour
    return look._replace(colour=(red, green, blue))
