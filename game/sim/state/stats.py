"""The rules as arrays by kind: each kind's numbers, its roles, and what it needs and makes.

`stats.speed[entities.kind]` is every entity's top speed before upgrades; `effective_stats.py` adds those.
"""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel
from game.content.rules.abilities import Ability
from game.content.rules.effects import StatusEffect
from game.content.rules.kinds import MAX_RANKS, Kind, Weapon
from game.content.rules.ruleset import Rules
from game.content.rules.technology import Upgrade
from game.content.rules.values import MAX_ABILITIES, MAX_WEAPONS
from game.geometry.arrays import Array, Flags, Floats, Ints, Mask, Record, Records
from game.sim.state.modifiers import HULL_REACH, ModifierRecords, modifier_records, modify
from game.sim.state.motion import Medium
from game.sim.state.payloads import payload_records
from game.sim.state.time import ticks_in

FACTORS = (
    "toughness",
    *(f"{each}_factor" for each in ("damage", "reload", "range", "splash", "cooldown", "work")),
)
"""The stats that are 1 until an upgrade or a status changes them."""


class Stats:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._kinds = rules, list(rules.kinds.values())
        self._families: dict[str | None, Mask] = {}
        self._read_bodies()
        self._read_economy()
        self._read_payloads()
        self._read_weapons()
        self._read_abilities()
        self._read_ranks()
        self._read_technology()
        self._assign_roles()
        self.cloaks_buildings = self._can_cloak()[self.building].any()
        columns = {name: np.ones(len(self._kinds)) for name in FACTORS} | {
            name: array
            for name, array in vars(self).items()
            if isinstance(array, np.ndarray) and array.ndim == 1 and not array.dtype.names
        }
        fields = sorted(
            ((name, array.dtype) for name, array in columns.items()), key=lambda it: it[1].itemsize
        )
        self.records: Records = np.zeros(len(self._kinds), np.dtype(fields, align=True))
        """Every array that has one item for each kind, as one table for kernels."""
        for name, _ in fields:
            self.records[name] = columns[name]
        self.upgraded = lru_cache(maxsize=32)(self._upgraded)
        """`records` for a player who has some upgrades, by their names."""

    def payload_spec(self, kind: int, slot: int) -> Weapon | Ability:
        """What a shot or an event with that `kind` and `slot` carries."""
        if slot < MAX_WEAPONS:
            return self._kinds[kind].arsenal[slot]
        return self._rules.abilities[self.abilities[kind][slot - MAX_WEAPONS]]

    def has_payload(self, kinds: Ints, slots: Ints) -> Mask:
        counts = np.array([len(each) for each in self.abilities], int)
        return np.asarray(
            slots < np.where(slots < MAX_WEAPONS, self.weapons[kinds], MAX_WEAPONS + counts[kinds])
        )

    def ability_slots(self, name: str) -> Ints:
        """Each kind's slot for an ability; -1 for one that can never have it."""
        return np.array([each.index(name) if name in each else -1 for each in self.abilities], np.int64)

    def ability_payloads(self, name: str) -> Ints:
        """Its row in `payloads`, for each kind that can have an ability."""
        return np.asarray(self.first_payload + self.weapons + self.ability_slots(name))

    def with_statuses(self, records: Records, kind: int, statuses: Ints) -> Records:
        """A copy of one kind's record, changed by the `statuses` column of an entity."""
        changed = records[kind : kind + 1].copy()
        for status in statuses[statuses >= 0].tolist():
            _modify_each(changed, np.ones(1, bool), self.statuses, status)
        return changed

    def counts_as(self, name: str | None) -> Mask:
        """The kind of that name, and those based on it."""
        if name not in self._families:
            self._families[name] = np.array([name in each for each in self._rules.lineages.values()], bool)
        return self._families[name]

    def unmet_requirements(
        self, product: Kind | Upgrade | Ability, owned: Ints, upgrades: Collection[str] = ()
    ) -> list[str]:
        """The names in `requires` that are not among the `upgrades`, and that no `owned` kind counts as."""
        return [it for it in product.requires if it not in upgrades and not self.counts_as(it)[owned].any()]

    def _upgraded(self, upgrades: frozenset[str]) -> Records:
        records = self.records.copy()
        for index, (name, upgrade) in enumerate(self._rules.upgrades.items()):
            if name in upgrades:
                gains = np.array([self._rules.gains(kind, upgrade) for kind in self._rules.names], bool)
                _modify_each(records, gains, self._upgrade_modifiers, index)
                for ability in upgrade.abilities:
                    records["usable"][gains] |= (1 << self.ability_slots(ability)[gains]).astype(np.uint8)
        return records

    def _read_bodies(self) -> None:
        each = self._each
        self.radius = each(lambda kind: kind.extent)
        self.footprint = each(lambda kind: kind.cells_across, int)
        self.health = each(lambda kind: kind.health)
        self.shield = each(lambda kind: kind.shield)
        self.regeneration = each(lambda kind: kind.regeneration)
        self.cloaked = each(lambda kind: kind.cloaked, bool)
        self.detects = each(lambda kind: kind.detects, bool)
        self.stunned, self.invulnerable = each(lambda _: False, bool), each(lambda _: False, bool)
        self.medium = each(
            lambda kind: Medium[kind.moves.upper()] if kind.mobile else Medium.GROUND, np.uint8
        )
        self.flies = each(lambda kind: kind.flies, bool)
        self.seats = each(lambda kind: kind.seats, np.int16)
        self.seats_taken = each(lambda kind: kind.seats_taken, np.int16)
        self.speed = each(lambda kind: kind.speed)
        self.acceleration = each(lambda kind: kind.acceleration)
        self.turn_rate = np.radians(each(lambda kind: kind.turn_rate))
        self.mass = each(lambda kind: kind.mass)
        self.sight = each(lambda kind: kind.sight)
        self.known_radius = each(lambda kind: kind.known_radius)
        self.mobile = each(lambda kind: kind.mobile, bool)
        self.building = each(lambda kind: kind.category == "building", bool)
        self.resource = each(lambda kind: kind.category == "resource", bool)
        self.prop = each(lambda kind: kind.category == "prop", bool)

    def _read_economy(self) -> None:
        each = self._each
        self.cost = each(lambda kind: kind.cost)
        self.worth = each(lambda kind: kind.worth)
        self.batch = each(lambda kind: kind.batch if kind.mobile else 1, np.int16)
        self.grows = each(lambda kind: kind.grows, bool)
        self.built_near = each(lambda kind: kind.built_near, bool)
        self.build_radius = each(lambda kind: kind.build_radius)
        self.build_seconds = each(lambda kind: kind.build_seconds)
        self.supply = each(lambda kind: kind.supply, int)
        self.supply_given = each(lambda kind: kind.supply_given, int)
        self.capacity = each(lambda kind: kind.capacity)
        self.gather_rate = each(lambda kind: kind.gather_rate)
        self.repair_rate = each(lambda kind: kind.repair_rate)
        self.amount = each(lambda kind: kind.amount)
        self.vital = each(lambda kind: kind.vital, bool)
        self.drop_off = each(lambda kind: kind.drop_off, bool)
        self.in_lines = each(lambda kind: kind.in_lines, bool)

    def _read_payloads(self) -> None:
        rules = self._rules
        self.abilities = [
            [it for it in slots if it in rules.abilities][:MAX_ABILITIES]
            for slots in rules.ability_slots.values()
        ]
        """Each kind's names, by slot."""
        by_kind: list[list[Weapon | Ability]] = [
            [*kind.arsenal, *(rules.abilities[name] for name in names)]
            for kind, names in zip(self._kinds, self.abilities, strict=True)
        ]
        self.payload_specs = [spec for specs in by_kind for spec in specs]
        self.payloads, self.effects = payload_records(rules, self.payload_specs)
        counts = np.array([len(specs) for specs in by_kind], np.int32)
        self.first_payload = counts.cumsum(dtype=np.int32) - counts
        self.most_payloads = int(counts.max(initial=0))
        self._armours = np.unique([kind.armour for kind in self._kinds], return_inverse=True)
        multiples = [self.multiples_of(spec) for spec in self.payload_specs]
        self.multiples = np.array(multiples, float).reshape(len(multiples), len(self._kinds))
        """`multiples[payload, kind]` multiplies the damage. It is 0 for what a payload can't affect."""

    def multiples_of(self, spec: Weapon | Ability) -> Floats:
        reached = np.where(self.flies, "air" in spec.targets, "ground" in spec.targets) & (
            self.mobile | self.building
        )
        if isinstance(spec, Weapon):
            names, classes = self._armours
            return np.asarray(np.array([spec.versus.get(name, 1.0) for name in names])[classes] * reached)
        if spec.category:
            reached &= self.mobile if spec.category == "unit" else self.building
        if spec.applies_to:
            reached &= np.any([self.counts_as(name) for name in spec.applies_to], axis=0)
        return np.asarray(reached, float)

    def _read_weapons(self) -> None:
        each, kinds = self._each, self._kinds
        self.weapons = each(lambda kind: len(kind.arsenal), np.uint8)
        self.armed = self.weapons > 0
        longest = each(lambda kind: max((it.range for it in kind.arsenal), default=0))
        self.range = np.maximum(longest, self.radius + HULL_REACH) * self.armed
        """That of its longest weapon."""
        self.min_range = each(lambda kind: kind.arsenal[0].min_range if kind.arsenal else 0)
        self.splash = each(lambda kind: kind.arsenal[0].splash if kind.arsenal else 0)
        self.hits_ground = each(lambda kind: any("ground" in it.targets for it in kind.arsenal), bool)
        self.hits_air = each(lambda kind: any("air" in it.targets for it in kind.arsenal), bool)
        shelling = [[it.splash > 0 and "ground" in it.targets for it in kind.arsenal] for kind in kinds]
        self.bombards = np.array([any(flags) for flags in shelling], bool)
        self.bombard_slot = np.array([flags.index(True) if any(flags) else 0 for flags in shelling], np.uint8)
        self.versus = np.zeros((len(kinds), len(kinds)))
        """`versus[attacker, victim]`: the multiple of the first weapon that can hit it, or 0."""
        for kind, first in enumerate(self.first_payload.tolist()):
            for multiples in self.multiples[first : first + int(self.weapons[kind])]:
                self.versus[kind] += multiples * (self.versus[kind] == 0)
        self.best_multiple = self.versus.max(axis=1, initial=0)

    def _read_abilities(self) -> None:
        def slots(chosen: Callable[[Kind, str, Ability], bool]) -> Ints:
            abilities = self._rules.abilities
            bits = [
                sum(chosen(kind, name, abilities[name]) << slot for slot, name in enumerate(names))
                for kind, names in zip(self._kinds, self.abilities, strict=True)
            ]
            return np.array(bits, np.uint8)

        self.usable = slots(lambda kind, name, _: name in kind.abilities)
        """A bit for each slot whose ability it has. Upgrades add more."""
        self.auras = slots(lambda _, __, ability: ability.use == "aura")
        self.autocasts = slots(lambda _, __, ability: ability.autocast)
        self.on_death = slots(lambda _, __, ability: ability.use == "death")
        self.uses_abilities = slots(lambda _, __, ability: ability.ordered) > 0
        rules = self._rules
        self.delays = np.zeros((len(self._kinds), MAX_ABILITIES), np.int32)
        """Indexed [kind, slot]: the ticks until an ability is first ready."""
        for kind, names in enumerate(self.abilities):
            self.delays[kind, : len(names)] = [ticks_in(rules.abilities[name].delay) for name in names]
        self.statuses = modifier_records(rules.statuses.values())
        self._upgrade_modifiers = modifier_records(rules.upgrades.values())

    def _read_ranks(self) -> None:
        self.ranks = self._each(lambda kind: len(kind.ranks), np.uint8)
        shape, statuses = (
            (len(self._kinds), MAX_RANKS),
            {name: index for index, name in enumerate(self._rules.statuses)},
        )
        self.rank_experience, self.rank_statuses = np.zeros(shape), np.zeros(shape, np.int64)
        """Indexed [kind, the ranks that it has already]."""
        for kind, ranks in enumerate(each.ranks for each in self._kinds):
            self.rank_experience[kind, : len(ranks)] = [each.experience for each in ranks]
            self.rank_statuses[kind, : len(ranks)] = [statuses.get(each.status, 0) for each in ranks]

    def _read_technology(self) -> None:
        self.makes = self._makers(self._kinds)
        """`makes[maker, kind]`: whether a building trains that unit, or a unit puts up that building."""
        self.makes &= np.outer(self.building, self.mobile) | np.outer(self.mobile, self.building)
        self.researches = self._makers(self._rules.upgrades.values())
        """`researches[building, upgrade]`."""

    def _assign_roles(self) -> None:
        """What a kind is for. Orders, the HUD, the checks and the computer player all ask here."""
        self.gathers = self._each(lambda kind: kind.gathers, bool)
        self.builds = self.mobile & self.makes.any(axis=1)
        self.repairs = self.mobile & (self.repair_rate > 0)
        self.works = self.builds | self.repairs
        self.trains = self.building & self.makes.any(axis=1)
        self.takes_orders = self.mobile | self.armed | self.uses_abilities
        self.carries = self.seats > 0
        self.boards = self.mobile & ~self.flies & ~self.carries
        self.drives = self.mobile & (self.speed > 0)
        self.army = self.mobile & ~self.gathers
        self.fights = self.army & self.armed & self.drives
        self.supports = self.army & ~self.hits_ground

    def _can_cloak(self) -> Mask:
        """The kinds that are cloaked, or that an upgrade, a weapon or an ability can make so."""
        rules, able = self._rules, self.cloaked.copy()
        cloaks = {name for name, status in rules.statuses.items() if status.cloaked}
        for upgrade in (it for it in rules.upgrades.values() if it.cloaked):
            able |= [rules.gains(name, upgrade) for name in rules.names]
        for payload, spec in enumerate(self.payload_specs):
            for effect in (it for it in spec.effects if isinstance(it, StatusEffect) and it.status in cloaks):
                if effect.on == "user" or (isinstance(spec, Ability) and spec.affected == "self"):
                    able[self.first_payload.searchsorted(payload, "right") - 1] = True
                else:
                    able |= self.multiples[payload] > 0
        return able

    def _each(self, read: Callable[[Kind], float], dtype: type = float) -> Array:
        return np.array([read(kind) for kind in self._kinds], dtype)

    def _makers(self, products: Iterable[Kind | Upgrade]) -> Mask:
        factions = np.array([kind.faction or "" for kind in self._kinds], str)
        columns = [
            self.counts_as(it.built_at) & (np.isin(factions, ["", it.faction]) if it.faction else True)
            for it in products
        ]
        return np.array(columns, bool).reshape(len(columns), len(self._kinds)).T


@entry_kernel
def _modify_each(records: "StatsRecords", chosen: Flags, modifiers: ModifierRecords, index: int) -> None:
    for kind in range(len(records)):
        if chosen[kind]:
            modify(records[kind], modifiers[index])


_LATEST: dict[object, Stats] = {}


def stats_for(rules: Rules) -> Stats:
    """Matches under the same rules share one: don't write to it."""
    stats = _LATEST.get(rules.layers)
    if stats is None:
        _LATEST.clear()
        stats = _LATEST[rules.layers] = Stats(rules)
    return stats


_STATS = Stats(Rules({}, {}, {}, {}, {}, {}, (), {})).records.dtype
StatsRecords = Annotated[Records, _STATS]
StatsRecord = Annotated[Record, _STATS, 0]
