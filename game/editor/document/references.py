"""Renames and moves that follow through to all that names the thing, or lies at the place."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from game.content.files.documents import fold_name
from game.content.files.toml_positions import KeyPath
from game.content.levels.mentions import Mention, Mentioned, mentions
from game.content.levels.references import is_variable_name
from game.content.levels.symmetry import DECIMALS
from game.content.levels.triggers import Trigger
from game.content.problems import UserError, quoted
from game.content.rules.references import references
from game.content.rules.ruleset import SECTIONS, Rules
from game.editor.document.draft import Draft
from game.editor.document.field_types import loosely, table_type
from game.editor.document.trees import Table, spelling, value_at, with_key, with_value
from game.geometry.arrays import Floats, Ints

RULE_SORTS = {section: model.__name__.lower() for section, model in SECTIONS.items()}
_MAX_REMEMBERED = 4096
_remembered: dict[int, tuple[Table, list[Mention]]] = {}


def mentions_in(trigger: Table) -> list[Mention]:
    """Also of one that is half written."""
    if id(trigger) not in _remembered:
        if len(_remembered) > _MAX_REMEMBERED:
            _remembered.clear()
        found = mentions(loosely(table_type(Trigger), trigger))
        _remembered[id(trigger)] = trigger, [it for it in found if value_at(trigger, it.path) is not None]
    return _remembered[id(trigger)][1]


def references_in(section: str, table: Table) -> Iterator[tuple[KeyPath, str, str]]:
    """The place, the sort and the folded name of each, in a table of the rules."""
    for path, sort, name in references(loosely(table_type(SECTIONS[section]), table), ()):
        yield path, sort, fold_name(name)


def names_in(draft: Draft, sort: str) -> list[str]:
    """The folded name of each thing of a sort that the level defines. Entities may share one."""
    if sort == "region":
        return [each.name for each in draft.regions if each]
    if sort == "variable":
        return list(map(fold_name, draft.variables))
    placed = draft.entities["name"][draft.entities["present"]] if sort == "entity" else np.zeros(0, object)
    defined = (each for trigger in draft.triggers for each in mentions_in(trigger) if each.mark.defines)
    names = [*map(fold_name, placed[placed.astype(bool)]), *(it.value for it in defined if it.sort == sort)]
    return [str(each) for each in names if each]


def rewritten(trigger: Table, change: Callable[[Mention], Mentioned]) -> Table:
    for mention in sorted(mentions_in(trigger), key=lambda each: each.span or (0, 0), reverse=True):
        if (new := change(mention)) != mention.value:
            if mention.span:
                text, (start, end) = value_at(trigger, mention.path), mention.span
                new = f"{text[:start]}{new if mention.sort == 'variable' else repr(new)}{text[end:]}"
            trigger = with_value(trigger, mention.path, new)
    return trigger


def with_points_moved(draft: Draft, move: Callable[[Floats], Floats]) -> Draft:
    """Those of the triggers, the patrols, the regions and the opening view. `move` takes (n, 2)."""

    def moved(point: list[float]) -> list[float]:
        return list(move(np.array([point], float))[0].round(DECIMALS).tolist())

    entities = draft.entities.copy()
    for row in np.flatnonzero(entities["patrol"].astype(bool)):
        entities["patrol"][row] = entities["patrol"][row].moved(move)
    return replace(
        _with_triggers(draft, lambda it: moved(it.value) if isinstance(it.value, list) else it.value),
        entities=entities,
        regions=tuple(each and each.model_copy(update={"at": moved(each.at)}) for each in draft.regions),
        view=draft.view and draft.view.model_copy(update={"target": moved(draft.view.target)}),
    )


def with_region_name(draft: Draft, index: int, name: str) -> Draft:
    """Raises `UserError` for a name that it can't have, as the others here do."""
    region, name = draft.regions[index], fold_name(name)
    assert region
    if name != region.name:
        _refuse_taken(name, [*names_in(draft, "region"), *names_in(draft, "entity")], "a region or an entity")
    regions = (*draft.regions[:index], region.model_copy(update={"name": name}), *draft.regions[index + 1 :])
    return _followed(draft, replace(draft, regions=regions), "region", region.name, name)


