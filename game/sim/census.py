"""The entities' rows by sort, so that a system loops over only those that concern it."""

from typing import NamedTuple

import numpy as np

from game.compiled import entry_kernel
from game.geometry.arrays import Ints
from game.sim.state.entities import EntityRecords
from game.sim.state.stats import StatsRecords
from game.sim.state.world import World


class Census(NamedTuple):
    units: Ints
    """But for passengers, who are in none of these lists."""
    surface_units: Ints
    aircraft: Ints
    fixtures: Ints
    """All that doesn't move, but for landmarks."""
    landmarks: Ints
    blueprints: Ints
    actors: Ints
    """The units and the fixtures."""
    kinds_owned: Ints
    """How many there are, indexed [player, kind]."""


def _latest(_: World) -> dict[int, Census]:
    return {}


def census_of(world: World) -> Census:
    latest = world.derived(_latest)
    if world.entity_changes not in latest:
        latest.clear()
        latest[world.entity_changes] = _take_census(
            world.entities.records, world.stats.records, len(world.players)
        )
    return latest[world.entity_changes]


@entry_kernel
def _take_census(entities: EntityRecords, kinds: StatsRecords, players: int) -> Census:
    lists, owned = np.empty((7, len(entities)), np.int64), np.zeros((players, len(kinds)), np.int64)
    units = fixtures = landmarks = blueprints = actors = surface = aircraft = 0
    for row, entity in enumerate(entities):
        owned[entity.player, entity.kind] += 1
        if entity.carrier:
            continue
        mobile, flies = kinds[entity.kind].mobile, kinds[entity.kind].flies
        lists[5, surface] = lists[6, aircraft] = row
        surface, aircraft = surface + (mobile and not flies), aircraft + flies
        lists[0, units] = lists[1, fixtures] = lists[2, landmarks] = row
        lists[3, blueprints] = lists[4, actors] = row
        units, fixtures = units + mobile, fixtures + (not mobile and not entity.landmark)
        landmarks, blueprints = landmarks + entity.landmark, blueprints + entity.blueprint
        actors += not entity.landmark
    return Census(
        lists[0, :units],
        lists[5, :surface],
        lists[6, :aircraft],
        lists[1, :fixtures],
        lists[2, :landmarks],
        lists[3, :blueprints],
        lists[4, :actors],
        owned,
    )
