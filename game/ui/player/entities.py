"""Looks up the entities of an observation: by id, and by what the pointer is on."""

from itertools import compress

import numpy as np

from game.geometry.arrays import Floats, Ints
from game.render.passes.picking import Hit
from game.sim.observation import Observation
from game.sim.state.ids import row_of


def find_row(seen: Observation, entity: int | None) -> int | None:
    row = row_of(seen.entities.index, entity or 0)
    return row if row >= 0 else None


def ids_of(seen: Observation, rows: Ints) -> tuple[int, ...]:
    return tuple(seen.entities.id[rows].tolist())


def name_of(seen: Observation, row: int) -> str:
    """What the level calls an entity, or else its kind's title."""
    entities = seen.entities
    return seen.names.get(entities.id[row]) or seen.rules.kind_at(entities.kind[row]).title


def products_of(seen: Observation, kind: int) -> list[str]:
    """The kinds and upgrades that a kind makes."""
    made = np.concatenate([seen.stats.makes[kind], seen.stats.researches[kind]])
    return list(compress([*seen.rules.kinds, *seen.rules.upgrades], made))


def ring_radii(seen: Observation, rows: Ints) -> Floats:
    """The radius, in metres, of a ring that clears each entity's hull or the corners of its footprint."""
    return np.asarray(1.42 * seen.stats.radius[seen.entities.kind[rows]] + 0.05)


def target_row(seen: Observation, hit: Hit) -> int | None:
    """The entity at the pixel or, where that shows only ground or a prop, the nearest unit around it."""
    kinds, exact = seen.entities.kind, find_row(seen, hit.entity)
    if exact is not None and not seen.stats.prop[kinds[exact]]:
        return exact
    rows = (find_row(seen, each) for each in hit.nearby)
    return next((row for row in rows if row is not None and seen.stats.mobile[kinds[row]]), exact)


def selectable_row(seen: Observation, hit: Hit) -> int | None:
    """The `target_row`, unless it is a prop."""
    row = target_row(seen, hit)
    return None if row is None or seen.stats.prop[seen.entities.kind[row]] else row


def shown_statuses(seen: Observation, rows: Ints) -> Ints:
    """Their `statuses`, with -1 in place of each that only stands for a rank."""
    entities = seen.entities
    statuses, names = entities.statuses[rows], list(seen.rules.statuses)
    for place in np.flatnonzero(entities.rank[rows]).tolist():
        rank = seen.rules.kind_at(entities.kind[rows[place]]).ranks[entities.rank[rows[place]] - 1]
        statuses[place, statuses[place] == names.index(rank.status)] = -1
    return np.asarray(statuses)
