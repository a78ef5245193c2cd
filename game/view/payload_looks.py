"""How each weapon and ability looks and sounds. It follows from its `shot` and its effects."""

import math
from typing import NamedTuple

import numpy as np

from game.content.rules import effects
from game.content.rules.abilities import Ability
from game.content.rules.kinds import Kind, Weapon
from game.content.rules.ruleset import Rules
from game.content.rules.values import MAX_RANGE, MAX_WEAPONS
from game.geometry.arrays import Array, Ints, Mask
from game.sim.state.events import Events
from game.sim.state.stats import Stats
from game.sim.state.time import ticks_in
from game.view.emitters import ParticleEffect
from game.view.status_looks import GOLD, HEALING, SHIELD, Rgb, look_of

NOTHING = ParticleEffect.NOTHING
WHITE, FIRE = (255, 255, 255), (255, 170, 80)
MIN_HIT_SIZE = 0.65
BIG_BLAST_RADIUS = 2.5
AURA_PULSE_TICKS = ticks_in(2.5)
"""However often an aura acts, its ring shows about once in so long."""


class ShotStyle(NamedTuple):
    """The particle effects for one kind of shot."""

    muzzle: ParticleEffect
    flight: ParticleEffect
    landing: ParticleEffect
    arc: float = 0
    """The height of its flight, as a share of the distance."""
    colour: Rgb = WHITE


SHOT_STYLES = {
    "bullet": ShotStyle(ParticleEffect.MUZZLE, ParticleEffect.BULLET, ParticleEffect.SPARKS),
    "shell": ShotStyle(ParticleEffect.MUZZLE, ParticleEffect.SHELL, ParticleEffect.BLAST, 0.02),
    "mortar": ShotStyle(ParticleEffect.MUZZLE, ParticleEffect.MORTAR, ParticleEffect.BLAST, 0.33),
    "plasma": ShotStyle(
        ParticleEffect.PLASMA_MUZZLE, ParticleEffect.PLASMA, ParticleEffect.PLASMA_BLAST, 0, (200, 90, 255)
    ),
    "melee": ShotStyle(NOTHING, NOTHING, ParticleEffect.SLASH, 0, (255, 235, 200)),
    "beam": ShotStyle(
        ParticleEffect.PLASMA_MUZZLE, ParticleEffect.BEAM, ParticleEffect.BEAM_HIT, 0, (70, 190, 255)
    ),
    "missile": ShotStyle(ParticleEffect.LAUNCH, ParticleEffect.MISSILE, ParticleEffect.BLAST, 0.06),
    "flak": ShotStyle(ParticleEffect.MUZZLE, ParticleEffect.FLAK, ParticleEffect.FLAK_BURST),
    "acid": ShotStyle(ParticleEffect.SPIT, ParticleEffect.ACID, ParticleEffect.SPLASH, 0.1, (200, 245, 50)),
    "spine": ShotStyle(NOTHING, ParticleEffect.SPINE, ParticleEffect.PRICK, 0.02, (250, 238, 205)),
    "bomb": ShotStyle(NOTHING, ParticleEffect.BOMB, ParticleEffect.BLAST, 0.05, (50, 48, 56)),
}
LOBBED_ARC = 0.33
"""Of a shot with an arc that can't hit what is near."""


class PayloadLook(NamedTuple):
    muzzle: int = NOTHING
    flight: int = NOTHING
    landing: int = NOTHING
    arc: float = 0
    colour: Rgb = WHITE
    size: float = MIN_HIT_SIZE
    """Of the landing's effect."""
    scar: float = 0
    """The radius of the crater or the stain that it leaves."""
    ring: float = 0
    """The radius of the ring that spreads over the ground."""
    pulses: int = 1
    """How many rings follow one another."""
    reload_ticks: int = 1
    shown_one_in: int = 1
    from_sky: bool = False
    """Whether it comes down from above, since its user may be anywhere on the map."""
    hits_ground: bool = True
    hits_air: bool = False


LOOK = np.dtype(
    [(name, (float, 3) if kind == Rgb else kind) for name, kind in PayloadLook.__annotations__.items()]
)


class Gist(NamedTuple):
    """What an ability is seen and heard to do, by its main effect."""

    landing: ParticleEffect
    colour: Rgb
    sound: str
    """Empty where the effect has an event of its own, which is heard."""


def payload_looks(rules: Rules, stats: Stats) -> Array:
    """A `LOOK` for each of `stats.payloads`."""
    looks = []
    for kind, abilities in zip(rules.kinds.values(), stats.abilities, strict=True):
        looks += [_weapon_look(kind, weapon) for weapon in kind.arsenal]
        looks += [_ability_look(rules, kind, rules.abilities[name]) for name in abilities]
    return np.array([tuple(each) for each in looks], LOOK)


def payloads_in(stats: Stats, kinds: Ints, slots: Ints) -> Ints:
    """The rows of `stats.payloads` for shots or events."""
    slots = slots.astype(np.int64)
    own = np.where(slots < MAX_WEAPONS, slots, slots - MAX_WEAPONS + stats.weapons.take(kinds))
    return np.asarray(stats.first_payload.take(kinds) + own)


def are_noticed(landings: Events) -> Mask:
    """The abilities of what nobody has captured yet serve nobody, and are neither shown nor heard."""
    assert landings.slot is not None
    return np.asarray((landings.player > 0) | (landings.slot < MAX_WEAPONS))


