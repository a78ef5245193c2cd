"""The kinds and upgrades of a match, gathered from the rules files and the level."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeVar

from pydantic import Field

from game.content.files.documents import Document, Name, Spec, fold_name
from game.content.files.partial_parse import Fault, parse_partially
from game.content.files.sources import Source
from game.content.files.toml_positions import KeyPath
from game.content.problems import ContentError, Problem, nearest, quoted
from game.content.rules.inheritance import KindDefinition, inherit, own_definitions
from game.content.rules.kinds import Kind, Upgrade

MAX_KINDS = 1000
MAX_NAMED_IN_CYCLE = 6
SECTIONS = ("kinds", "upgrades")
PLACEHOLDERS = {"format": 1, "terrain": {}}
"""They take the place of missing keys, so that the rest of a file can be checked."""


class RulesFile(Spec):
    format: Literal[1]
    """The version of the file format."""
    kinds: dict[Name, dict[str, Any]] = Field(default_factory=dict, max_length=MAX_KINDS)
    """Units, buildings, resources and props, by name."""
    upgrades: dict[Name, Upgrade] = Field(default_factory=dict, max_length=MAX_KINDS)
    """What can be researched, by name."""


FileT = TypeVar("FileT", bound=RulesFile)


@dataclass(frozen=True, eq=False)
class RulesLayer:
    """One file's share of the rules. A later layer changes the fields that it gives, and leaves the rest."""

    document: Document
    rules: RulesFile
    in_level: bool = False
    """Whether its models lie beside the level, not in the assets."""


@dataclass(frozen=True, eq=False)
class Rules:
    """All kinds and upgrades of a match. The simulation knows each by its index in these mappings."""

    kinds: Mapping[str, Kind]
    upgrades: Mapping[str, Upgrade]
    model_sources: Mapping[str, Source]
    """Where each kind's model is read from."""
    layers: tuple[RulesLayer, ...]
    """The files that they came from. Rules with equal layers are the same, so this can key a cache."""
    definitions: Mapping[str, KindDefinition]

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

    def product(self, name: str) -> Kind | Upgrade:
        return self.kinds[name] if name in self.kinds else self.upgrades[name]

    def index(self, name: str) -> int:
        return self.names.index(name)

    def kind_at(self, index: int) -> Kind:
        return self.kinds[self.names[index]]

    def origin(self, path: KeyPath) -> tuple[Document, KeyPath]:
        """Where a field such as ("kinds", "tank", "cost") was given, which may be in a kind's base."""
        section, name, keys = path[0], str(path[1]), path[2:]
        if section == "upgrades":
            return next(it.document for it in reversed(self.layers) if name in it.rules.upgrades), path
        layer, owner = self.definitions[name].provenance_of(keys)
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
    layers += tuple(each for each in additions if each.rules.kinds or each.rules.upgrades)
    rules, more = _merge(layers)
    defined_in = {name: layers[each.provenance_of(("model",))[0]] for name, each in rules.definitions.items()}
    sources = {name: folder if layer.in_level else assets for name, layer in defined_in.items()}
    return replace(rules, model_sources=sources), [*problems, *more]


@lru_cache(maxsize=4)
def _read_layers(files: tuple[tuple[str, bytes], ...]) -> tuple[tuple[RulesLayer, ...], list[Problem]]:
    layers, problems = [], []
    for label, content in files:
        try:
            document, rules, found = parse_file_partially(Document.parse(label, content), RulesFile)
            layers.append(RulesLayer(document, rules))
            problems += found
        except ContentError as error:
            problems += error.problems
    if len(layers) < len(files):
        raise ContentError(*problems)
    tables: dict[str, Sequence[Mapping[str, object]]] = {
        "kinds": _kinds_in_force(layers),
        "upgrades": [layer.rules.upgrades for layer in layers],
    }
    for section in SECTIONS:
        defined_in: dict[str, Document] = {}
        for layer, names in zip(layers, tables[section], strict=True):
            for name in names:
                if (first := defined_in.setdefault(name, layer.document)) is not layer.document:
                    cause = f"it is also defined at {first.label}:{first.line((section, name))}."
                    fix = "Change it there, or give this one a new name."
                    problems.append(layer.document.problem((section, name), cause, fix))
    return tuple(layers), problems


