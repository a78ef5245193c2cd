"""Copies parts of a level as TOML text, and pastes such text into any level."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from pydantic import Field

from game.content.files.documents import Document, Spec, fold_name
from game.content.levels.level import MAX_REGIONS, MAX_TRIGGERS, MAX_VARIABLES, Placement, Region
from game.content.levels.symmetry import DECIMALS, Symmetry
from game.content.problems import ContentError, UserError
from game.content.rules.ruleset import MAX_KINDS, Rules
from game.editor.document.draft import Draft, entity_keys, entity_rows, shifted
from game.editor.document.entity_edits import added, with_images
from game.editor.document.references import RULE_SORTS, mentions_in, names_in, references_in, rewritten
from game.editor.document.toml_trees import sections
from game.editor.document.trees import Table, free_name, spelling
from game.geometry.arrays import Array, Floats

LIMITS = {"regions": MAX_REGIONS, "triggers": MAX_TRIGGERS, "variables": MAX_VARIABLES}


class NothingToPasteError(UserError):
    def __init__(self) -> None:
        super().__init__("The clipboard holds no part of a level.")


class Clipping(Spec):
    """What was copied, and the variables, regions and tables of the rules that it needs."""

    entities: list[Placement] = Field(default_factory=list)
    regions: list[Region] = Field(default_factory=list)
    triggers: list[Table] = Field(default_factory=list)
    variables: dict[str, float | bool] = Field(default_factory=dict)
    kinds: dict[str, Table] = Field(default_factory=dict)
    abilities: dict[str, Table] = Field(default_factory=dict)
    statuses: dict[str, Table] = Field(default_factory=dict)
    upgrades: dict[str, Table] = Field(default_factory=dict)
    factions: dict[str, Table] = Field(default_factory=dict)

    @classmethod
    def read(cls, text: str) -> tuple["Clipping", str]:
        """With the key that the text begins with. Raises `UserError`."""
        try:
            document = Document.parse("The clipboard", text.encode(errors="replace"))
        except ContentError:
            raise NothingToPasteError from None
        if not (parts := {key: it for key, it in document.data.items() if it and key in cls.model_fields}):
            raise NothingToPasteError
        return document.validate(cls, parts), next(iter(parts))


def copied_entities(draft: Draft, entities: Array) -> str:
    needs = [("kind", name) for name in dict.fromkeys(entities["kind"].tolist())]
    return _text(draft, {"entities": list(map(entity_keys, entities))}, needs)


def copied_region(draft: Draft, region: Region) -> str:
    return _text(draft, {"regions": [region.model_dump()]}, [])


def copied_trigger(draft: Draft, trigger: Table) -> str:
    needs = [(str(each.sort), str(each.value)) for each in mentions_in(trigger)]
    places = {name for sort, name in needs if sort in ("region", "place")}
    variables = {key: it for key, it in draft.variables.items() if ("variable", fold_name(key)) in needs}
    regions = [each.model_dump() for each in draft.regions if each and each.name in places]
    return _text(draft, {"triggers": [trigger], "regions": regions, "variables": variables}, needs)


def copied_table(draft: Draft, section: str, name: str) -> str:
    return _text(draft, {}, [(RULE_SORTS[section], name)])


def with_tables(draft: Draft, clip: Clipping) -> Draft:
    """With the variables and the tables of the rules that the level lacks."""
    for section in ("variables", *RULE_SORTS):
        own = getattr(draft, section)
        if new := {key: it for key, it in getattr(clip, section).items() if spelling(own, key) is None}:
            draft = draft.with_value((section,), within_limit(section, own | new))
    return draft


def with_triggers(draft: Draft, clip: Clipping, index: int) -> Draft:
    """The triggers go in at `index`. One whose name is taken gets another, which those pasted with it use."""
    taken, triggers, names = set(names_in(draft, "trigger")), clip.triggers, {}
    for each in (it for trigger in triggers for it in mentions_in(trigger) if it.path == ("name",)):
        names[each.value] = free_name(str(each.value), taken)
        taken.add(names[each.value])
    triggers = [
        rewritten(each, lambda it: names.get(it.value, it.value) if it.sort == "trigger" else it.value)
        for each in triggers
    ]
    known = names_in(draft, "region")
    draft = _with_regions(draft, [each for each in clip.regions if each.name not in known], np.zeros(2))
    whole = [*draft.triggers[:index], *triggers, *draft.triggers[index:]]
    return replace(draft, triggers=within_limit("triggers", whole))


def with_places(draft: Draft, clip: Clipping, at: Floats, symmetry: Symmetry, rules: Rules) -> Draft:
    """The entities and regions, around `at`. They move by whole metres, so that they stay on their cells."""
    points = np.array([each.at for each in clip.entities] + [each.at for each in clip.regions])
    low, high = points.min(axis=0), points.max(axis=0)
    offset = np.clip((at - (low + high) / 2).round(), np.ceil(-low), np.floor(draft.size - high))
    entities, taken = shifted(entity_rows(clip.entities), offset), set(names_in(draft, "entity"))
    entities["name"] = [None if name and fold_name(name) in taken else name for name in entities["name"]]
    entities["player"] = entities["player"].clip(0, len(draft.players))
    if len(entities):
        draft = added(draft, with_images(entities, draft, symmetry, rules))
    return _with_regions(draft, clip.regions, offset)


def with_table_copy(draft: Draft, section: str, name: str, table: Table, rules: Rules) -> Draft:
    """With the table as its last, under another name if that one is taken."""
    own = getattr(draft, section)
    taken = {*getattr(rules, section), *rules.kinds, *rules.upgrades, *map(fold_name, own)}
    return draft.with_value((section,), within_limit(section, own | {free_name(name, taken): table}))


def within_limit(section: str, entries: Any) -> Any:
    if len(entries) > (limit := LIMITS.get(section, MAX_KINDS)):
        raise UserError(f"A level holds at most {limit:,} {section}.")
    return entries


def _with_regions(draft: Draft, regions: Iterable[Region], offset: Floats) -> Draft:
    taken, more = {*names_in(draft, "region"), *names_in(draft, "entity")}, []
    for region in regions:
        taken.add(name := free_name(region.name, taken))
        at = np.clip(region.at + offset, 0, draft.size).round(DECIMALS).tolist()
        more.append(region.model_copy(update={"name": name, "at": at}))
    within_limit("regions", [*filter(None, draft.regions), *more])
    return replace(draft, regions=(*draft.regions, *more))


def _text(draft: Draft, parts: Table, needs: list[tuple[str, str]]) -> str:
    """`needs` grows by what each table that it finds needs in turn."""
    for sorts, name in needs:
        for section, sort in RULE_SORTS.items():
            wanted = sort in sorts.split() or sorts == "technology"
            own = getattr(draft, section)
            if wanted and (key := spelling(own, name)) is not None and key not in parts.get(section, ()):
                parts.setdefault(section, {})[key] = own[key]
                needs += [(sort, found) for _, sort, found in references_in(section, own[key])]
    return "".join(sections((key,), value) for key, value in parts.items()).lstrip()
