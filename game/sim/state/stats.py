"""The rules as arrays by kind: each kind's numbers, its roles, and what it needs and makes.

`stats.speed[entities.kind]` is every entity's top speed before upgrades; `effective_stats.py` adds those.
"""

from collections.abc import Callable, Iterable

import numpy as np

from game.content.rules.kinds import Kind, Weapon
from game.content.rules.ruleset import Rules
from game.content.rules.technology import Upgrade
from game.geometry.arrays import Array, Ints, Mask

_UNARMED = Weapon(damage=1, reload=1, range=1)


class Stats:
    def __init__(self, rules: Rules) -> None:
        self._rules, self._kinds = rules, list(rules.kinds.values())
        self._families: dict[str | None, Mask] = {}
        self._read_bodies()
        self._read_economy()
        self._read_weapons()
        self._read_technology()
        self._assign_roles()
        columns = {name: array for name, array in vars(self).items() if isinstance(array, np.ndarray)}
        fields = [(name, array.dtype) for name, array in columns.items() if array.ndim == 1]
        self.records = np.zeros(len(self._kinds), np.dtype(fields, align=True))
        """Every array that has one item for each kind, as one table for kernels."""
        for name, _ in fields:
            self.records[name] = columns[name]

    def counts_as(self, name: str | None) -> Mask:
        """The kind of that name, and those based on it."""
        if name not in self._families:
            self._families[name] = np.array([name in each for each in self._rules.lineages.values()], bool)
        return self._families[name]

    def unmet_requirements(self, product: Kind | Upgrade, owned: Ints) -> list[str]:
        """The names in `requires` that none of the `owned` kinds counts as."""
        return [needed for needed in product.requires if not self.counts_as(needed)[owned].any()]

    def _read_bodies(self) -> None:
        each = self._each
        self.radius = each(lambda kind: kind.extent)
        self.footprint = each(lambda kind: kind.cells_across, int)
        self.health = each(lambda kind: kind.health)
        self.toughness = each(lambda _: 1)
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

    def _read_weapons(self) -> None:
        def each(read: Callable[[Weapon], float], dtype: type = float) -> Array:
            return self._each(lambda kind: read(kind.weapon) if kind.weapon else 0, dtype)

        kinds = self._kinds
        self.armed = each(lambda _: True, bool)
        self.homing = each(lambda weapon: weapon.homing, bool)
        self.fires_moving = each(lambda weapon: weapon.fires_moving, bool)
        self.damage = each(lambda weapon: weapon.damage)
        self.reload = each(lambda weapon: weapon.reload)
        # Range counts from the centre, so even the shortest has to reach past the hull.
        self.range = np.maximum(each(lambda weapon: weapon.range), self.radius + 0.6) * self.armed
        self.min_range = each(lambda weapon: weapon.min_range)
        self.splash = each(lambda weapon: weapon.splash)
        self.shot_speed = each(lambda weapon: weapon.shot_speed)
        self.turret_rate = np.radians(each(lambda weapon: weapon.turn_rate))
        self.high_ground = each(lambda weapon: weapon.high_ground)
        self.versus = np.array(
            [[(kind.weapon or _UNARMED).versus.get(other.armour, 1) for other in kinds] for kind in kinds],
            float,
        ).reshape(len(kinds), len(kinds))
        """`versus[attacker, victim]` multiplies the damage."""
        self.best_multiple = self.versus.max(axis=1, initial=0)

    def _read_technology(self) -> None:
        self.makes = self._makers(kind.built_at for kind in self._kinds)
        """`makes[maker, kind]`: whether a building trains that unit, or a unit puts up that building."""
        self.makes &= np.outer(self.building, self.mobile) | np.outer(self.mobile, self.building)
        self.researches = self._makers(upgrade.built_at for upgrade in self._rules.upgrades.values())
        """`researches[building, upgrade]`."""

    def _assign_roles(self) -> None:
        """What a kind is for. Orders, the HUD, the checks and the computer player all ask here."""
        self.gathers = self._each(lambda kind: kind.gathers, bool)
        self.builds = self.mobile & self.makes.any(axis=1)
        self.repairs = self.mobile & (self.repair_rate > 0)
        self.works = self.builds | self.repairs
        self.trains = self.building & self.makes.any(axis=1)
        self.takes_orders = self.mobile | self.armed
        self.army = self.mobile & ~self.gathers
        self.fights = self.army & self.armed & (self.speed > 0)

    def _each(self, read: Callable[[Kind], float], dtype: type = float) -> Array:
        return np.array([read(kind) for kind in self._kinds], dtype)

    def _makers(self, names: Iterable[str | None]) -> Mask:
        columns = [self.counts_as(name) for name in names]
        return np.array(columns, bool).reshape(len(columns), len(self._kinds)).T


_LATEST: dict[object, Stats] = {}


def stats_for(rules: Rules) -> Stats:
    """Matches under the same rules share one: don't write to it."""
    stats = _LATEST.get(rules.layers)
    if stats is None:
        _LATEST.clear()
        stats = _LATEST[rules.layers] = Stats(rules)
    return stats
