"""Answers many questions about the entities in one pass: how many fit, how hurt they are, how near."""

import math
from enum import IntEnum

import numpy as np

from game.compiled import kernel
from game.content.levels.expressions import MAX_VALUE
from game.geometry.arrays import Floats, Ints, Mask, Records

ANY = -1
NO_ANCHOR, AT_POINT = -1, -2
_NOBODY = -2


class Measure(IntEnum):
    COUNT = 0
    HEALTH = 1
    """The share that they have left, or 0."""
    DISTANCE = 2
    """From the anchor to the nearest, or `MAX_VALUE`."""
    DIGEST = 3
    """A number that changes when the set of them does."""


QUERY = np.dtype(
    [
        *((name, np.float64) for name in ("x", "y", "half_x", "half_y", "near_x", "near_y", "within")),
        *((name, np.int32) for name in ("measure", "owner", "kinds", "name", "anchor", "order", "seen_by")),
        ("idle", np.bool_),
    ],
    align=True,
)
"""`kinds` is a row of the kind sets, and `name` and `anchor` are rows of the names' ranges."""


@kernel
def answer(
    entities: Records,
    players: Records,
    queries: Records,
    wanted: Ints,
    kind_sets: Mask,
    ranges: Ints,
    bearers: Ints,
    found: Ints,
) -> tuple[Floats, int]:
    """Each wanted query's measure, and how many fit the last. Their rows are left in `found`, oldest first.

    A name's rows are `bearers[ranges[name, 0] : ranges[name, 1]]`.
    """
    total, count, gathered, results = len(entities), 0, False, np.empty(len(wanted))
    # Side by side, these are read several times faster than from the records.
    xs, ys = np.empty(total), np.empty(total)
    owners, kinds, orders = np.empty(total, np.int8), np.empty(total, np.uint16), np.empty(total, np.uint8)
    fitting = np.empty(total, np.bool_)
    for item in range(len(wanted)):
        query, count = queries[wanted[item]], 0
        x, y, half_x, half_y, owner, order = (
            query.x,
            query.y,
            query.half_x,
            query.half_y,
            query.owner,
            query.order,
        )
        allowed = kind_sets[query.kinds]
        if query.name != ANY:
            for each in range(ranges[query.name, 0], ranges[query.name, 1]):
                entity, found[count] = entities[bearers[each]], bearers[each]
                count += (
                    (abs(entity.position.x - x) <= half_x)
                    & (abs(entity.position.y - y) <= half_y)
                    & ((owner == ANY) | (entity.player == owner))
                    & ((order == ANY) | (entity.order == order))
                    & (entity.progress >= 1)
                    & allowed[entity.kind]
                )
        else:
            for row in range(0 if gathered else total):
                entity = entities[row]
                xs[row], ys[row], kinds[row], orders[row] = (
                    entity.position.x,
                    entity.position.y,
                    entity.kind,
                    entity.order,
                )
                owners[row] = entity.player if entity.progress >= 1 else _NOBODY
            gathered, candidates = True, 0
            for row in range(total):
                fitting[row] = (
                    (abs(xs[row] - x) <= half_x)
                    & (abs(ys[row] - y) <= half_y)
                    & ((owners[row] == owner) | ((owner == ANY) & (owners[row] != _NOBODY)))
                    & ((order == ANY) | (orders[row] == order))
                )
                candidates += fitting[row]
            for row in range(total if candidates else 0):
                found[np.uint64(count)] = row
                count += fitting[row] & allowed[kinds[row]]
        nearest = MAX_VALUE
        if query.anchor != NO_ANCHOR or query.seen_by or query.idle:
            candidates, count = count, 0
            for each in range(candidates):
                row = found[each]
                entity, squared = entities[row], 0.0 if query.anchor == NO_ANCHOR else np.inf
                if query.anchor == AT_POINT:
                    east, north = entity.position.x - query.near_x, entity.position.y - query.near_y
                    squared = east * east + north * north
                elif query.anchor >= 0:
                    for other in bearers[ranges[query.anchor, 0] : ranges[query.anchor, 1]]:
                        east = entity.position.x - entities[other].position.x
                        north = entity.position.y - entities[other].position.y
                        squared = squared if other == row else min(squared, east * east + north * north)
                if (
                    squared <= query.within * query.within
                    and (query.seen_by == 0 or entity.seen_by & players[query.seen_by].side)
                    and not (query.idle and (entity.has_queue or entity.carrier))
                ):
                    found[count], count, nearest = row, count + 1, min(nearest, math.sqrt(squared))
        health, full, digest = 0.0, 0.0, 0
        for each in range(count if query.measure in (Measure.HEALTH.value, Measure.DIGEST.value) else 0):
            entity = entities[found[each]]
            mixed = int(np.int64(entity.id)) * 0x2545F4914F6CDD1D
            digest ^= (mixed ^ mixed >> 29) * 0x2545F4914F6CDD1D >> 11 & (1 << 52) - 1
            health, full = health + entity.health, full + entity.max_health
        results[item] = (float(count), health / full if full else 0.0, nearest, float(digest))[query.measure]
    return results, count
