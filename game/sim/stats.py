"""The rules' numbers as arrays, so that `stats.speed[entities.kind]` is every entity's top speed."""

from collections.abc import Callable, Iterable

import numpy as np

from game.content.kinds import Kind, Weapon
from game.content.rules import Rules
from game.geometry.arrays import Array, Mask

_WHOLE = ("footprint",)
_FLAGS = (
    "mobile",
    "building",
    "resource",
    "armed",
    "vital",
    "drop_off",
    "in_lines",
    "homing",
    "fires_moving",
)
_REAL = (
    "radius", "health", "sight", "build_seconds", "capacity", "gather_rate", "repair_rate",
    "damage", "reload", "range", "min_range", "splash", "shot_speed", "turret_rate", "high_ground",
    "best_multiple",
)  # fmt: skip
RECORD = np.dtype(
    [(name, dtype) for names, dtype in ((_REAL, float), (_WHOLE, int), (_FLAGS, bool)) for name in names],
    align=True,
)
_UNARMED = Weapon(damage=1, reload=1, range=1)


class Stats:
    def __init__(self, rules: Rules) -> None:
        kinds = list(rules.kinds.values())

        def each(read: Callable[[Kind], float], dtype: type = float) -> Array:
            return np.array([read(kind) for kind in kinds], dtype)

        def weapons(read: Callable[[Weapon], float], dtype: type = float) -> Array:
            return each(lambda kind: read(kind.weapon) if kind.weapon else 0, dtype)

        self.mobile = each(lambda kind: kind.mobile, bool)
        self.building = each(lambda kind: kind.category == "building", bool)
        self.resource = each(lambda kind: kind.category == "resource", bool)
        self.armed = each(lambda kind: kind.weapon is not None, bool)
        self.radius = each(lambda kind: kind.extent)
        self.footprint = each(lambda kind: 0 if kind.mobile else kind.footprint, int)
        self.health = each(lambda kind: kind.health)
        self.speed = each(lambda kind: kind.speed)
        self.acceleration = each(lambda kind: kind.acceleration)
        self.turn_rate = np.radians(each(lambda kind: kind.turn_rate))
        self.mass = each(lambda kind: kind.mass)
        self.sight = each(lambda kind: kind.sight)
        self.known_radius = each(lambda kind: kind.known_radius)
        self.cost = each(lambda kind: kind.cost)
        self.build_seconds = each(lambda kind: kind.build_seconds)
        self.supply = each(lambda kind: kind.supply, int)
        self.supply_given = each(lambda kind: kind.supply_given, int)
        self.vital = each(lambda kind: kind.vital, bool)
        self.drop_off = each(lambda kind: kind.drop_off, bool)
        self.in_lines = each(lambda kind: kind.in_lines, bool)
        self.capacity = each(lambda kind: kind.capacity)
        self.gather_rate = each(lambda kind: kind.gather_rate)
        self.repair_rate = each(lambda kind: kind.repair_rate)
        self.amount = each(lambda kind: kind.amount)
        self.gathers = self.mobile & (self.capacity > 0) & (self.gather_rate > 0)

        self.damage = weapons(lambda weapon: weapon.damage)
        self.reload = weapons(lambda weapon: weapon.reload)
        # Range counts from the centre, so even the shortest has to reach past the hull.
        self.range = np.maximum(weapons(lambda weapon: weapon.range), self.radius + 0.6) * self.armed
        self.min_range = weapons(lambda weapon: weapon.min_range)
        self.splash = weapons(lambda weapon: weapon.splash)
        self.shot_speed = weapons(lambda weapon: weapon.shot_speed)
        self.turret_rate = np.radians(weapons(lambda weapon: weapon.turn_rate))
        self.high_ground = weapons(lambda weapon: weapon.high_ground)
        self.homing = weapons(lambda weapon: weapon.homing, bool)
        self.fires_moving = weapons(lambda weapon: weapon.fires_moving, bool)
        self.versus = np.array(
            [[(kind.weapon or _UNARMED).versus.get(other.armour, 1) for other in kinds] for kind in kinds],
            float,
        ).reshape(len(kinds), len(kinds))
        """`versus[attacker, victim]` multiplies the damage."""
        self.best_multiple = self.versus.max(axis=1, initial=0)

        self._lineages = [_lineage(rules, name) for name in rules.kinds]
        self.makes = self._makers(kind.built_at for kind in kinds)
        """`makes[maker, kind]`: whether a building trains that unit, or a unit puts up that building."""
        self.makes &= np.outer(self.building, self.mobile) | np.outer(self.mobile, self.building)
        self.researches = self._makers(upgrade.built_at for upgrade in rules.upgrades.values())
        """`researches[building, upgrade]`."""
        self.builds = self.mobile & self.makes.any(axis=1)

        self.records = np.zeros(len(kinds), RECORD)
        """What kernels need of each kind, as one argument."""
        for name in RECORD.names or ():
            self.records[name] = getattr(self, name)

    def counts_as(self, name: str | None) -> Mask:
        """The kind of that name, and those based on it."""
        return np.array([name in lineage for lineage in self._lineages], bool)

    def _makers(self, names: Iterable[str | None]) -> Mask:
        columns = [self.counts_as(name) for name in names]
        return np.array(columns, bool).reshape(len(columns), len(self._lineages)).T


_LATEST: dict[object, Stats] = {}


def stats_of(rules: Rules) -> Stats:
    """Matches under the same rules share one: don't write to it."""
    stats = _LATEST.get(rules.layers)
    if stats is None:
        _LATEST.clear()
        stats = _LATEST[rules.layers] = Stats(rules)
    return stats


def _lineage(rules: Rules, name: str | None) -> set[str]:
    names: set[str] = set()
    while name is not None and name in rules.kinds and name not in names:
        names.add(name)
        name = rules.kinds[name].based_on
    return names
