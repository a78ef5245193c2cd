"""Puts the rules' tables into plain words, from their data alone, for the tooltips and the field guide."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from game.content.rules import effects
from game.content.rules.abilities import Ability
from game.content.rules.kinds import Kind, Weapon
from game.content.rules.ruleset import Rules
from game.content.rules.statuses import Modifiers, Status
from game.content.rules.technology import Upgrade
from game.content.rules.values import INSTANT_SHOTS

MAX_LISTED = 8
ANYWHERE_METRES = 256
_ENDINGS = {"moving": "moves", "firing": "fires", "hurt": "is hurt"}


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{round(value, 1 if abs(value) >= 1 else 2):g}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Such as "a, b and c", without repeats."""
    items = list(dict.fromkeys(words))
    if len(items) > MAX_LISTED:
        items[MAX_LISTED - 1 :] = [f"{len(items) - MAX_LISTED + 1} more"]
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if items[1:] else "".join(items)


def titles(names: Iterable[str], rules: Rules, joint: str = "and") -> str:
    """Of kinds or upgrades."""
    return listed((rules.product(name).title for name in names), joint)


def with_article(title: str) -> str:
    return f"{'an' if title[:1].casefold() in 'aeiou' else 'a'} {title}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}." if text else ""


def _change(stat: str, nothing: str = "", inverse: bool = False) -> Callable[[float], str]:
    def words(factor: float) -> str:
        if factor == 0:
            return nothing
        percent = 100 * (1 / factor if inverse else factor) - 100
        return f"{stat} {'+' if percent > 0 else '-'}{abs(percent):,.0f}%"

    return words


def _health_rate(rate: float) -> str:
    return f"{'regains' if rate > 0 else 'loses'} {number(abs(rate))} health a second"


MODIFIER_WORDS: dict[str, Callable[[float], str]] = {
    "stunned": lambda _: "can do nothing",
    "invulnerable": lambda _: "can't be harmed",
    "cloaked": lambda _: "cloaked",
    "detects": lambda _: "sees what is cloaked",
    "damage": _change("damage", "does no damage"),
    "reload": _change("rate of fire", inverse=True),
    "range": _change("range"),
    "splash": _change("blast radius"),
    "toughness": _change("damage taken", inverse=True),
    "health": _change("health"),
    "extra_shield": lambda amount: f"shield +{number(amount)}",
    "shield": _change("shield", "no shield"),
    "health_per_second": _health_rate,
    "speed": _change("speed", "can't move"),
    "agility": _change("agility"),
    "cooldown": _change("cooldowns"),
    "sight": _change("sight", "blind"),
    "gathering": _change("mining", "can't mine"),
    "capacity": _change("load"),
    "work": _change("rate of work"),
}
"""For each field of `Modifiers`."""


def changes(modifiers: Modifiers) -> dict[str, float]:
    """The fields that it sets."""
    values = {name: getattr(modifiers, name) for name in MODIFIER_WORDS}
    return {name: value for name, value in values.items() if value != Modifiers.model_fields[name].default}


def modifier_words(modifiers: Modifiers) -> str:
    return ", ".join(MODIFIER_WORDS[name](value) for name, value in changes(modifiers).items())


def duration_words(status: Status) -> str:
    lasts = [f"for {number(status.seconds)} s"] if status.seconds else []
    ends = [f"until it {listed((_ENDINGS[each] for each in status.until), 'or')}"] if status.until else []
    return " or ".join(lasts + ends)


def status_words(status: Status) -> str:
    does = modifier_words(status)
    return " ".join(filter(None, [status.title, duration_words(status), does and f"({does})"]))


def effect_words(effect: effects.Effect, rules: Rules) -> str:
    match effect:
        case effects.DamageEffect(damage=damage):
            return f"{number(damage)} damage"
        case effects.HealEffect(heal=heal):
            return f"heals {number(heal)}"
        case effects.StatusEffect(status=name):
            return status_words(rules.statuses[name])
        case effects.CureEffect(cure=name):
            return f"no longer {rules.statuses[name].title}"
        case effects.BecomeEffect(become=name):
            return f"turns into {with_article(rules.kinds[name].title)}"
        case effects.CaptureEffect():
            return "becomes yours"
        case effects.SpawnEffect(spawn=name, count=count):
            title = rules.kinds[name].title
            return f"makes {with_article(title)}" if count == 1 else f"makes {count} \u00d7 {title}"
        case effects.TeleportEffect():
            return "goes there at once"
        case effects.RevealEffect(reveal=seconds):
            return f"shows the area for {number(seconds)} s"
        case effects.CreditsEffect(credits=credits):
            return f"{'earns' if credits >= 0 else 'costs'} {abs(credits):,} credits"


def _outcomes(
    all_effects: Sequence[effects.Effect], whom: str, rules: Rules, health: float = math.inf
) -> Iterator[str]:
    """A sentence for each run of effects that happen to the same ones. `health` is the user's."""
    runs: list[tuple[str, list[str]]] = []
    for effect in all_effects:
        subject = ""
        if isinstance(effect, effects.EntityEffect):
            subject = "itself" if effect.on == "user" else whom
        if not runs or runs[-1][0] != subject:
            runs.append((subject, []))
        fatal = subject == "itself" and isinstance(effect, effects.DamageEffect) and effect.damage >= health
        runs[-1][1].append("dies" if fatal else effect_words(effect, rules))
    for subject, words in runs:
        evident = not subject or subject == whom == "itself"
        yield sentence("; ".join(words) if evident else f"{subject}: {'; '.join(words)}")


