"""Abilities that can affect nothing."""

from collections.abc import Iterator

from game.checks.layout import LevelLayout
from game.content.problems import Problem
from game.content.rules.abilities import Ability
from game.content.rules.effects import CaptureEffect, EntityEffect, TeleportEffect


def check_abilities(layout: LevelLayout) -> Iterator[Problem]:
    rules, stats = layout.rules, layout.stats
    for name, ability in rules.abilities.items():
        fault = _fault(ability)
        reached = stats.multiples_of(ability) > 0
        if ability.affected == "self" and (users := stats.ability_slots(name) >= 0).any():
            reached &= users
        if not fault and (ability.touches_entities or ability.use == "unit") and not reached.any():
            key = "applies_to" if ability.applies_to else "category" if ability.category else "targets"
            fault = key, "no kind is left to affect.", "Widen `targets`, `category` or `applies_to`."
        if not fault and (users := stats.ability_slots(name) >= 0).any():
            fault = _fault_of_users(ability, any(stats.mobile[users]), any(stats.building[users]))
        if fault:
            document, path = rules.origin(("abilities", name, fault[0]))
            yield document.problem(path, f"it can affect nothing: {fault[1]}", fault[2])


def _fault_of_users(ability: Ability, units: bool, buildings: bool) -> tuple[str, str, str] | None:
    if not units and any(isinstance(it, TeleportEffect) for it in ability.effects):
        return "effects", "only a unit can teleport, and none has this.", "Give it to a unit."
    if not (units or buildings) and ability.use != "aura":
        return (
            "use",
            "only resources and props have it, which nobody orders or destroys.",
            "Give it to a building.",
        )
    return None


def _fault(ability: Ability) -> tuple[str, str, str] | None:
    """A key, a cause and a fix."""
    effects, affected = ability.effects, ability.affected
    if not effects:
        return "effects", "it has no effects.", "Add one, such as { damage = 10 }."
    if ability.use == "unit" and affected == "self":
        return (
            "affects",
            "it is used on another, but affects only its user.",
            'Change `affects`, or make `use` "self".',
        )
    if ability.touches_entities and not ability.radius and affected != "self":
        if ability.use == "point":
            return (
                "radius",
                "with no radius, there is nobody at a point.",
                'Give it a `radius`, or make `use` "unit".',
            )
        if ability.use == "death" or (ability.use != "unit" and affected == "enemies"):
            return "radius", f"with no radius, it reaches none of its {affected}.", "Give it a `radius`."
    own = [it for it in effects if isinstance(it, EntityEffect) and (it.on == "user" or affected == "self")]
    if ability.use == "death" and (own or any(isinstance(it, TeleportEffect) for it in effects)):
        return "effects", "its user is gone by then.", "Give it a `radius`, or spawn something."
    if affected in ("friends", "self") and any(isinstance(it, CaptureEffect) for it in effects):
        return "affects", "a friend can't be captured.", 'Make `affects` "enemies".'
    if any(isinstance(it, CaptureEffect) for it in own):
        return "effects", "its user can't capture itself.", 'Take out on = "user".'
    if not ability.aimed and any(isinstance(it, TeleportEffect) for it in effects):
        return "use", "there is no point to teleport to.", 'Make `use` "point".'
    return None
