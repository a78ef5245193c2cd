"""Lays the rules files over each other, and validates the tables that result."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from game.content.files.documents import fold_name
from game.content.files.partial_parse import Fault, parse_partially
from game.content.files.toml_positions import KeyPath
from game.content.problems import Problem, nearest, quoted
from game.content.rules.inheritance import TableDefinition, inherit
from game.content.rules.kinds import Kind
from game.content.rules.references import references
from game.content.rules.renaming import renamed
from game.content.rules.ruleset import SECTIONS, AssetRulesFile, Rules, RulesLayer
from game.content.rules.values import MAX_ABILITIES, Titled, title_of

MAX_NAMED_IN_CYCLE = 6

_TABLE_PLACEHOLDERS: dict[str, dict[str, Any]] = {
    "kinds": {"model": ""},
    "upgrades": {"built_at": ""},
    "statuses": {},
    "abilities": {"use": "self", "effects": []},
    "factions": {"starts_with": {"": 1}},
}
"""One for each key that a table requires, so that the rest of it can be checked."""


@lru_cache(maxsize=4)
def merge_layers(layers: tuple[RulesLayer, ...]) -> tuple[Rules, list[Problem]]:
    """The rules, but for their `model_sources`, and the problems."""
    layers = _with_clashes_renamed(layers)
    definitions, faults = {}, list[Fault]()
    specs: dict[str, Any] = {section: {} for section in SECTIONS}
    for section in SECTIONS:
        own = _own_definitions(layers, section)
        definitions[section], cycles = inherit(own) if section == "kinds" else (own, [])
        faults += [fault for cycle in cycles for fault in _cycle_faults(cycle)]
        for name, definition in own.items():
            title = definition.fields.get("title", "")
            fields = definitions[section][name].fields | {"title": title_of(name) if title == "" else title}
            specs[section][name], found = _validated(section, name, fields, own)
            faults += found
    rules, problems = Rules(model_sources={}, layers=layers, definitions=definitions, **specs), []
    for path, cause, fix in faults:
        document, given = rules.origin(path)
        problems.append(document.problem(given, cause, fix))
    return rules, [*problems, *_broken_references(rules, {path[:2] for path, _, _ in faults})]


def in_force(layers: Sequence[RulesLayer], section: str) -> list[dict[str, Any]]:
    """Each layer's tables, less the replaceable ones for which another layer has a whole one of its own."""
    taken = {
        name
        for layer in layers
        for name, table in layer.rules.sections()[section].items()
        if not layer.replaceable and is_whole(section, table, layer.in_level)
    }
    return [
        {
            name: table
            for name, table in layer.rules.sections()[section].items()
            if not (layer.replaceable and name in taken)
        }
        for layer in layers
    ]


def is_whole(section: str, table: Mapping[str, Any], in_level: bool = True) -> bool:
    """Whether a table defines something by itself, rather than changes what there is."""
    if section == "kinds":
        return "model" in table or "based_on" in table
    return not in_level if section == "statuses" else table.keys() >= _TABLE_PLACEHOLDERS[section].keys()


def _with_clashes_renamed(layers: tuple[RulesLayer, ...]) -> tuple[RulesLayer, ...]:
    """Rename what is replaceable where another file means something else by its name, so that both work.

    A kind that names its faction, or an upgrade in an upgrade's place, is meant to be used in its stead.
    """
    fixed, theirs = ([it.rules for it in layers if it.replaceable == wanted] for wanted in (False, True))
    kinds = {name: table for it in fixed for name, table in it.kinds.items() if is_whole("kinds", table)}
    upgrades = {name for it in fixed for name in it.upgrades}
    others = upgrades | {name for name, table in kinds.items() if "faction" not in table}
    clashes = {
        name for it in theirs for name in (it.kinds.keys() & others) | (it.upgrades.keys() & kinds.keys())
    }
    taken = {name for it in layers for name in (*it.rules.kinds, *it.rules.upgrades)}
    names = {}
    for name in sorted(clashes):
        names[name] = name
        while names[name] in taken:
            names[name] = f"stock_{names[name]}"
        taken.add(names[name])
    return tuple(
        replace(
            it, rules=AssetRulesFile.model_validate(renamed(it.rules.model_dump(exclude_unset=True), names))
        )
        if names and it.replaceable
        else it
        for it in layers
    )


