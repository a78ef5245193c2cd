"""The rules' numbers as arrays, so that `stats.speed[entities.kind]` is every entity's top speed."""

from collections.abc import Callable

import numpy as np

from game.content.kinds import Kind
from game.content.rules import Rules
from game.geometry.arrays import Array


class Stats:
    def __init__(self, rules: Rules) -> None:
        def each(read: Callable[[Kind], float], dtype: type = float) -> Array:
            return np.array([read(kind) for kind in rules.kinds.values()], dtype)

        self.mobile = each(lambda kind: kind.mobile, bool)
        self.building = each(lambda kind: kind.category == "building", bool)
        self.armed = each(lambda kind: kind.weapon is not None, bool)
        self.radius = each(lambda kind: kind.extent)
        self.footprint = each(lambda kind: 0 if kind.mobile else kind.footprint, int)
        self.health = each(lambda kind: kind.health)
        self.speed = each(lambda kind: kind.speed)
        self.acceleration = each(lambda kind: kind.acceleration)
        self.turn_rate = np.radians(each(lambda kind: kind.turn_rate))
        self.mass = each(lambda kind: kind.mass)
        self.sight = each(lambda kind: kind.sight)
        self.cost = each(lambda kind: kind.cost)
        self.supply = each(lambda kind: kind.supply, int)
        self.supply_given = each(lambda kind: kind.supply_given, int)
        self.capacity = each(lambda kind: kind.capacity)
        self.amount = each(lambda kind: kind.amount)
