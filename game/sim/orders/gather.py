"""Gather: mine whole credits from a field of resources, and bring them to the nearest drop-off."""

import math
from enum import IntEnum

import numpy as np

from game.compiled import entry_kernel, inline_kernel, kernel
from game.content.levels.level import MAX_PLAYERS
from game.geometry.arrays import Floats, Ints, Record, Records
from game.sim.economy.work import (
    CROWDED_OUT,
    MAX_FAILED_DRIVES,
    REPORT_TICKS,
    RETRY_TICKS,
    WORK_REACH,
    drive_to_work,
)
from game.sim.movement.driving import halt
from game.sim.navigation.grid import Lattices, known_grid
from game.sim.navigation.nearest import BESIDE, NO_LIMIT, nearest_of
from game.sim.orders.base import OrderType, TargetOrder
from game.sim.orders.queue import finish
from game.sim.shapes import distance, gap_between
from game.sim.state.effective_stats import kind_stats, stats_of
from game.sim.state.entities import Order
from game.sim.state.events import EventType, report
from game.sim.state.ids import index_ids, row_of
from game.sim.state.world import TICK_SECONDS, World
from game.sim.systems import System
from game.sim.tables import Tables, having
from game.sim.vision.knowledge import FixtureRecords, KnownEntity, known_fixtures
from game.sim.vision.sight import sides_seeing

FIELD_RADIUS = 10.0
"""How far from its last resource a harvester looks for another."""
EACH_RIVAL = 2.5
"""The metres that a harvester would rather drive than share a resource with one more."""
CHOICES_A_TICK = 64
"""For each side. The rest wait."""


class Gather(TargetOrder):
    """Mine `target` and its neighbours, and bring the loads home."""

    order, role, unable = Order.GATHER, "gathers", "None of those can mine."
    together = False

    def target_refusal(self, world: World, target: KnownEntity) -> str | None:
        kind = world.rules.kind_at(target.kind)
        return None if kind.category == "resource" else f"{kind.title} can't be mined."


class State(IntEnum):
    CHOOSING = 0
    """About to choose a resource or a drop-off."""
    FETCHING = 1
    MINING = 2
    DELIVERING = 3


def _let_them_choose(world: World, tables: Tables, choosers: int) -> None:
    while choosers:
        medium, player = divmod(choosers.bit_length() - 1, MAX_PLAYERS)
        known, party = (
            known_fixtures(world, player + 1),
            int(world.players.side[player + 1]) << MAX_PLAYERS * medium,
        )
        _choose(tables, known_grid(world, player + 1, medium).lattices(), known.records, party)
        choosers &= ~party


@inline_kernel
def _party_of(tables: Tables, unit: Record) -> int:
    """The bits of its side, shifted by its medium. A party plans on one grid."""
    return int(
        np.int64(tables.players[unit.player].side) << MAX_PLAYERS * stats_of(tables.stats, unit).medium
    )


@entry_kernel
def _work(tables: Tables) -> int:
    """Returns the bits of the parties whose harvesters have a choice to make."""
    choosers = 0
    for row in tables.by_order[having(tables, Order.GATHER)]:
        unit = tables.entities[row]
        if unit.order_state == State.MINING:
            _mine(tables, unit)
        elif unit.order_state != State.CHOOSING:
            _drive(tables, unit)
        if _must_choose(unit, tables.tick):
            choosers |= _party_of(tables, unit)
    return choosers


@kernel
def _must_choose(unit: Record, tick: int) -> bool:
    return bool(unit.order == Order.GATHER and unit.order_state == State.CHOOSING and tick >= unit.wait_until)


@kernel
def _gap_to(tables: Tables, unit: Record, row: int) -> float:
    if row < 0:
        return math.inf
    other = tables.entities[row]
    return float(
        gap_between(unit, other, stats_of(tables.stats, other)) - stats_of(tables.stats, unit).radius
    )


@kernel
def _sees_its_goal(tables: Tables, unit: Record) -> bool:
    """Until it does, a harvester can't know that its resource is gone."""
    return bool(sides_seeing(tables.fog, unit.order_goal, 0) & tables.players[unit.player].side)


@kernel
def _mine(tables: Tables, unit: Record) -> None:
    own, row = stats_of(tables.stats, unit), row_of(tables.id_index, unit.order_target)
    near = _gap_to(tables, unit, row) <= 2 * WORK_REACH
    if near:
        resource = tables.entities[row]
        unit.loosened += own.gather_rate * TICK_SECONDS
        whole = math.floor(unit.loosened)
        unit.loosened -= whole
        taken = max(min(float(whole), resource.cargo, own.capacity - unit.cargo), 0.0)
        unit.cargo += taken
        resource.cargo -= taken
        if (tables.tick + unit.id) % REPORT_TICKS == 0:
            report(tables.reports, EventType.MINED.value, unit, 0)
        if resource.cargo <= 0 < taken:
            report(tables.reports, EventType.DEPLETED.value, resource, 0)
    if not near or unit.cargo >= own.capacity - 1e-3:
        unit.order_state = State.CHOOSING


