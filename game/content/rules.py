"""The kinds and upgrades of a match, gathered from the rules files and the level."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, TypeVar

from pydantic import Field

from game.content.documents import MAX_DEPTH, Document, KeyPath, Name, Spec, fold
from game.content.kinds import Kind, Upgrade
from game.content.problems import ContentError, Problem, nearest, quoted
from game.content.salvage import salvage
from game.content.sources import Source

MAX_KINDS = 1000
SECTIONS = ("kinds", "upgrades")
STAND_INS = {"format": 1, "terrain": {}}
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
class Layer:
    """One file's share of the rules. A later layer changes the fields that it gives, and leaves the rest."""

    document: Document
    rules: RulesFile
    in_level: bool = False
    """Whether its models lie beside the level, not in the assets."""


@dataclass(frozen=True, eq=False)
class Rules:
    """The simulation knows a kind or an upgrade by its index, which is its place in these mappings."""

    kinds: Mapping[str, Kind]
    upgrades: Mapping[str, Upgrade]
    model_sources: Mapping[str, Source]
    """Where each kind's model is read from."""
    layers: tuple[Layer, ...] = ()
    """The files that they came from. Rules with equal layers are the same, so this can key a cache."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.kinds)

    def index(self, name: str) -> int:
        return self.names.index(name)

    def kind_at(self, index: int) -> Kind:
        return self.kinds[self.names[index]]

    def origin(self, path: KeyPath) -> tuple[Document, KeyPath]:
        """Where a field such as ("kinds", "tank", "cost") was given, which may be in a kind's base."""
        layer, given = _origin(self.layers, path)
        return layer.document, given


def salvage_file(document: Document, model: type[FileT]) -> tuple[Document, FileT, list[Problem]]:
    """What is sound in a rules file or a level, and the problems of the rest."""
    if not document.text.strip():
        raise ContentError(
            Problem(document.label, "the file is empty.", line=1, fix="Begin it with format = 1.")
        )
    result = salvage(
        model, document.data, {key: value for key, value in STAND_INS.items() if key in model.model_fields}
    )
    problems = [document.problem(*fault) for fault in result.faults]
    if result.spec is None:
        raise ContentError(*problems)
    for section in SECTIONS:
        spellings: dict[str, str] = {}
        for name in document.data[section] if getattr(result.spec, section) else ():
            if (first := spellings.setdefault(fold(name), name)) != name:
                cause = f"{quoted(first)} is the same name, since letter case makes no difference."
                problems.append(document.problem((section, name), cause, "Rename one, or join the two."))
    if result.dropped:
        document = replace(document, dropped=frozenset(result.dropped), kept=result.kept)
    return document, result.spec, problems


def read_rules(
    assets: Source, folder: Source, additions: Sequence[Layer] = ()
) -> tuple[Rules, list[Problem]]:
    """The assets' rules with a level's additions, as far as they are sound. Raises if one is unreadable."""
    names = [name for name in assets.names("rules") if name.casefold().endswith(".toml")]
    if not names:
        fix = "Give --assets a folder that holds rules/ and models/; `isofront init DIR` makes one."
        raise ContentError(Problem(assets.label("rules"), "there are no rules files here.", fix=fix))
    layers, problems = _read_layers(tuple((assets.label(name), assets.read(name)) for name in names))
    layers += tuple(each for each in additions if each.rules.kinds or each.rules.upgrades)
    rules, beside_level, more = _merge(layers)
    sources = {name: folder if name in beside_level else assets for name in rules.kinds}
    return replace(rules, model_sources=sources), [*problems, *more]


@lru_cache(maxsize=4)
def _read_layers(files: tuple[tuple[str, bytes], ...]) -> tuple[tuple[Layer, ...], list[Problem]]:
    layers, problems = [], []
    for label, content in files:
        try:
            document, rules, found = salvage_file(Document.parse(label, content), RulesFile)
            layers.append(Layer(document, rules))
            problems += found
        except ContentError as error:
            problems += error.problems
    if len(layers) < len(files):
        raise ContentError(*problems)
    for section in SECTIONS:
        homes: dict[str, Document] = {}
        for layer in layers:
            for name in getattr(layer.rules, section):
                if (home := homes.setdefault(name, layer.document)) is not layer.document:
                    cause = f"it is also defined at {home.label}:{home.line((section, name))}."
                    fix = "Change it there, or give this one a new name."
                    problems.append(layer.document.problem((section, name), cause, fix))
    return tuple(layers), problems