def _kinds_in_force(layers: Sequence[RulesLayer]) -> list[dict[str, dict[str, Any]]]:
    """Each layer's, less the `replaceable` ones for which another layer has a whole kind of its own."""
    tables = [pair for layer in layers for pair in layer.rules.kinds.items()]
    taken = {
        name for name, table in tables if table.keys() & {"model", "based_on"} and "replaceable" not in table
    }
    return [
        {
            name: table
            for name, table in layer.rules.kinds.items()
            if not (table.get("replaceable") and name in taken)
        }
        for layer in layers
    ]


@lru_cache(maxsize=4)
def _merge(layers: tuple[RulesLayer, ...]) -> tuple[Rules, list[Problem]]:
    """The rules, but for their `model_sources`, and the problems."""
    own = own_definitions(_kinds_in_force(layers))
    definitions, cycles = inherit(own)
    upgrades = {name: upgrade for layer in layers for name, upgrade in layer.rules.upgrades.items()}
    kinds, faults = {}, [fault for cycle in cycles for fault in _cycle_faults(cycle)]
    for name in own:
        fields = definitions[name].fields
        title = own[name].fields.get("title", name.replace("_", " ").capitalize())
        result = parse_partially(Kind, fields | {"title": title}, {"model": ""})
        for path, cause, fix in result.faults:
            if path == ("model",) and "model" not in fields:
                if "based_on" in fields:
                    continue  # The fault is in a base, and is reported there.
                near = nearest(name, own.keys() - {name})
                fix = "Add `model` or `based_on`." + (f" Or did you mean {quoted(near)}?" if near else "")
            faults.append((("kinds", name, *path), cause, fix))
        kinds[name] = result.spec or Kind(model="")

    rules, problems = Rules(kinds, upgrades, {}, layers, definitions), []
    for path, cause, fix in faults:
        document, given = rules.origin(path)
        problems.append(document.problem(given, cause, fix))
    return rules, [*problems, *_broken_references(rules)]


def _cycle_faults(cycle: list[str]) -> Iterator[Fault]:
    fix = "Take out one `based_on`." if cycle[1:] else "To change a kind, leave `based_on` out."
    for place, name in enumerate(cycle):
        steps = [cycle[(place + step) % len(cycle)] for step in range(min(len(cycle), MAX_NAMED_IN_CYCLE))]
        way = " -> ".join([*steps, *(["..."] if len(cycle) > len(steps) else []), name])
        yield ("kinds", name, "based_on"), f"it ends up based on itself: {way}.", fix


def _broken_references(rules: Rules) -> Iterator[Problem]:
    def unknown(path: KeyPath, name: str | None, known: Any, noun: str = "nothing") -> Iterator[Problem]:
        if name is not None and name not in known:
            document, given = rules.origin(path)
            yield document.unknown(given, name, known, noun)

    given_armours = [each.get("armour") for layer in rules.layers for each in layer.rules.kinds.values()]
    armours = {fold_name(each) for each in given_armours if isinstance(each, str)} | {Kind(model="").armour}
    for name, kind in rules.kinds.items():
        yield from unknown(("kinds", name, "based_on"), kind.based_on, rules.kinds)
        yield from unknown(("kinds", name, "built_at"), kind.built_at, rules.kinds)
        for index, required in enumerate(kind.requires):
            yield from unknown(("kinds", name, "requires", index), required, rules.kinds)
        for armour in kind.weapon.versus if kind.weapon else ():
            yield from unknown(("kinds", name, "weapon", "versus", armour), armour, armours, "no armour")
    for name, upgrade in rules.upgrades.items():
        yield from unknown(("upgrades", name, "built_at"), upgrade.built_at, rules.kinds)
        for key in ("requires", "applies_to"):
            for index, each in enumerate(getattr(upgrade, key)):
                yield from unknown(("upgrades", name, key, index), each, rules.kinds)
        if name in rules.kinds:
            document, path = rules.origin(("upgrades", name))
            yield document.problem(path, "a kind has this name too.", "Rename the upgrade.")