def with_entity_name(draft: Draft, rows: Ints, name: str | None) -> Draft:
    """Several entities of one name are a group. Triggers follow only if all of it takes a new name."""
    old, entities = set(draft.entities["name"][rows]), draft.entities.copy()
    if name and name not in old:
        _refuse_taken(name, names_in(draft, "region"), "a region")
    entities["name"][rows] = name
    after = replace(draft, entities=entities)
    for each in filter(None, old):
        after = _followed(draft, after, "entity", each, name or "")
    return after


def with_defined_name(draft: Draft, path: KeyPath, sort: str, name: str) -> Draft:
    """Change the field that gives a trigger, a group or a countdown its name."""
    old = draft.value_at(path) or ""
    if sort == "trigger" and name.strip() and fold_name(name) != fold_name(old):
        _refuse_taken(name, names_in(draft, sort), "a trigger")
    return _followed(draft, draft.with_value(path, name), sort, old, name)


def with_variable_name(draft: Draft, old: str, name: str) -> Draft:
    if not is_variable_name(fold_name(name)):
        raise UserError("A variable's name has letters, digits and _, and is no word such as `if` or `not`.")
    if fold_name(name) != fold_name(old):
        _refuse_taken(name, names_in(draft, "variable"), "a variable")
    return _followed(
        draft, replace(draft, variables=with_key(draft.variables, old, name)), "variable", old, name
    )


def with_table_name(draft: Draft, rules: Rules, section: str, old: str, name: str) -> Draft:
    """Rename a kind, an ability, a status, an upgrade or a faction of the level's own."""
    sort, was, own = RULE_SORTS[section], fold_name(old), getattr(draft, section)
    if fold_name(name) != was:
        rivals = ("kinds", "upgrades") if section in ("kinds", "upgrades") else (section,)
        taken = [fold_name(it) for each in rivals for it in (*getattr(rules, each), *getattr(draft, each))]
        _refuse_taken(name, taken, "something in the rules")
    draft = draft.with_value((section,), with_key(own, old, name))
    for each in SECTIONS:
        for key, table in getattr(draft, each).items():
            for path, sorts, found in references_in(each, table):
                if found == was and sort in sorts.split():
                    draft = _with_reference(draft, (each, key, *path), name)
    if section == "kinds":
        entities = draft.entities.copy()
        entities["kind"][entities["kind"] == was] = fold_name(name)
        draft = replace(draft, entities=entities)
    elif section == "factions":
        seat = {"faction": fold_name(name)}
        players = tuple(it.model_copy(update=seat) if it.faction == was else it for it in draft.players)
        draft = replace(draft, players=players)
    named = (sort, "technology") if sort in ("kind", "upgrade", "ability") else (sort,)
    return _with_triggers(draft, lambda it: name if it.sort in named and it.value == was else it.value)


def _with_reference(draft: Draft, path: KeyPath, name: str) -> Draft:
    """In a table such as `starts_with`, the name is a key."""
    table: Any = draft.value_at(path[:-1])
    if path[-2] in ("starts_with", "versus") and len(path) > 3:
        return draft.with_value(path[:-1], with_key(table, spelling(table, str(path[-1])) or "", name))
    return draft.with_value(path, name)


def _followed(before: Draft, after: Draft, sort: str, old: str, new: str) -> Draft:
    """Nothing follows while something else still has the old name, nor to a name that was in use."""
    old, folded = fold_name(old), fold_name(new)
    if not (old and folded) or old in names_in(after, sort) or folded in names_in(before, sort):
        return after
    is_place = sort == "region" or (sort == "entity" and old not in names_in(after, "region"))
    sorts = (sort, "place") if is_place else (sort,)
    after = _with_triggers(after, lambda it: new if it.sort in sorts and it.value == old else it.value)
    for index, trigger in enumerate(after.triggers if sort == "entity" else ()):
        actions = trigger.get("do")
        for place in range(len(actions) if isinstance(actions, list) else 0):
            # A speaker's name finds the portrait.
            path = ("triggers", index, "do", place, "speaker")
            if fold_name(str(after.value_at(path) or "")) == old:
                after = after.with_value(path, new)
    return after


def _with_triggers(draft: Draft, change: Callable[[Mention], Mentioned]) -> Draft:
    return replace(draft, triggers=[rewritten(each, change) for each in draft.triggers])


def _refuse_taken(name: str, taken: list[str], noun: str) -> None:
    if not name.strip():
        raise UserError("It needs a name.")
    if fold_name(name) in taken:
        raise UserError(f"{noun.capitalize()} is called {quoted(name)} already.")
