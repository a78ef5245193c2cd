"""Keeps workers at work: placing a building abandons no site or crystal, and new miners go mining."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.geometry.arrays import Ints
from game.sim.commands import SetRally
from game.sim.observation import Observation
from game.sim.state.entities import Order
from game.sim.state.ids import row_of

HOME_FIELD_METRES = 25
"""A resource as near as this to a building is its own to mine."""


@dataclass(frozen=True, slots=True)
class WorkOrders:
    """The building and mining that a unit has been ordered to do."""

    sites: tuple[int, ...] = ()
    """The unfinished buildings that a unit has been told to work on, in order."""
    resource: int | None = None
    """What it has been told to mine."""


def group_by_work_orders(seen: Observation, rows: Ints) -> dict[WorkOrders, list[int]]:
    """The units' ids, by their work orders. One that has any other kind of order has none."""
    entities, queue = seen.entities, seen.queued_orders
    groups = defaultdict(list)
    for row in rows.tolist():
        later = queue.unit == entities.id[row]
        orders = [int(entities.order[row]), *queue.order[later].tolist()]
        sites, resource = [], None
        if set(orders) <= {Order.BUILD, Order.GATHER}:
            targets = [int(entities.order_target[row]), *queue.target[later].tolist()]
            for order, target in zip(orders, targets, strict=True):
                if order == Order.GATHER:
                    resource = target
                elif (site := row_of(entities.index, target)) >= 0 and entities.progress[site] < 1:
                    sites.append(target)
        groups[WorkOrders(tuple(sites), resource)].append(int(entities.id[row]))
    return groups


def sites_without_builder(seen: Observation) -> Ints:
    """The rows of the player's unfinished buildings that nobody has been told to work on."""
    entities, queue = seen.entities, seen.queued_orders
    sites = np.flatnonzero((entities.progress < 1) & (entities.player == seen.player))
    sites = sites[entities.blueprint[sites] | ~seen.stats.grows[entities.kind[sites]]]
    if not len(sites):
        return sites
    attended = {
        *entities.order_target[entities.order == Order.BUILD].tolist(),
        *queue.target[queue.order == Order.BUILD].tolist(),
    }
    return np.array([row for row in sites.tolist() if entities.id[row] not in attended], int)


def mining_rallies(seen: Observation, buildings: Ints) -> Iterator[SetRally]:
    """A rally point on the nearest resource, for each of the rows that has none."""
    entities = seen.entities
    resources = entities.position[seen.stats.resource[entities.kind]]
    for row in buildings[~np.isin(entities.id[buildings], seen.rallies.building)].tolist():
        distances = np.hypot(*(resources - entities.position[row]).T)
        if distances.min(initial=np.inf) <= HOME_FIELD_METRES:
            yield SetRally(seen.player, (int(entities.id[row]),), resources[distances.argmin()].tolist())