def _affected_words(ability: Ability, rules: Rules) -> str:
    if ability.affected == "self":
        return "itself"
    side = {"enemies": "enemy", "friends": "friendly", "all": ""}[ability.affected]
    layer = "ground" if "air" not in ability.targets else "" if "ground" in ability.targets else "flying"
    layer = "" if ability.category == "building" else layer
    noun = ability.category or "target"
    only = f" ({titles(ability.applies_to, rules, 'or')})" if ability.applies_to else ""
    words = " ".join(filter(None, (side, layer, noun)))
    if ability.radius:
        return f"{words}s{only} within {number(ability.radius)} m"
    return with_article(words) + only


def ability_words(ability: Ability, rules: Rules) -> str:
    """What it does, and to whom."""
    when = {"aura": f"Every {number(ability.cooldown)} s. ", "death": "When it dies. "}.get(ability.use, "")
    return when + " ".join(_outcomes(ability.effects, _affected_words(ability, rules), rules))


def ability_facts(ability: Ability) -> str:
    """What it takes to use."""
    reach = "Any range" if ability.range >= ANYWHERE_METRES else f"Range {number(ability.range)}"
    facts = {
        f"{ability.cost:,} credits": ability.cost,
        reach: ability.aimed and ability.range,
        f"Takes {number(ability.windup)} s": ability.windup,
        f"Cooldown {number(ability.cooldown)} s": ability.ordered and ability.cooldown > 1,
        f"First after {number(ability.delay)} s": ability.delay,
    }
    return " · ".join(text for text, applies in facts.items() if applies)


def targets_words(weapons: Iterable[Weapon]) -> str:
    targets = {target for weapon in weapons for target in weapon.targets}
    return listed(each for each in ("ground", "air") if each in targets)


def weapon_facts(weapon: Weapon) -> str:
    nearest = f"{number(weapon.min_range)} to " if weapon.min_range else ""
    damage = f"{number(weapon.damage)} damage every" if weapon.damage else "Every"
    facts = [f"{damage} {number(weapon.reload)} s"]
    facts += [] if weapon.shot == "melee" else [f"Range {nearest}{number(weapon.range)}"]
    facts += [f"Blast {number(weapon.splash)} m"] if weapon.splash else []
    return " · ".join(facts)


def weapon_words(weapon: Weapon, kind: Kind, rules: Rules) -> str:
    """All that `weapon_facts` leaves out."""
    versus = sorted(weapon.versus.items(), key=lambda each: -each[1])
    armours = [_change(name, f"{name} none")(factor) for name, factor in versus if factor != 1]
    parts = [
        f"Against armour: {', '.join(armours[:MAX_LISTED])}." if armours else "",
        *_outcomes(weapon.effects, "what it hits", rules, kind.health),
        "" if weapon.homing or weapon.shot in INSTANT_SHOTS else "Can miss what moves.",
        "" if weapon.fires_moving or weapon.shot == "melee" else "Stops to fire.",
    ]
    return " ".join(filter(None, parts))


def upgrade_words(upgrade: Upgrade, rules: Rules) -> str:
    gains = [modifier_words(upgrade), *(f"gains {rules.abilities[name].title}" for name in upgrade.abilities)]
    whom = titles(upgrade.applies_to, rules) or "every unit"
    return sentence(f"{whom}: {', '.join(filter(None, gains))}") if any(gains) else ""


def rivals_of(name: str, rules: Rules) -> list[str]:
    """The upgrades that can't be had along with this one, whichever of the two says so."""
    excluded = rules.upgrades[name].excludes
    return [other for other, each in rules.upgrades.items() if other in excluded or name in each.excludes]


def price_words(product: Kind | Upgrade) -> str:
    batch = product.batch if isinstance(product, Kind) and product.mobile else 1
    supply = [f"{product.supply * batch} supply"] if isinstance(product, Kind) and product.supply else []
    price = f"{product.cost:,} credits" + (f" for {batch}" if batch > 1 else "")
    return " · ".join([price, *supply, f"{number(product.build_seconds)} s"])


def traits(kind: Kind) -> list[str]:
    """What sets it apart, other than its weapons and abilities."""
    lifetime = kind.health / -kind.regeneration if kind.regeneration < 0 else 0
    found = {
        "flies": kind.flies,
        "crosses water": kind.mobile and kind.moves == "hover",
        "cloaked": kind.cloaked,
        "sees what is cloaked": kind.detects,
        _health_rate(kind.regeneration): kind.regeneration > 0,
        f"lives for {number(lifetime)} s": lifetime,
        f"has {kind.seats} seats for passengers": kind.seats,
        f"takes {kind.seats_taken} seats": kind.mobile and not kind.flies and kind.seats_taken > 1,
        f"mines {number(kind.capacity)} credits a trip": kind.gathers,
        f"repairs {number(kind.repair_rate)} health a second": kind.repair_rate,
        f"gives {kind.supply_given} supply": kind.supply_given,
        "miners unload here": kind.drop_off,
        "grows by itself once begun": kind.grows and not kind.mobile,
        "must stand near your other buildings": kind.built_near and not kind.mobile,
        f"lets you build within {number(kind.build_radius)} m": kind.build_radius,
        "lose all of these, and you have lost": kind.vital,
        f"holds {number(kind.amount)} credits": kind.amount,
    }
    return [text for text, applies in found.items() if applies]