@lru_cache(maxsize=4)
def _merge(layers: tuple[Layer, ...]) -> tuple[Rules, frozenset[str], list[Problem]]:
    """The rules, the kinds whose models lie beside the level, and the problems."""
    own: dict[str, dict[str, Any]] = {}
    for layer in layers:
        for name, given in layer.rules.kinds.items():
            own[name] = _overlay(own.get(name, {}), given)
    problems: list[Problem] = []

    def report(path: KeyPath, cause: str, fix: str) -> None:
        layer, given = _origin(layers, path)
        problems.append(layer.document.problem(given, cause, fix))

    kinds = {}
    for name in own:
        lineage = _lineage(layers, name)
        base = own[lineage[-1]].get("based_on")
        if isinstance(base, str) and fold(base) == name:
            fix = "Take out one `based_on`." if lineage[1:] else "To change a kind, leave `based_on` out."
            report(
                ("kinds", name, "based_on"),
                f"it ends up based on itself: {' -> '.join([*lineage, name])}.",
                fix,
            )
        fields: dict[str, Any] = {}
        for each in reversed(lineage):
            fields = _overlay(fields, own[each])
        title = own[name].get("title", name.replace("_", " ").capitalize())
        result = salvage(Kind, fields | {"title": title}, {"model": ""})
        for path, cause, fix in result.faults:
            if path == ("model",) and "model" not in fields:
                if base is not None:
                    continue  # Its lost base is reported already.
                near = nearest(name, own.keys() - {name})
                fix = "Add `model` or `based_on`." + (f" Or did you mean {quoted(near)}?" if near else "")
            report(("kinds", name, *path), cause, fix)
        kinds[name] = result.spec or Kind(model="")
    upgrades = {name: upgrade for layer in layers for name, upgrade in layer.rules.upgrades.items()}
    rules = Rules(kinds, upgrades, {}, layers)
    beside_level = frozenset(name for name in kinds if _origin(layers, ("kinds", name, "model"))[0].in_level)
    return rules, beside_level, [*problems, *_broken_references(rules)]


def _broken_references(rules: Rules) -> Iterator[Problem]:
    def unknown(path: KeyPath, name: str | None, known: Any, noun: str = "nothing") -> Iterator[Problem]:
        if name is not None and name not in known:
            document, given = rules.origin(path)
            yield document.unknown(given, name, known, noun)

    given_armours = [each.get("armour") for layer in rules.layers for each in layer.rules.kinds.values()]
    armours = {fold(each) for each in given_armours if isinstance(each, str)} | {Kind(model="").armour}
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


def _lineage(layers: Sequence[Layer], name: str) -> list[str]:
    """A kind, its base, that one's base and so on, for as long as they exist and are new."""
    lineage: dict[str, None] = {}
    while name not in lineage and (
        tables := [it.rules.kinds[name] for it in layers if name in it.rules.kinds]
    ):
        lineage[name] = None
        base = next((table["based_on"] for table in reversed(tables) if "based_on" in table), name)
        name = fold(base) if isinstance(base, str) else name
    return list(lineage)


def _origin(layers: Sequence[Layer], path: KeyPath) -> tuple[Layer, KeyPath]:
    section, name, keys = str(path[0]), str(path[1]), path[2:]
    tables = [
        (layer, owner, table)
        for owner in (_lineage(layers, name) if section == "kinds" else [name])
        for layer in reversed(layers)
        if (table := getattr(layer.rules, section).get(owner)) is not None
    ]
    layer, owner, _ = max(tables, key=lambda each: _depth_given(each[2], keys))
    return layer, (section, owner, *keys)


def _depth_given(table: Any, keys: KeyPath) -> int:
    """How many of the keys lead somewhere in a table."""
    if not keys or not isinstance(table, dict):
        return 0
    given = [value for key, value in table.items() if fold(key) == fold(str(keys[0]))]
    return 1 + _depth_given(given[0], keys[1:]) if given else 0


def _overlay(base: Mapping[str, Any], changes: Mapping[str, Any], depth: int = MAX_DEPTH) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        nested = depth and isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value, depth - 1) if nested else value
    return merged