def shot_of(user: Kind, shot: str) -> str:
    """The shot that is seen and heard. A creature has no gunpowder: what would explode, splashes."""
    explodes = SHOT_STYLES[shot].landing in (ParticleEffect.BLAST, ParticleEffect.FLAK_BURST)
    return "acid" if user.blood and explodes else shot


def gist_of(rules: Rules, user: Kind, ability: Ability) -> Gist:
    """The first effect that is not a price that the user pays."""
    effect = min(ability.effects, key=lambda each: getattr(each, "on", "") == "user", default=None)
    match effect:
        case effects.DamageEffect() if ability.radius and not (ability.aimed or _kills_user(user, ability)):
            # A blast there would look like the user's own death.
            return Gist(ParticleEffect.SHOCKWAVE, _rgb(user.blood or FIRE), "mortar_hit")
        case effects.DamageEffect() if user.blood:
            return Gist(ParticleEffect.SPLASH, _rgb(user.blood), "acid_hit")
        case effects.DamageEffect():
            return Gist(ParticleEffect.BLAST, FIRE, "bomb_hit" if ability.radius else "hit")
        case effects.StatusEffect() if effect.status in rules.statuses:
            look = look_of(rules.statuses[effect.status])
            return Gist(ParticleEffect.PULSE, look.colour, look.sound)
        case effects.HealEffect():
            return Gist(NOTHING, HEALING, "")
        case effects.CureEffect():
            return Gist(ParticleEffect.PULSE, HEALING, "heal")
        case effects.SpawnEffect():
            blood = rules.kinds.get(effect.spawn, user).blood
            return Gist(
                ParticleEffect.HATCH if blood else ParticleEffect.DUST_RING, _rgb(blood or WHITE), "spawn"
            )
        case effects.RevealEffect():
            return Gist(NOTHING, SHIELD, "scan")
        case effects.CreditsEffect():
            return Gist(ParticleEffect.SPARKLE, GOLD, "deliver")
    return Gist(NOTHING, _rgb(user.blood or SHIELD), "")


def _kills_user(user: Kind, ability: Ability) -> bool:
    costs = [
        each.damage
        for each in ability.effects
        if isinstance(each, effects.DamageEffect) and each.on == "user"
    ]
    return ability.use == "death" or sum(costs) >= user.health


def _weapon_look(user: Kind, weapon: Weapon) -> PayloadLook:
    style = _style_of(user, weapon.shot)
    return PayloadLook(
        *style._replace(
            arc=LOBBED_ARC if style.arc and weapon.min_range else style.arc,
            colour=_rgb(weapon.colour or style.colour),
        ),
        size=max(0.8 * weapon.splash, MIN_HIT_SIZE),
        scar=0.75 * weapon.splash * (weapon.shot != "melee"),
        hits_ground="ground" in weapon.targets,
        hits_air="air" in weapon.targets,
    )


def _ability_look(rules: Rules, user: Kind, ability: Ability) -> PayloadLook:
    gist, aura = gist_of(rules, user, ability), ability.use == "aura"
    harms = gist.landing in (ParticleEffect.BLAST, ParticleEffect.SPLASH)
    style = ShotStyle(
        ParticleEffect.CAST if ability.ordered else NOTHING, NOTHING, gist.landing, 0, gist.colour
    )
    if ability.shot:
        shot = _style_of(user, ability.shot)
        style = shot if harms else shot._replace(landing=gist.landing, colour=gist.colour)
    from_sky = harms and ability.range > MAX_RANGE and not ability.shot_speed
    if from_sky:
        style = ShotStyle(ParticleEffect.CAST, NOTHING, ParticleEffect.BLAST, 0, gist.colour)
    size = max(
        ability.radius if style.landing == ParticleEffect.PULSE else 0.8 * ability.radius, MIN_HIT_SIZE
    )
    if style.landing == ParticleEffect.BLAST and ability.radius >= BIG_BLAST_RADIUS:
        style, size = style._replace(landing=ParticleEffect.EXPLOSION), 0.5 * ability.radius
    if aura and ability.radius and style.landing != ParticleEffect.HATCH:
        style = style._replace(landing=NOTHING)
    reveals, reload_ticks = gist.sound == "scan", max(ticks_in(ability.cooldown), 1)
    return PayloadLook(
        *style._replace(colour=_rgb(ability.colour or style.colour)),
        size=size,
        scar=0.75 * ability.radius * (harms and not aura),
        ring=ability.radius or user.sight * reveals,
        pulses=4 if reveals and not aura else 1,
        reload_ticks=reload_ticks,
        shown_one_in=math.ceil(AURA_PULSE_TICKS / reload_ticks) if aura else 1,
        from_sky=from_sky,
        # What happens around the user happens where the user is.
        hits_ground="ground" in ability.targets if ability.aimed else not user.flies,
        hits_air="air" in ability.targets if ability.aimed else user.flies,
    )


def _style_of(user: Kind, shot: str) -> ShotStyle:
    return SHOT_STYLES[shot_of(user, shot)]._replace(arc=SHOT_STYLES[shot].arc)


def _rgb(colour: list[int] | Rgb) -> Rgb:
    return colour[0], colour[1], colour[2]
