"""Lays a table of the rules over earlier ones and its bases, and remembers where each field was written."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from game.content.files.documents import MAX_DEPTH, fold_name, folded
from game.content.files.toml_positions import KeyPath

_WEAPON_KEYS = {"weapon", "weapons"}

Provenance = tuple[int, str]
"""Where a field was written: the number of the layer, and the name of the table that has it."""


@dataclass(frozen=True)
class TableDefinition:
    """What the files say of one kind, ability or the like, before it is validated."""

    fields: dict[str, Any] = field(default_factory=dict)
    provenances: dict[KeyPath, Provenance] = field(default_factory=dict)

    @classmethod
    def written(cls, table: dict[str, Any], provenance: Provenance) -> Self:
        return cls(table, dict.fromkeys(_key_paths(table), provenance))

    @property
    def base(self) -> str | None:
        name = self.fields.get("based_on")
        return fold_name(name) if isinstance(name, str) else None

    def changed_by(self, other: "TableDefinition") -> "TableDefinition":
        base = self.fields
        # `weapons` takes the place of all that came before, and so does a `weapon` with none to change.
        if (
            "weapon" not in (other.fields if "weapons" in other.fields else base)
            and other.fields.keys() & _WEAPON_KEYS
        ):
            base = {key: value for key, value in base.items() if key not in _WEAPON_KEYS}
        return TableDefinition(_overlay(base, other.fields), self.provenances | other.provenances)

    def provenance_of(self, keys: KeyPath) -> Provenance:
        """Where a field was written or, if it was left out, the nearest table around it."""
        paths = (folded(keys[:depth]) for depth in range(len(keys), -1, -1))
        return next(self.provenances[path] for path in paths if path in self.provenances)


def inherit(own: Mapping[str, TableDefinition]) -> tuple[dict[str, TableDefinition], list[list[str]]]:
    """Each kind with all that its bases give it, and the cycles of kinds that are based on each other."""
    whole: dict[str, TableDefinition] = {}
    cycles = []
    for first in own:
        chain: dict[str, None] = {}
        name: str | None = first
        while name is not None and name in own and name not in whole and name not in chain:
            chain[name], name = None, own[name].base
        heirs = list(chain)
        if name in chain:
            cycles.append(heirs[heirs.index(name) :])
            heirs += cycles[-1]  # After a second lap, each has the fields of all the others.
        definition = whole[name] if name in whole else TableDefinition()
        for heir in reversed(heirs):
            definition = whole[heir] = definition.changed_by(own[heir])
    return whole, cycles


def _key_paths(table: Any, path: KeyPath = ()) -> Iterator[KeyPath]:
    yield path
    if isinstance(table, dict) and len(path) < MAX_DEPTH:
        for key, value in table.items():
            yield from _key_paths(value, (*path, fold_name(key)))


def _overlay(base: Mapping[str, Any], changes: Mapping[str, Any], depth: int = MAX_DEPTH) -> dict[str, Any]:
    merged = dict(base)
    for key, value in changes.items():
        nested = depth and isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _overlay(base[key], value, depth - 1) if nested else value
    return merged
