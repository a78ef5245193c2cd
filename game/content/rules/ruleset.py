"""The kinds, upgrades, statuses, abilities and factions of a match, gathered from its files."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeVar

from pydantic import Field

from game.content.files.documents import Document, Name, Spec, fold_name
from game.content.files.partial_parse import Fault, parse_partially
from game.content.files.sources import Source
from game.content.files.toml_positions import KeyPath
from game.content.problems import ContentError, Problem, nearest, quoted
from game.content.rules.abilities import Ability
from game.content.rules.inheritance import TableDefinition, inherit
from game.content.rules.kinds import Kind
from game.content.rules.references import references
from game.content.rules.renaming import renamed
from game.content.rules.statuses import Status
from game.content.rules.technology import Faction, Upgrade
from game.content.rules.values import MAX_ABILITIES, Titled, title_of

MAX_KINDS = 1000
MAX_NAMED_IN_CYCLE = 6
SECTIONS: dict[str, type[Titled]] = {
    "kinds": Kind,
    "upgrades": Upgrade,
    "statuses": Status,
    "abilities": Ability,
    "factions": Faction,
}
PLACEHOLDERS = {"format": 1, "terrain": {}}
"""They take the place of missing keys, so that the rest of a file can be checked."""
_TABLE_PLACEHOLDERS: dict[str, dict[str, Any]] = {
    "kinds": {"model": ""},
    "upgrades": {"built_at": ""},
    "statuses": {},
    "abilities": {"use": "self", "effects": []},
    "factions": {"starts_with": {"": 1}},
}
"""The same for a table: one for each key that it requires."""

Tables = dict[Name, dict[str, Any]]
"""As a file has them. One is validated once the files have been laid over each other."""


class RulesFile(Spec):
    format: Literal[1]
    """The version of the file format. A file of a newer one is refused."""
    kinds: Tables = Field(default_factory=dict, max_length=MAX_KINDS)
    """Units, buildings, resources and props, by name."""
    upgrades: Tables = Field(default_factory=dict, max_length=MAX_KINDS)
    """What can be researched, by name."""
    statuses: Tables = Field(default_factory=dict, max_length=MAX_KINDS)
    """Changes to one entity's stats, by name."""
    abilities: Tables = Field(default_factory=dict, max_length=MAX_KINDS)
    """What kinds can do besides firing, by name."""
    factions: Tables = Field(default_factory=dict, max_length=MAX_KINDS)
    """What a player can play as, by name."""

    def sections(self) -> dict[str, Mapping[str, Any]]:
        return {section: getattr(self, section) for section in SECTIONS}


class AssetRulesFile(RulesFile):
    replaceable: bool = False
    """Whether another file may define the same names anew. Its tables then take the place of these."""


FileT = TypeVar("FileT", bound=RulesFile)


@dataclass(frozen=True, eq=False)
class RulesLayer:
    """One file's share of the rules. A later layer changes the fields that it gives, and leaves the rest."""

    document: Document
    rules: RulesFile
    in_level: bool = False
    """Whether its models lie beside the level, not in the assets."""

    @property
    def replaceable(self) -> bool:
        return isinstance(self.rules, AssetRulesFile) and self.rules.replaceable


@dataclass(frozen=True, eq=False)
class Rules:
    """The simulation knows each kind, upgrade, status and ability by its index in these mappings."""

    kinds: Mapping[str, Kind]
    upgrades: Mapping[str, Upgrade]
    statuses: Mapping[str, Status]
    abilities: Mapping[str, Ability]
    factions: Mapping[str, Faction]
    model_sources: Mapping[str, Source]
    """Where each kind's model is read from."""
    layers: tuple[RulesLayer, ...]
    """The files that they came from. Rules with equal layers are the same, so this can key a cache."""
    definitions: Mapping[str, Mapping[str, TableDefinition]]
    """By section and name."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.kinds)

    @cached_property
    def lineages(self) -> dict[str, set[str]]:
        """For each kind, all that it counts as: itself, its base, and so on."""
        lineages: dict[str, set[str]] = {name: set() for name in self.kinds}
        for name, lineage in lineages.items():
            base: str | None = name
            while base is not None and base in self.kinds and base not in lineage:
                lineage.add(base)
                base = self.kinds[base].based_on
        return lineages

    @cached_property
    def default_faction(self) -> str | None:
        marked = [name for name, faction in self.factions.items() if faction.default]
        return marked[-1] if marked else next(iter(self.factions), None)

    @cached_property
    def ability_slots(self) -> dict[str, list[str]]:
        """Each kind's own abilities, and then those that upgrades can grant it."""
        granting = [each for each in self.upgrades.values() if each.abilities]
        slots = {}
        for name, kind in self.kinds.items():
            granted = [each for it in granting if self.gains(name, it) for each in it.abilities]
            slots[name] = list(dict.fromkeys([*kind.abilities, *granted]))
        return slots

    def gains(self, kind: str, upgrade: Upgrade) -> bool:
        if upgrade.applies_to:
            return not self.lineages[kind].isdisjoint(upgrade.applies_to)
        return self.kinds[kind].mobile

    def product(self, name: str) -> Kind | Upgrade:
        return self.kinds[name] if name in self.kinds else self.upgrades[name]

    def index(self, name: str) -> int:
        return self.names.index(name)

    def kind_at(self, index: int) -> Kind:
        return self.kinds[self.names[index]]

    def origin(self, path: KeyPath) -> tuple[Document, KeyPath]:
        """Where a field such as ("kinds", "tank", "cost") was given, which may be in a kind's base."""
        section, name, keys = str(path[0]), str(path[1]), path[2:]
        layer, owner = self.definitions[section][name].provenance_of(keys)
        return self.layers[layer].document, (section, owner, *keys)