@kernel
def _drive(tables: Tables, unit: Record) -> None:
    delivering = unit.order_state == State.DELIVERING
    goal = row_of(tables.id_index, unit.drop_off if delivering else unit.order_target)
    gap = _gap_to(tables, unit, goal)
    if gap <= WORK_REACH:
        unit.order_state, unit.failed_drives = State.CHOOSING if delivering else State.MINING, 0
        halt(unit)
        if delivering:
            tables.players[unit.player].credits += unit.cargo
            tables.players[unit.player].earned += unit.cargo
            unit.cargo = 0
            report(tables.reports, EventType.DELIVERED.value, unit, 0)
            if unit.has_queue:
                finish(unit)
    elif goal < 0 and (delivering or _sees_its_goal(tables, unit)):
        unit.order_state = State.CHOOSING
    elif not unit.driving:
        unit.failed_drives = (unit.failed_drives + 1) % 256
        unit.order_state, unit.wait_until = (
            State.CHOOSING,
            tables.tick + RETRY_TICKS * min(unit.failed_drives, 8),
        )
        far = distance(unit.position, unit.order_goal) > CROWDED_OUT + 1
        if not delivering and unit.failed_drives >= MAX_FAILED_DRIVES and far:
            finish(unit)


@entry_kernel
def _choose(tables: Tables, lattices: Lattices, known: FixtureRecords, party: int) -> None:
    """Send a party's harvesters to resources or drop-offs. `known` is its `known_fixtures`."""
    rows, ids = tables.by_order[having(tables, Order.GATHER)], np.empty(len(known), np.int32)
    for row, fixture in enumerate(known):
        ids[row] = fixture.id
    index = index_ids(ids)
    claims, choices = np.zeros(len(known) + 1, np.int64), 0
    places, candidates = np.empty((len(known), 4)), np.empty(len(known), np.int64)
    for row in rows:
        unit = tables.entities[row]
        claims[row_of(index, unit.order_target)] += _party_of(tables, unit) == party
    for row in rows:
        unit = tables.entities[row]
        ours = _party_of(tables, unit) == party
        if not (ours and _must_choose(unit, tables.tick)) or choices == CHOICES_A_TICK:
            continue
        choices, own, mine = choices + 1, stats_of(tables.stats, unit), row_of(index, unit.order_target)
        start, reach, chosen = (unit.position.x, unit.position.y), own.radius + BESIDE, -1
        if unit.cargo < own.capacity - 1e-3:
            claims[mine] -= 1
            count = _list_resources(tables, unit, known, claims, places, candidates)
            best = nearest_of(lattices, own.radius, start, places[:count], reach)
            chosen = candidates[best] if best >= 0 else -1
            claims[chosen] += 1
            # With nothing known to be in reach, it goes and looks, once.
            unseen = mine < 0 and not unit.failed_drives and not _sees_its_goal(tables, unit)
            if chosen >= 0:
                unit.order_target, unit.order_goal = known[chosen].id, known[chosen].position
            if chosen >= 0 or unseen or (mine >= 0 and unit.cargo == 0 and not unit.failed_drives):
                unit.order_state = State.FETCHING
                half = kind_stats(tables.stats, known[chosen]).radius if chosen >= 0 else 0.5
                drive_to_work(unit, unit.order_goal, half + own.radius)
                continue
        count = _list_drop_offs(tables, unit, known, places, candidates)
        best = nearest_of(lattices, own.radius, start, places[:count], reach)
        if unit.cargo > 0 and best >= 0:
            unit.order_state, unit.drop_off = State.DELIVERING, known[candidates[best]].id
            drive_to_work(unit, known[candidates[best]].position, places[best, 2] + own.radius)
        elif unit.cargo > 0 and not unit.has_queue:
            unit.wait_until = tables.tick + RETRY_TICKS
            halt(unit)
        else:
            finish(unit)


@kernel
def _list_resources(
    tables: Tables, unit: Record, known: Records, claims: Ints, places: Floats, candidates: Ints
) -> int:
    """List for `nearest_of` those around its goal. It keeps to its own for as long as that serves well."""
    count = 0
    for row, resource in enumerate(known):
        theirs = kind_stats(tables.stats, resource)
        if (
            theirs.resource
            and resource.cargo > 0
            and distance(unit.order_goal, resource.position) <= FIELD_RADIUS
        ):
            serves = resource.id == unit.order_target and claims[row] < 2
            extra = 0.0 if unit.failed_drives else -NO_LIMIT / 2 if serves else EACH_RIVAL * claims[row]
            places[count, 0], places[count, 1] = resource.position.x, resource.position.y
            places[count, 2], places[count, 3], candidates[count] = theirs.radius, extra, row
            count += 1
    return count


@kernel
def _list_drop_offs(tables: Tables, unit: Record, known: Records, places: Floats, candidates: Ints) -> int:
    """List for `nearest_of` its owner's. One that it keeps failing to get to comes last."""
    count = 0
    for row, building in enumerate(known):
        theirs = kind_stats(tables.stats, building)
        if theirs.drop_off and building.progress >= 1 and building.player == unit.player:
            extra = NO_LIMIT / 2 if building.id == unit.drop_off and unit.failed_drives > 1 else 0.0
            places[count, 0], places[count, 1] = building.position.x, building.position.y
            places[count, 2], places[count, 3], candidates[count] = theirs.radius, extra, row
            count += 1
    return count


TYPE = OrderType((Gather,), (System(_work, _let_them_choose),), State)
