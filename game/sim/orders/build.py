"""Build: drive to a site or to something damaged, and work on it until it is whole."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from game.compiled import kernel
from game.geometry.arrays import Ints, Record
from game.sim.economy.purchases import purchase_refusal
from game.sim.economy.sites import SITE_HEALTH, lay_out, site_refusal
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
from game.sim.orders.base import OrderType, TargetOrder, UnitCommand, kernel_step
from game.sim.orders.queue import finish, give
from game.sim.schema import Flag, KindName, Location
from game.sim.shapes import gap_between
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Order
from game.sim.state.events import EventType, report
from game.sim.state.ids import row_of
from game.sim.state.world import TICK_SECONDS, World
from game.sim.tables import Tables
from game.sim.vision.knowledge import KnownEntity, allied


@dataclass(frozen=True)
class Build(UnitCommand):
    """Pay for a building, lay out its site at once, and send the builders to it."""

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
        give(world, rows, self.order, entities.position[site], entities.id[site], self.queued)


class Repair(TargetOrder):
    """Finish or mend a friendly building."""

    order, role, unable = Order.BUILD, "works", "None of those can repair."
    title, description = "Repair", "Mend a building, or finish one."

    def target_refusal(self, world: World, target: KnownEntity) -> str | None:
        entities, kind = world.entities, world.rules.kind_at(target.kind)
        if not allied(world, self.player, target.player) or kind.category != "building" or target.row is None:
            return "Only a friendly building can be repaired."
        if entities.progress[target.row] < 1:
            return None
        if entities.health[target.row] >= np.float32(kind.health):
            return f"{kind.title} is not damaged."
        return None if world.stats.repairs[entities.kind[self.crew(world)]].any() else self.unable


class State(IntEnum):
    SETTING_OFF = 0
    APPROACHING = 1
    WORKING = 2


@kernel
def _step(tables: Tables, rows: Ints) -> None:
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
            unit.order_state, unit.failed_drives = State.WORKING, 0
            halt(unit)
            _work(tables, unit, site)
        elif unit.order_state != State.APPROACHING:
            if tables.tick >= unit.wait_until:
                unit.order_state = State.APPROACHING
                drive_to_work(unit, site.position, theirs.radius + own.radius)
        elif not unit.driving:
            unit.failed_drives += 1
            unit.order_state, unit.wait_until = State.SETTING_OFF, tables.tick + RETRY_TICKS
            if unit.failed_drives >= MAX_FAILED_DRIVES * (2 if gap <= CROWDED_OUT else 1):
                finish(unit)


@kernel
def _work(tables: Tables, unit: Record, site: Record) -> None:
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


TYPE = OrderType((Build, Repair), kernel_step(_step), State)
