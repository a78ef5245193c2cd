"""The kinds and upgrades of a match, gathered from the rules files and the level."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pydantic import Field

from game.content.documents import Document, Name, Spec
from game.content.kinds import Kind, Upgrade
from game.content.problems import ContentError, suggest
from game.content.sources import Source


class RulesFile(Spec):
    format: Literal[1]
    kinds: dict[Name, dict[str, Any]] = Field(default_factory=dict)
    upgrades: dict[Name, Upgrade] = Field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Rules:
    """The simulation knows a kind or an upgrade by its index, which is its place in these mappings."""

    kinds: Mapping[str, Kind]
    upgrades: Mapping[str, Upgrade]
    model_sources: Mapping[str, Source]
    """Where each kind's model is read from."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.kinds)

    def index(self, name: str) -> int:
        return self.names.index(name)

    def kind_at(self, index: int) -> Kind:
        return self.kinds[self.names[index]]


@dataclass(frozen=True)
class Layer:
    """One file's share of the rules. A later layer changes the fields that it gives, and leaves the rest."""

    document: Document
    rules: RulesFile
    models: Source


def read_layers(assets: Source) -> list[Layer]:
    documents = [Document.read(assets, name) for name in assets.names("rules") if name.endswith(".toml")]
    return [Layer(each, each.validate(RulesFile, each.data), assets) for each in documents]


def merge_layers(layers: Sequence[Layer]) -> Rules:
    fields: dict[str, dict[str, Any]] = {}
    documents: dict[str, Document] = {}
    sources: dict[str, Source] = {}
    for layer in layers:
        for name, given in layer.rules.kinds.items():
            fields[name], documents[name] = _overlay(fields.get(name, {}), given), layer.document
            if "model" in given:
                sources[name] = layer.models

    def resolve(name: str, heirs: tuple[str, ...]) -> dict[str, Any]:
        own = {"title": name.replace("_", " ").capitalize(), **fields[name]}
        if "based_on" not in own:
            return own
        base, place = str(own["based_on"]).casefold(), ("kinds", name, "based_on")
        if base not in fields:
            cause = f'nothing is called "{base}".'
            raise ContentError(documents[name].problem(place, cause, suggest(base, fields)))
        if base in heirs:
            raise ContentError(documents[name].problem(place, f'"{name}" ends up based on itself.'))
        inherited = resolve(base, (*heirs, base))
        if base in sources:
            sources.setdefault(name, sources[base])
        return _overlay(inherited, own)

    kinds = {name: documents[name].validate(Kind, resolve(name, (name,)), ("kinds", name)) for name in fields}
    upgrades = {name: upgrade for layer in layers for name, upgrade in layer.rules.upgrades.items()}
    return Rules(kinds, upgrades, sources)


def _overlay(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value) if nested else value
    return merged
