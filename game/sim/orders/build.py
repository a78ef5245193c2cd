"""Build: drive to a site or to something damaged, and work on it until it is whole."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Record
from game.sim.economy.purchases import purchase_refusal
from game.sim.economy.sites import SITE_HEALTH, break_ground, lay_out, site_refusal
from game.sim.economy.work import (
    CROWDED_OUT,
    MAX_FAILED_DRIVES,
    REPORT_TICKS,
    RETRY_TICKS,
    WORK_REACH,
    advanced,
    drive_to_work,
)
from game.sim.health import change_health
from game.sim.movement.driving import halt
from game.sim.orders.base import OrderType, TargetOrder, UnitCommand
from game.sim.orders.queue import finish, give
from game.sim.schema import Flag, KindName, Location
from game.sim.shapes import distance, gap_between
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Order
from game.sim.state.events import EventType, report
from game.sim.state.ids import row_of
from game.sim.state.world import TICK_SECONDS, World
from game.sim.tables import Tables
from game.sim.vision.knowledge import KnownEntity, allied

MAX_WAIT_TICKS = 300
"""How long a builder waits for units to get off a blueprint."""
MOVED_OFF = 1.5
"""The metres that a vehicle may move before its repairer takes a new route."""


@dataclass(frozen=True)
class Build(UnitCommand):
    """Pay for a building, lay out its blueprint at once, and send the builders to it."""

    kind: KindName
    at: Location
    queued: Flag = False

    order, role = Order.BUILD, "builds"
    unable = "None of those can build that."

    def crew(self, world: World) -> Ints:
        rows = super().crew(world)
        return rows.compress(world.stats.makes[world.entities.kind[rows], world.rules.index(self.kind)])

    def refusal(self, world: World) -> str | None:
        if (kind := world.rules.kinds[self.kind]).category != "building":
            return f"{kind.title} is not a building."
        return (
            super().refusal(world)
            or purchase_refusal(world, self.player, self.kind)
            or site_refusal(world, self.player, world.rules.index(self.kind), self.at)
        )

    def execute(self, world: World) -> None:
        rows, entities = self.crew(world), world.entities
        site = lay_out(world, self.player, world.rules.index(self.kind), self.at)
        give(world, rows, self.order, entities.position[site], self.queued, target=entities.id[site])


class Repair(TargetOrder):
    """Finish a friendly site, or mend a friendly building or vehicle."""

    order, role, unable = Order.BUILD, "works", "None of those can repair."
    title, description = "Repair", "Mend a building or a vehicle, or finish a site."

    def target_refusal(self, world: World, target: KnownEntity) -> str | None:
        entities, kind = world.entities, world.rules.kind_at(target.kind)
        if not allied(world, self.player, target.player) or target.row is None:
            return "Only a friendly building or vehicle can be repaired."
        if entities.progress[target.row] >= 1 and entities.health[target.row] >= np.float32(kind.health):
            return f"{kind.title} is not damaged."
        if not len(self.crew_for(world, target)):
            return "A unit can't repair itself." if self.units == (target.id,) else self.unable
        return None

    def crew_for(self, world: World, target: KnownEntity) -> Ints:
        entities, rows = world.entities, super().crew_for(world, target)
        unfinished = target.row is not None and entities.progress[target.row] < 1
        return rows.compress(world.stats.repairs[entities.kind[rows]] | unfinished)


class State(IntEnum):
    SETTING_OFF = 0
    APPROACHING = 1
    WORKING = 2


def step(world: World, tables: Tables, rows: Ints) -> None:
    if len(reached := _approach(tables, rows)):
        break_ground(world, tables, reached)
    _work(tables, rows)


@kernel
def _approach(tables: Tables, rows: Ints) -> Ints:
    """Returns the rows of the blueprints that builders stand by."""
    reached, count = np.empty(len(rows), np.int64), 0
    for row in rows:
        unit = tables.entities[row]
        own, found = stats_of(tables.stats, unit), row_of(tables.id_index, unit.order_target)
        site = tables.entities[found]
        theirs = stats_of(tables.stats, site)
        if found < 0 or (
            site.progress >= 1 and (site.health >= np.float32(theirs.health) or not own.repairs)
        ):
            finish(unit)
            continue
        gap = gap_between(unit, site, theirs) - own.radius
        if gap <= (2 * WORK_REACH if unit.order_state == State.WORKING else WORK_REACH):
            if unit.order_state != State.WORKING:
                unit.order_state, unit.failed_drives, unit.wait_until = State.WORKING, 0, tables.tick
                halt(unit)
            if site.blueprint and tables.tick - unit.wait_until > MAX_WAIT_TICKS:
                finish(unit)
            elif site.blueprint:
                reached[count] = found
                count += 1
        elif unit.order_state != State.APPROACHING or distance(unit.goal, site.position) > MOVED_OFF:
            unit.order_goal = site.position
            if tables.tick >= unit.wait_until:
                unit.order_state, unit.has_right_of_way = State.APPROACHING, theirs.mobile
                drive_to_work(unit, site.position, theirs.radius + own.radius)
        elif not unit.driving:
            unit.failed_drives += 1
            unit.order_state, unit.wait_until = State.SETTING_OFF, tables.tick + RETRY_TICKS
            if unit.failed_drives >= MAX_FAILED_DRIVES * (2 if gap <= CROWDED_OUT else 1):
                finish(unit)
    return reached[:count]


@kernel
def _work(tables: Tables, rows: Ints) -> None:
    for row in rows:
        unit = tables.entities[row]
        if unit.order == Order.BUILD and unit.order_state == State.WORKING:
            site = tables.entities[row_of(tables.id_index, unit.order_target)]
            if not site.blueprint:
                _work_on(tables, unit, site)


@kernel
def _work_on(tables: Tables, unit: Record, site: Record) -> None:
    theirs = stats_of(tables.stats, site)
    full = np.float32(theirs.health)
    if site.progress < 1:
        before = np.float64(site.progress)
        site.progress = advanced(before, theirs.build_seconds)
        change_health(site, theirs, full * (1 - SITE_HEALTH) * (site.progress - before))
        if site.progress >= 1:
            report(tables.reports, EventType.CONSTRUCTED.value, site)
            # Rounding must not leave a scratch on a building that nobody hit.
            if site.health > 0.999 * full:
                change_health(site, theirs, theirs.health)
    else:
        change_health(site, theirs, stats_of(tables.stats, unit).repair_rate * TICK_SECONDS)
    if (tables.tick + unit.id) % REPORT_TICKS == 0:
        report(tables.reports, EventType.WORKED.value, site)
    if site.progress >= 1 and site.health >= full:
        finish(unit)


TYPE = OrderType((Build, Repair), step, State)