def _own_definitions(layers: Sequence[RulesLayer], section: str) -> dict[str, TableDefinition]:
    """A later table changes the fields that it gives. But for a kind's, a whole one starts afresh."""
    own: dict[str, TableDefinition] = {}
    for number, tables in enumerate(in_force(layers, section)):
        for name, table in tables.items():
            afresh = section != "kinds" and is_whole(section, table, layers[number].in_level)
            earlier = own[name] if name in own and not afresh else TableDefinition()
            own[name] = earlier.changed_by(TableDefinition.written(table, (number, name)))
    return own


def _validated(
    section: str, name: str, fields: dict[str, Any], known: Collection[str]
) -> tuple[Titled, list[Fault]]:
    """The valid parts of a table, and the faults of the rest. `known` are the names in its section."""
    model, placeholders = SECTIONS[section], _TABLE_PLACEHOLDERS[section]
    result, faults = parse_partially(model, fields, placeholders), list[Fault]()
    for path, cause, fix in result.faults:
        if len(path) == 1 and path[0] in placeholders and path[0] not in fields:
            if section == "kinds" and "based_on" in fields:
                continue  # The fault is in a base, and is reported there.
            near = nearest(name, set(known) - {name})
            fix = "Add `model` or `based_on`." if section == "kinds" else fix
            fix += f" Or did you mean {quoted(near)}?" if near else ""
        faults.append(((section, name, *path), cause, fix))
    return result.spec or model.model_validate(placeholders), faults


def _cycle_faults(cycle: list[str]) -> Iterator[Fault]:
    fix = "Take out one `based_on`." if cycle[1:] else "To change a kind, leave `based_on` out."
    for place, name in enumerate(cycle):
        steps = [cycle[(place + step) % len(cycle)] for step in range(min(len(cycle), MAX_NAMED_IN_CYCLE))]
        way = " -> ".join([*steps, *(["..."] if len(cycle) > len(steps) else []), name])
        yield ("kinds", name, "based_on"), f"it ends up based on itself: {way}.", fix


def _broken_references(rules: Rules, faulty: Collection[KeyPath]) -> Iterator[Problem]:
    """`faulty` are the tables that may hold placeholders, whose names are empty."""
    given_armours = [each.get("armour") for layer in rules.layers for each in layer.rules.kinds.values()]
    known: dict[str, Collection[str]] = {
        "kind": rules.kinds,
        "upgrade": rules.upgrades,
        "kind or upgrade": [*rules.kinds, *rules.upgrades],
        "status": rules.statuses,
        "ability": rules.abilities,
        "faction": rules.factions,
        "armour": {fold_name(each) for each in given_armours if isinstance(each, str)}
        | {Kind(model="").armour},
    }
    # A table that was left out for a fault of its own is no reason to fault those that name it.
    dropped = {
        fold_name(str(path[1]))
        for it in rules.layers
        for path in it.document.dropped
        if path[1:] and path[0] in SECTIONS
    }
    for section in SECTIONS:
        for table, spec in getattr(rules, section).items():
            for path, sort, name in references(spec, (section, table)):
                if not name and path[:2] in faulty:
                    continue
                if name not in known[sort] and name not in dropped:
                    document, given = rules.origin(path)
                    noun = "nothing" if sort.startswith("kind") else f"no {sort}"
                    yield document.unknown(given, name, known[sort], noun)
    for name in rules.upgrades.keys() & rules.kinds.keys():
        document, path = rules.origin(("upgrades", name))
        yield document.problem(path, "a kind has this name too.", "Rename the upgrade.")
    for name, slots in rules.ability_slots.items():
        if len(slots) > MAX_ABILITIES:
            document, path = rules.origin(("kinds", name, "abilities"))
            cause = f"with those that upgrades grant, it has {len(slots)}. The limit is {MAX_ABILITIES}."
            yield document.problem(path, cause, "Take some out, or narrow an upgrade's `applies_to`.")