def parse_file_partially(document: Document, model: type[FileT]) -> tuple[Document, FileT, list[Problem]]:
    """The valid parts of a rules file or a level, and the problems of the rest."""
    if not document.text.strip():
        raise ContentError(
            Problem(document.label, "the file is empty.", line=1, fix="Begin it with format = 1.")
        )
    result = parse_partially(
        model, document.data, {key: value for key, value in PLACEHOLDERS.items() if key in model.model_fields}
    )
    problems = [document.problem(*fault) for fault in result.faults]
    if result.spec is None:
        raise ContentError(*problems)
    for section in SECTIONS:
        spellings: dict[str, str] = {}
        for name in document.data[section] if getattr(result.spec, section) else ():
            if (first := spellings.setdefault(fold_name(name), name)) != name:
                cause = f"{quoted(first)} is the same name, since letter case makes no difference."
                problems.append(document.problem((section, name), cause, "Rename one, or join the two."))
    if result.dropped:
        document = replace(document, dropped=frozenset(result.dropped), kept=result.kept)
    return document, result.spec, problems


def read_rules(
    assets: Source, folder: Source, additions: Sequence[RulesLayer] = ()
) -> tuple[Rules, list[Problem]]:
    """The valid parts of the assets' rules, with a level's additions. Raises if a file is unreadable."""
    names = [name for name in assets.names("rules") if name.casefold().endswith(".toml")]
    if not names:
        fix = "Give --assets a folder that holds rules/ and models/; `isofront init DIR` makes one."
        raise ContentError(Problem(assets.label("rules"), "there are no rules files here.", fix=fix))
    layers, problems = _read_layers(tuple((assets.label(name), assets.read(name)) for name in names))
    layers += tuple(each for each in additions if any(each.rules.sections().values()))
    rules, more = _merge(layers)
    kinds = rules.definitions["kinds"]
    defined_in = {name: layers[each.provenance_of(("model",))[0]] for name, each in kinds.items()}
    sources = {name: folder if layer.in_level else assets for name, layer in defined_in.items()}
    return replace(rules, model_sources=sources), [*problems, *more]


@lru_cache(maxsize=4)
def _read_layers(files: tuple[tuple[str, bytes], ...]) -> tuple[tuple[RulesLayer, ...], list[Problem]]:
    layers, problems = [], []
    for label, content in files:
        try:
            document, rules, found = parse_file_partially(Document.parse(label, content), AssetRulesFile)
            layers.append(RulesLayer(document, rules))
            problems += found
        except ContentError as error:
            problems += error.problems
    if len(layers) < len(files):
        raise ContentError(*problems)
    layers.sort(key=lambda layer: layer.replaceable)  # Newer stock kinds follow the rest on command cards.
    for section in SECTIONS:
        defined_in: dict[str, Document] = {}
        for layer, names in zip(layers, _in_force(layers, section), strict=True):
            for name in names:
                if (first := defined_in.setdefault(name, layer.document)) is not layer.document:
                    cause = f"it is also defined at {first.label}:{first.line((section, name))}."
                    fix = "Change it there, or give this one a new name."
                    problems.append(layer.document.problem((section, name), cause, fix))
    return tuple(layers), problems


def _in_force(layers: Sequence[RulesLayer], section: str) -> list[dict[str, Any]]:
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


def _making_way(layers: tuple[RulesLayer, ...]) -> tuple[RulesLayer, ...]:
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


@lru_cache(maxsize=4)
def _merge(layers: tuple[RulesLayer, ...]) -> tuple[Rules, list[Problem]]:
    """The rules, but for their `model_sources`, and the problems."""
    layers = _making_way(layers)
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


def _own_definitions(layers: Sequence[RulesLayer], section: str) -> dict[str, TableDefinition]:
    """A later table changes the fields that it gives. But for a kind's, a whole one starts afresh."""
    own: dict[str, TableDefinition] = {}
    for number, tables in enumerate(_in_force(layers, section)):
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
