"""Chooses the symbol and colour of an ability, a status or an upgrade, by what it does."""

import math
from dataclasses import dataclass

from game.content.rules import effects
from game.content.rules.abilities import Ability
from game.content.rules.ruleset import Rules
from game.content.rules.statuses import Modifiers, Status
from game.content.rules.technology import Upgrade
from game.render.canvas import Colour
from game.ui.descriptions import changes
from game.ui.widgets import theme

FIRE: Colour = (255, 140, 70, 255)
VIOLET: Colour = (196, 150, 255, 255)
_LESS_IS_BETTER = ("reload", "cooldown")
_SYMBOLS = {
    "stunned": "spiral",
    "invulnerable": "dome",
    "cloaked": "hidden",
    "detects": "eye",
    "damage": "burst",
    "reload": "rounds",
    "range": "attack",
    "splash": "burst",
    "toughness": "guard",
    "health": "heart",
    "extra_shield": "dome",
    "shield": "dome",
    "health_per_second": "plus",
    "speed": "chase",
    "agility": "patrol",
    "cooldown": "clock",
    "sight": "eye",
    "gathering": "crystal",
    "capacity": "crystal",
    "work": "repair",
}
_HARMFUL_SYMBOLS = {"health_per_second": "drop", "speed": "web", "toughness": "broken", "sight": "hidden"}


@dataclass(frozen=True, slots=True)
class Icon:
    picture: str | int
    """A symbol's name, or a kind's index."""
    colour: Colour = (255, 255, 255, 255)


def status_icon(status: Status) -> Icon:
    symbol, harmful = _telling_change(status)
    red, green, blue = status.colour or (VIOLET if harmful else theme.ACCENT)[:3]
    return Icon(symbol, (red, green, blue, 255))


def upgrade_icon(upgrade: Upgrade, rules: Rules) -> Icon:
    if upgrade.abilities and not changes(upgrade):
        picture = ability_icon(rules.abilities[upgrade.abilities[0]], rules).picture
        return Icon(picture if isinstance(picture, str) else "upgrade", theme.WARNING)
    return Icon(_telling_change(upgrade)[0], theme.WARNING)


def product_icon(name: str, rules: Rules) -> Icon:
    return Icon(rules.index(name)) if name in rules.kinds else upgrade_icon(rules.upgrades[name], rules)


def ability_icon(ability: Ability, rules: Rules) -> Icon:
    """That of its most telling effect, in a ring if it covers an area."""
    if not ability.effects:
        return Icon("ring", theme.MUTED)
    icon = _effect_icon(min(ability.effects, key=_commonness), rules)
    if ability.radius and isinstance(icon.picture, str):
        return Icon(f"{icon.picture} in area", icon.colour)
    return icon


def ability_colour(ability: Ability, rules: Rules) -> Colour:
    """For its marks on the ground."""
    icon = ability_icon(ability, rules)
    return theme.ACCENT if isinstance(icon.picture, int) else icon.colour


def _commonness(effect: effects.Effect) -> int:
    if isinstance(
        effect, effects.BecomeEffect | effects.CaptureEffect | effects.SpawnEffect | effects.TeleportEffect
    ):
        return 0
    return 2 if isinstance(effect, effects.EntityEffect) and effect.on == "user" else 1


def _effect_icon(effect: effects.Effect, rules: Rules) -> Icon:
    match effect:
        case effects.DamageEffect():
            return Icon("burst", FIRE)
        case effects.HealEffect():
            return Icon("plus", theme.GOOD)
        case effects.StatusEffect(status=name):
            return status_icon(rules.statuses[name])
        case effects.CureEffect(cure=name):
            icon = status_icon(rules.statuses[name])
            return Icon(f"{icon.picture} in ended", icon.colour)
        case effects.BecomeEffect(become=name) | effects.SpawnEffect(spawn=name):
            return Icon(rules.index(name))
        case effects.CaptureEffect():
            return Icon("rally", theme.WARNING)
        case effects.TeleportEffect():
            return Icon("leap", VIOLET)
        case effects.RevealEffect():
            return Icon("eye", theme.ACCENT)
        case effects.CreditsEffect():
            return Icon("crystal", theme.ACCENT)


def _telling_change(modifiers: Modifiers) -> tuple[str, bool]:
    """The symbol of its largest gain or else of its largest loss, and whether it has only losses."""
    losses = []
    for name, value in sorted(changes(modifiers).items(), key=lambda it: -_size(*it)):
        less = value < Modifiers.model_fields[name].default
        if name != "stunned" and less == (name in _LESS_IS_BETTER):
            return _SYMBOLS[name], False
        losses.append(_HARMFUL_SYMBOLS.get(name, _SYMBOLS[name]))
    return (losses[0], True) if losses else ("upgrade", False)


def _size(name: str, value: float) -> float:
    """A flag outweighs any multiplier, and an amount counts as much as a doubling."""
    if isinstance(value, bool) or value == 0:
        return math.inf
    return abs(math.log2(value)) if Modifiers.model_fields[name].default else 1
