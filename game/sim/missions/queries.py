"""Answers many questions about the entities in one pass: how many fit, how hurt they are, how near."""

import math
from enum import IntEnum
from typing import Annotated

import numpy as np

from game.compiled import entry_kernel, inline_kernel
from game.content.levels.expressions import MAX_VALUE
from game.geometry.arrays import Floats, Ints, Mask, Record, Records, Rows
from game.sim.state.entities import EntityRecords
from game.sim.state.players import PlayerRecords

ANY = -1
NO_ANCHOR, AT_POINT = -1, -2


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
        *((name, np.int32) for name in ("measure", "anchor", "choice")),
        *((name, np.int32) for name in ("owner", "kinds", "name", "order", "seen_by", "idle")),
    ],
    align=True,
)
"""`kinds` is a row of the kind sets, and `name` and `anchor` are rows of the names' ranges. `choice` numbers
the values of all the fields after it."""


@entry_kernel
def answer(
    entities: EntityRecords,
    players: PlayerRecords,
    queries: Annotated[Records, QUERY],
    wanted: Rows,
    kind_sets: Annotated[Mask, np.bool_, 2],
    ranges: Annotated[Ints, np.int64, 2],
    bearers: Rows,
    found: Rows,
) -> tuple[Floats, int]:
    """Each wanted query's measure, and how many fit the last. Their rows are left in `found`, oldest first.

    A name's rows are `bearers[ranges[name, 0] : ranges[name, 1]]`. Queries in a row that have the same
    `choice` share one look at the records, and only compare places.
    """
    total, choice, chosen, count, results = len(entities), -1, 0, 0, np.empty(len(wanted))
    rows, xs, ys, squares = np.empty(total, np.int64), np.empty(total), np.empty(total), np.empty(total)
    for item in range(len(wanted)):
        query = queries[wanted[item]]
        if query.choice != choice:
            choice, chosen = query.choice, 0
            first, end = (0, total) if query.name == ANY else (ranges[query.name, 0], ranges[query.name, 1])
            for each in range(first, end):
                row = each if query.name == ANY else bearers[each]
                entity = entities[row]
                if kind_sets[query.kinds, entity.kind] and _fits(query, entity, players):
                    rows[chosen], xs[chosen], ys[chosen] = row, entity.position.x, entity.position.y
                    chosen += 1
        for each in range(chosen):
            squares[each] = 0.0 if query.anchor == NO_ANCHOR else np.inf
        anchors = ranges[query.anchor, 1] - ranges[query.anchor, 0] if query.anchor >= 0 else 1
        for anchor in range(0 if query.anchor == NO_ANCHOR else anchors):
            x, y, own_row = query.near_x, query.near_y, -1
            if query.anchor != AT_POINT:
                own_row = bearers[ranges[query.anchor, 0] + anchor]
                x, y = entities[own_row].position.x, entities[own_row].position.y
            for each in range(chosen):
                square = (xs[each] - x) * (xs[each] - x) + (ys[each] - y) * (ys[each] - y)
                squares[each] = (
                    square if (square < squares[each]) & (rows[each] != own_row) else squares[each]
                )
        x, y, half_x, half_y, count = query.x, query.y, query.half_x, query.half_y, 0
        limit = query.within * query.within
        for each in range(chosen):
            inside = (abs(xs[each] - x) <= half_x) & (abs(ys[each] - y) <= half_y) & (squares[each] <= limit)
            squares[each], count = squares[each] if inside else -1.0, count + inside
        listed, health, full, least, digest = 0, 0.0, 0.0, np.inf, 0
        for each in range(chosen if query.measure != Measure.COUNT or item == len(wanted) - 1 else 0):
            if squares[each] >= 0:
                entity, found[listed], listed = entities[rows[each]], rows[each], listed + 1
                mixed = int(np.int64(entity.id)) * 0x2545F4914F6CDD1D
                digest ^= (mixed ^ mixed >> 29) * 0x2545F4914F6CDD1D >> 11 & (1 << 52) - 1
                health, full, least = (
                    health + entity.health,
                    full + entity.max_health,
                    min(least, squares[each]),
                )
        measures = (
            float(count),
            health / full if full else 0.0,
            min(math.sqrt(least), MAX_VALUE),
            float(digest),
        )
        results[item] = measures[query.measure]
    return results, count


@inline_kernel
def _fits(query: Record, entity: Record, players: Records) -> bool:
    return bool(
        entity.progress >= 1
        and (query.owner == ANY or entity.player == query.owner)
        and (query.order == ANY or entity.order == query.order)
        and (query.seen_by == 0 or entity.seen_by & players[query.seen_by].side != 0)
        and not (query.idle and (entity.has_queue or entity.carrier != 0))
    )
