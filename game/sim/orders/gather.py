"""Gather: mine whole credits from a field of resources, and bring them to the nearest drop-off."""

import math
from enum import IntEnum

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Record
from game.sim.economy.work import (
    CROWDED_OUT,
    MAX_FAILED_DRIVES,
    REPORT_TICKS,
    RETRY_TICKS,
    WORK_REACH,
    drive_to_work,
)
from game.sim.movement.driving import halt
from game.sim.orders.base import OrderType, TargetOrder, kernel_step
from game.sim.orders.queue import finish
from game.sim.shapes import distance, gap_between
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Order
from game.sim.state.events import EventType, report
from game.sim.state.fog import EXPLORED_SHIFT
from game.sim.state.ids import row_of
from game.sim.state.world import TICK_SECONDS, World
from game.sim.tables import Tables
from game.sim.vision.knowledge import KnownEntity
from game.sim.vision.sight import fog_at, sides_seeing

FIELD_RADIUS = 10.0
"""How far from its last resource a harvester looks for another."""
EACH_RIVAL = 2.5
"""The metres that a harvester would rather drive than share a resource with one more."""


class Gather(TargetOrder):
    """Mine `target` and its neighbours, and bring the loads home."""

    order, role, unable = Order.GATHER, "gathers", "None of those can mine."

    def target_refusal(self, world: World, target: KnownEntity) -> str | None:
        kind = world.rules.kind_at(target.kind)
        return None if kind.category == "resource" else f"{kind.title} can't be mined."


class State(IntEnum):
    CHOOSING = 0
    """About to choose a resource or a drop-off."""
    FETCHING = 1
    MINING = 2
    DELIVERING = 3


@kernel
def _step(tables: Tables, rows: Ints) -> None:
    entities, claims = tables.entities, np.zeros(len(tables.entities), np.int64)
    for row in rows:
        mine = row_of(tables.id_index, entities[row].order_target)
        if mine >= 0:
            claims[mine] += 1
    for row in rows:
        unit = entities[row]
        if unit.order_state == State.MINING:
            _mine(tables, unit)
        elif unit.order_state != State.CHOOSING:
            _drive(tables, unit)
        if (
            unit.order == Order.GATHER
            and unit.order_state == State.CHOOSING
            and tables.tick >= unit.wait_until
        ):
            _choose(tables, unit, claims)


@kernel
def _gap_to(tables: Tables, unit: Record, row: int) -> float:
    if row < 0:
        return math.inf
    other = tables.entities[row]
    return float(
        gap_between(unit, other, stats_of(tables.stats, other)) - stats_of(tables.stats, unit).radius
    )


@kernel
def _unsure(tables: Tables, unit: Record) -> bool:
    """Until it sees the place, a harvester can't know that its resource is gone."""
    watched = sides_seeing(tables.fog, unit.order_goal, 0) & tables.players[unit.player].side
    return row_of(tables.id_index, unit.order_target) < 0 and not watched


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
            report(tables.reports, EventType.MINED.value, unit)
        if resource.cargo <= 0 < taken:
            report(tables.reports, EventType.DEPLETED.value, resource)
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
            report(tables.reports, EventType.DELIVERED.value, unit)
            if unit.has_queue:
                finish(unit)
    elif goal < 0 and (delivering or not _unsure(tables, unit)):
        unit.order_state = State.CHOOSING
    elif not unit.driving:
        unit.failed_drives = (unit.failed_drives + 1) % 256
        unit.order_state, unit.wait_until = (
            State.CHOOSING,
            tables.tick + RETRY_TICKS * min(unit.failed_drives, 8),
        )
        if not delivering and unit.failed_drives >= MAX_FAILED_DRIVES and gap > CROWDED_OUT:
            finish(unit)


@kernel
def _choose(tables: Tables, unit: Record, claims: Ints) -> None:
    entities, own, unsure = tables.entities, stats_of(tables.stats, unit), _unsure(tables, unit)
    mine, empty = row_of(tables.id_index, unit.order_target), unit.cargo < own.capacity - 1e-3
    if (
        empty
        and not unsure
        and (mine < 0 or entities[mine].cargo <= 0 or claims[mine] > 2 or unit.failed_drives)
    ):
        if mine >= 0:
            claims[mine] -= 1
        mine = _best_resource(tables, unit, claims)
        if mine >= 0:
            claims[mine] += 1
            unit.order_target, unit.order_goal = entities[mine].id, entities[mine].position
    if empty and (mine >= 0 or unsure):
        unit.order_state = State.FETCHING
        extent = stats_of(tables.stats, entities[mine]).radius if mine >= 0 else 0.5
        drive_to_work(unit, unit.order_goal, extent + own.radius)
    elif unit.cargo > 0:
        home = _drop_off(tables, unit, int(unit.failed_drives) // 2)
        if home >= 0:
            unit.order_state, unit.drop_off = State.DELIVERING, entities[home].id
            drive_to_work(
                unit, entities[home].position, stats_of(tables.stats, entities[home]).radius + own.radius
            )
        else:
            unit.wait_until = tables.tick + RETRY_TICKS
            halt(unit)
            if unit.has_queue:
                finish(unit)
    else:
        finish(unit)


@kernel
def _best_resource(tables: Tables, unit: Record, claims: Ints) -> int:
    best, least, rivalry = -1, math.inf, 0.0 if unit.failed_drives else EACH_RIVAL
    for row in tables.actors:
        other = tables.entities[row]
        theirs = stats_of(tables.stats, other)
        if theirs.resource and other.cargo > 0:
            score = distance(unit.position, other.position) + rivalry * claims[row]
            if score < least and distance(unit.order_goal, other.position) <= FIELD_RADIUS:
                explorers = fog_at(tables.fog, other.position, theirs.footprint) >> EXPLORED_SHIFT
                if explorers & tables.players[unit.player].side:
                    best, least = row, score
    return best


@kernel
def _drop_off(tables: Tables, unit: Record, rank: int) -> int:
    """The nearest one for rank 0, the next for rank 1, and so on round: the nearest may be out of reach."""
    best, passed, step = -1, -1.0, 0
    while step <= rank:
        best, least = -1, math.inf
        for row in tables.actors:
            other = tables.entities[row]
            theirs = stats_of(tables.stats, other)
            if theirs.drop_off and other.progress >= 1 and other.player == unit.player:
                gap = gap_between(unit, other, theirs)
                if passed < gap < least:
                    best, least = row, gap
        if best < 0 and passed < 0:
            break
        passed, step = (least, step + 1) if best >= 0 else (-1.0, step)
    return best


TYPE = OrderType((Gather,), kernel_step(_step), State)
