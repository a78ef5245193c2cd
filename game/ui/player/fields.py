"""Groups the resources that a player knows of into fields, and finds those that are running out."""

from dataclasses import dataclass

import numpy as np

from game.geometry.arrays import Floats, Ints, Mask
from game.sim.observation import Observation
from game.sim.orders.gather import FIELD_RADIUS
from game.sim.state.entities import Order
from game.ui.player.relations import owned

LAST_TRIPS = 10
"""A field is running out when its miners can empty it in so many trips each: a minute or two."""


@dataclass(frozen=True, eq=False)
class ResourceFields:
    """The fields that a player knows of. Each array has an item for each."""

    centres: Floats
    credits: Floats
    """What is left, as it was last seen."""
    running_out: Mask
    """Only a field that the player mines can be."""


class FieldFinder:
    def __init__(self) -> None:
        self._grouped: tuple[bytes, Ints] = b"", np.zeros(0, int)
        self._found: tuple[Observation, ResourceFields] | None = None

    def within(self, seen: Observation) -> ResourceFields:
        if self._found is None or self._found[0] is not seen:
            self._found = seen, self._find(seen)
        return self._found[1]

    def _find(self, seen: Observation) -> ResourceFields:
        entities = seen.entities
        rows = np.flatnonzero(seen.stats.resource.take(entities.kind))
        # Sorted, since a resource changes its row whenever it passes out of sight.
        rows = rows[np.lexsort(entities.position[rows].T)]
        places = entities.position[rows]
        if self._grouped[0] != places.tobytes():
            self._grouped = places.tobytes(), _clusters(places, FIELD_RADIUS)
        field = self._grouped[1]
        sizes, credits = np.bincount(field), np.bincount(field, entities.cargo[rows]).astype(float)
        centres = np.column_stack([np.bincount(field, axis) / sizes for axis in places.T])

        field_at = np.full(len(entities) + 1, len(sizes))  # The last is for a target that is gone.
        field_at[rows] = field
        miners = np.flatnonzero(entities.order == Order.GATHER)
        miners = miners[owned(seen)[miners]]
        mined = field_at[entities.rows_of(entities.order_target[miners])]
        loads = np.bincount(mined, seen.stats.capacity[entities.kind[miners]], len(sizes) + 1)[:-1]
        return ResourceFields(centres, credits, credits < LAST_TRIPS * loads)


def _clusters(places: Floats, gap: float) -> Ints:
    """A number for each place, from 0, which it shares with all that steps of about `gap` lead to."""
    squares = (places // (gap / 3)).astype(int) @ (1, 1 << 16)
    _, firsts, square_of = np.unique(squares, return_index=True, return_inverse=True)
    points, cluster, count = places[firsts] @ (1, 1j), np.full(len(firsts), -1), 0
    while len(reached := np.flatnonzero(cluster < 0)[:1]):
        while len(reached):
            cluster[reached] = count
            rest = np.flatnonzero(cluster < 0)
            reached = rest[(abs(points[rest, None] - points[reached]) <= gap).any(axis=1)]
        count += 1
    return cluster[square_of]
