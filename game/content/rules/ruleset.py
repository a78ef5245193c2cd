"""The kinds, upgrades, statuses, abilities and factions of a match, and the files that define them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from pydantic import Field

from game.content.files.documents import Document, Name, Spec
from game.content.files.sources import Source
from game.content.files.toml_positions import KeyPath
from game.content.rules.abilities import Ability
from game.content.rules.inheritance import TableDefinition
from game.content.rules.kinds import Kind
from game.content.rules.statuses import Status
from game.content.rules.technology import Faction, Upgrade
from game.content.rules.values import Titled

MAX_KINDS = 1000
SECTIONS: dict[str, type[Titled]] = {
    "kinds": Kind,
    "upgrades": Upgrade,
    "statuses": Status,
    "abilities": Ability,
    "factions": Faction,
}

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
