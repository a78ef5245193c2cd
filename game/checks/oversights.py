"""Rules that load, but are probably not what their designer meant."""

from collections.abc import Iterator

from game.checks.layout import LevelLayout
from game.checks.prerequisites import TreeCheck
from game.content.files.documents import Spec
from game.content.files.partial_parse import Fault
from game.content.levels.trigger_actions import Become, SpawnGroup
from game.content.problems import Problem, nearest, quoted
from game.content.rules.effects import CreditsEffect
from game.content.rules.references import references
from game.content.rules.ruleset import SECTIONS, Rules
from game.content.rules.statuses import Modifiers

DOUBTFUL_MULTIPLIER = 10


def check_oversights(layout: LevelLayout) -> Iterator[Problem]:
    rules = layout.rules
    in_rules = (*_keys_left_out(rules), *_misspelt_armour(rules), *_amounts_for_multipliers(rules))
    for path, cause, fix in (*in_rules, *_never_made(layout), *_poor_starts(layout)):
        document, place = rules.origin(path)
        yield document.problem(place, cause, fix, severity="warning")


def _keys_left_out(rules: Rules) -> Iterator[Fault]:
    """Defaults that suit a prop, and spoil what a player makes. Writing the default out says it is meant."""
    for name, kind in rules.kinds.items():
        given, path = kind.model_fields_set, ("kinds", name)
        if "footprint" in given and "category" not in given:
            yield (
                (*path, "footprint"),
                "a unit has no footprint.",
                'Add category = "building", or use `radius`.',
            )
        elif kind.built_at:
            for key, matters, outcome in (
                ("speed", kind.mobile, "it can't move"),
                ("sight", kind.mobile or kind.arsenal, "it sees nothing"),
                ("cost", True, "it is free"),
            ):
                if matters and key not in given:
                    fix = f"Add one, or {key} = 0 if that is meant."
                    yield path, f"it has no `{key}`, so {outcome}.", fix


def _misspelt_armour(rules: Rules) -> Iterator[Fault]:
    """Any word makes a new class of armour, so only one that is near a class in use is doubted."""
    named = sorted({it for kind in rules.kinds.values() for weapon in kind.arsenal for it in weapon.versus})
    for name, kind in rules.kinds.items():
        if kind.armour not in named and (meant := nearest(kind.armour, named)):
            cause = f"no weapon's `versus` names {quoted(kind.armour)}."
            yield ("kinds", name, "armour"), cause, f"Did you mean {quoted(meant)}?"


def _amounts_for_multipliers(rules: Rules) -> Iterator[Fault]:
    for name, upgrade in rules.upgrades.items():
        for key, field in Modifiers.model_fields.items():
            if field.default == 1 and (factor := getattr(upgrade, key)) >= DOUBTFUL_MULTIPLIER:
                cause = f"this is a multiplier, so it gives {factor:g} times as much."
                yield ("upgrades", name, key), cause, f"For {factor:g}% more, write {1 + factor / 100:g}."


def _never_made(layout: LevelLayout) -> Iterator[Fault]:
    rules, actions = layout.rules, layout.level.actions
    unbuilt = [name for name, kind in rules.kinds.items() if kind.faction and kind.cost and not kind.built_at]
    tables: Iterator[Spec] = (it for section in SECTIONS for it in getattr(rules, section).values())
    provided = {each.name for each in layout.entities}
    provided |= {each.spawn for each in actions if isinstance(each, SpawnGroup)}
    provided |= {each.become for each in actions if isinstance(each, Become)}
    provided |= {
        name
        for table in (tables if unbuilt else ())
        for path, _, name in references(table, ())
        if not {"based_on", "starts_with", "spawn", "become"}.isdisjoint(path)
    }
    for name in unbuilt:
        if name not in provided:
            fix = "Give it a `built_at`. If only levels place it, leave out its `faction`."
            yield ("kinds", name, "cost"), f"{quoted(name)} has a price, but nothing makes it.", fix


def _poor_starts(layout: LevelLayout) -> Iterator[Fault]:
    """In a skirmish, a seat with a start place may take any faction."""
    level, rules = layout.level, layout.rules
    if level.victory != "hq" or not any(seat.start for seat in level.players):
        return
    taken = {seat.faction or rules.default_faction for seat in level.players if seat.start}
    for name, faction in rules.factions.items():
        # `check_victory` reports those that the level's own seats have.
        if name not in taken and not any(rules.kinds[each].vital for each in faction.starts_with):
            cause = "none of these is vital, so the faction would lose a skirmish at once."
            yield ("factions", name, "starts_with"), cause, "Add its base, or give that vital = true."
        elif _runs_out_of_credits(rules, name):
            cause = "nothing that these lead to can mine, so the faction would run out of credits."
            fix = "Add a unit with `capacity` and `gather_rate`, or a building that trains one."
            yield ("factions", name, "starts_with"), cause, fix


def _runs_out_of_credits(rules: Rules, faction: str) -> bool:
    """Whether it has something to buy, and no way to earn."""
    starts_with = rules.factions[faction].starts_with
    had = TreeCheck(rules, set(starts_with), faction).had
    kinds = [rules.kinds[name] for name in had if name in rules.kinds]
    abilities = [rules.abilities[name] for kind in kinds for name in kind.abilities]
    weapons = [weapon for kind in kinds for weapon in kind.arsenal]
    effects = [effect for each in abilities for effect in each.effects]
    effects += [effect for each in weapons for effect in each.effects]
    earns = any(kind.gathers for kind in kinds) or any(isinstance(each, CreditsEffect) for each in effects)
    return not earns and any(kind.cost and kind.built_at in had for kind in kinds)
