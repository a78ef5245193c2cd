"""The entities' rows by sort, so that a system loops over only those that concern it."""

from typing import Annotated, NamedTuple

import numpy as np

from game.compiled import entry_kernel
from game.geometry.arrays import Ints
from game.sim.state.entities import EntityRecords
from game.sim.state.stats import StatsRecords
from game.sim.state.world import World

_Counts = Annotated[Ints, np.int64, 2]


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
        entities, kinds = world.entities.records, world.stats.records
        lists = np.empty((len(Census._fields) - 1, len(entities)), np.int64)
        owned = np.zeros((len(world.players), len(kinds)), np.int64)
        counts = _take_census(entities, kinds, lists, owned)
        rows = [each[:count] for each, count in zip(lists, counts, strict=True)]
        latest[world.entity_changes] = Census._make([*rows, owned])
    return latest[world.entity_changes]


@entry_kernel
def _take_census(
    entities: EntityRecords, kinds: StatsRecords, lists: _Counts, owned: _Counts
) -> tuple[int, ...]:
    """Fill in a line of `lists` for each of the `Census`'s lists of rows, and return their lengths."""
    units = surface = aircraft = fixtures = landmarks = blueprints = actors = 0
    for row, entity in enumerate(entities):
        owned[entity.player, entity.kind] += 1
        if entity.carrier:
            continue
        mobile, flies = kinds[entity.kind].mobile, kinds[entity.kind].flies
        lists[0, units] = lists[1, surface] = lists[2, aircraft] = lists[3, fixtures] = row
        lists[4, landmarks] = lists[5, blueprints] = lists[6, actors] = row
        units, surface, aircraft = units + mobile, surface + (mobile and not flies), aircraft + flies
        fixtures, landmarks = fixtures + (not mobile and not entity.landmark), landmarks + entity.landmark
        blueprints, actors = blueprints + entity.blueprint, actors + (not entity.landmark)
    return units, surface, aircraft, fixtures, landmarks, blueprints, actors
