"""Lays each kind's tables over those of its bases, and remembers where every field was written."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from game.content.documents import MAX_DEPTH, fold, folded
from game.content.toml_places import KeyPath

Home = tuple[int, str]
"""Where a field was written: the number of the layer, and the kind whose table has it."""


@dataclass(frozen=True)
class Definition:
    """What the files say of one kind, before it is validated."""

    fields: dict[str, Any] = field(default_factory=dict)
    homes: dict[KeyPath, Home] = field(default_factory=dict)

    @classmethod
    def written(cls, table: dict[str, Any], home: Home) -> Self:
        return cls(table, dict.fromkeys(_key_paths(table), home))

    @property
    def base(self) -> str | None:
        name = self.fields.get("based_on")
        return fold(name) if isinstance(name, str) else None

    def changed_by(self, other: "Definition") -> "Definition":
        return Definition(_overlay(self.fields, other.fields), self.homes | other.homes)

    def home_of(self, keys: KeyPath) -> Home:
        """That of the field or, if it was left out, of the nearest table around it."""
        paths = (folded(keys[:depth]) for depth in range(len(keys), -1, -1))
        return next(self.homes[path] for path in paths if path in self.homes)


def own_definitions(layers: Iterable[Mapping[str, dict[str, Any]]]) -> dict[str, Definition]:
    """A later layer changes the fields that it gives, and leaves the rest."""
    own: dict[str, Definition] = {}
    for number, kinds in enumerate(layers):
        for name, table in kinds.items():
            own[name] = own.get(name, Definition()).changed_by(Definition.written(table, (number, name)))
    return own


def inherit(own: Mapping[str, Definition]) -> tuple[dict[str, Definition], list[list[str]]]:
    """Each kind with all that its bases give it, and the circles of kinds that are based on each other."""
    whole: dict[str, Definition] = {}
    circles = []
    for first in own:
        chain: dict[str, None] = {}
        name: str | None = first
        while name is not None and name in own and name not in whole and name not in chain:
            chain[name], name = None, own[name].base
        heirs = list(chain)
        if name in chain:
            circles.append(heirs[heirs.index(name) :])
            heirs += circles[-1]  # After a second lap, each has the fields of all the others.
        definition = whole[name] if name in whole else Definition()
        for heir in reversed(heirs):
            definition = whole[heir] = definition.changed_by(own[heir])
    return whole, circles


def _key_paths(table: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
    yield path
    if isinstance(table, dict) and len(path) < MAX_DEPTH:
        for key, value in table.items():
            yield from _key_paths(value, (*path, fold(key)))


def _overlay(base: Mapping[str, Any], changes: Mapping[str, Any], depth: int = MAX_DEPTH) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        nested = depth and isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value, depth - 1) if nested else value
    return merged
