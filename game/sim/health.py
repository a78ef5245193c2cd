"""The one way in which health changes: by a hit, by repair, by an effect, by a trigger or by a test."""

import numpy as np
from numpy.typing import ArrayLike

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Ints, Numbers, Record, Rows
from game.sim.state.entities import EntityRecords
from game.sim.state.world import World


@kernel
def change_health(entity: Record, amount: float) -> None:
    """Add `amount`, which is negative for damage. An entity with none left dies at the end of the combat."""
    entity.health = min(max(entity.health + amount, 0.0), np.float64(entity.max_health))


def set_health(world: World, rows: Ints, health: ArrayLike) -> None:
    _change_each(world.entities.records, rows, np.subtract(health, world.entities.health[rows], dtype=float))


@entry_kernel
def _change_each(entities: EntityRecords, rows: Rows, amounts: Numbers) -> None:
    for index, row in enumerate(rows):
        change_health(entities[row], amounts[index])
