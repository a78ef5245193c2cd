"""What an ability's effects are worth in credits, so that any ability can be weighed against its price."""

from dataclasses import dataclass, field

import numpy as np

from game.content.rules import effects
from game.content.rules.abilities import Ability
from game.content.rules.ruleset import Rules
from game.content.rules.statuses import Status
from game.geometry.arrays import Floats, Ints, Mask
from game.sim.observation import Sightings
from game.sim.state.stats import stats_for

FIGHT_SECONDS = 10.0
"""About how long a unit lasts under fire. A status that lasts as long counts in full."""
WOUNDED = 0.6
CLOAK = 0.5
CURE = 0.2


@dataclass
class Changes:
    """The sum of the effects on one entity. The three shares are of its worth, and negative for a loss."""

    health: float = 0
    offence: float = 0
    defence: float = 0
    pace: float = 0
    given: list[int] = field(default_factory=list)
    """Statuses, which do nothing more for one that has them."""
    cured: list[int] = field(default_factory=list)
    """Harmful statuses."""
    becomes: float | None = None
    """The price of the kind that it turns into."""
    captured: bool = False

    def gains(self, seen: Sightings, rows: Ints, prices: Floats, fighting: Mask | bool) -> Floats:
        """What the owner of each of some entities would gain."""
        full = seen.max_health[rows].astype(float)
        left = seen.health[rows] / full
        shares = np.clip(self.health / full, -left, 1 - left)
        if self.given:
            # Protection is kept for those who are being shot at.
            lasting = self.offence + self.defence * np.where((left < WOUNDED) | (self.defence < 0), 1, 0.3)
            lasting = (lasting + min(self.pace, 0)) * fighting
            shares = (shares + lasting) * (seen.statuses[rows] != self.given[0]).all(axis=1)
        if self.cured:
            shares = shares + CURE * np.isin(seen.statuses[rows], self.cured).any(axis=1)
        if self.becomes is not None:
            shares = shares + left * (self.becomes / prices - 1)
        return np.asarray(shares * prices)


@dataclass
class Appraisal:
    ability: Ability
    reaches: Mask
    """The kinds that it can affect."""
    target: Changes = field(default_factory=Changes)
    user: Changes = field(default_factory=Changes)
    credits: float = 0
    summons: float = 0
    """The worth of the mobile things that it spawns."""
    plants: int | None = None
    """The kind that it spawns, if that stays where it is put."""
    teleports: bool = False
    reveals: bool = False
    needs_stillness: bool = False
    """Whether it gives a status that ends on moving."""

    @property
    def heals(self) -> bool:
        return max(self.target.health, self.user.health) > 0

    @property
    def useful_in_a_fight(self) -> bool:
        changes = self.target
        return bool(changes.health or changes.given or changes.cured or changes.captured or self.summons)


def appraise(rules: Rules, ability: Ability, prices: Floats) -> Appraisal:
    stats, statuses = stats_for(rules), list(rules.statuses)
    found = Appraisal(ability, stats.multiples_of(ability) > 0)
    for effect in ability.effects:
        on_user = ability.affected == "self" or getattr(effect, "on", None) == "user"
        changes = found.user if on_user else found.target
        match effect:
            case effects.DamageEffect():
                changes.health -= effect.damage
            case effects.HealEffect():
                changes.health += effect.heal
            case effects.StatusEffect():
                _add_status(changes, rules.statuses[effect.status])
                changes.given.append(statuses.index(effect.status))
                found.needs_stillness |= on_user and "moving" in rules.statuses[effect.status].until
            case effects.CureEffect():
                _add_status(cured := Changes(), rules.statuses[effect.cure])
                if min(cured.health, cured.offence + cured.defence + cured.pace) < 0:
                    changes.cured.append(statuses.index(effect.cure))
            case effects.BecomeEffect():
                changes.becomes = float(prices[rules.index(effect.become)])
            case effects.CaptureEffect():
                changes.captured = True
            case effects.SpawnEffect() if stats.drives[rules.index(effect.spawn)]:
                found.summons += effect.count * float(prices[rules.index(effect.spawn)])
            case effects.SpawnEffect():
                found.plants = rules.index(effect.spawn)
            case effects.TeleportEffect():
                found.teleports = True
            case effects.RevealEffect():
                found.reveals = True
            case effects.CreditsEffect():
                found.credits += effect.credits
    return found


def _add_status(changes: Changes, status: Status) -> None:
    seconds = min(status.seconds or FIGHT_SECONDS, FIGHT_SECONDS)
    share, fire = seconds / FIGHT_SECONDS, status.damage * status.range / status.reload
    changes.health += status.health_per_second * seconds + status.extra_shield
    changes.offence += share * (min(fire, 2) * (not status.stunned) - 1)
    armour = 2 if status.invulnerable else min(status.toughness * status.health, 2)
    changes.defence += share * (armour - 1 + CLOAK * status.cloaked)
    changes.pace += share * (min(status.speed, 2) * (not status.stunned) - 1) / 3
