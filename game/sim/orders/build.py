"""Build: drive to a site or to something damaged, and work on it until it is whole."""

from dataclasses import dataclass
from enum import IntEnum

from game.compiled import entry_kernel, kernel
from game.geometry.arrays import Ints, Record
from game.sim.economy.purchases import purchase_refusal
from game.sim.economy.sites import break_ground, lay_out, site_refusal
from game.sim.economy.work import (
    CROWDED_OUT,
    MAX_FAILED_DRIVES,
    REPORT_TICKS,
    RETRY_TICKS,
    WORK_REACH,
    build_up,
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
from game.sim.systems import System
from game.sim.tables import Tables, having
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
    title, description = "Repair", "Mend a building or a unit, or finish a site."

    def target_refusal(self, world: World, target: KnownEntity) -> str | None:
        entities, kind = world.entities, world.rules.kind_at(target.kind)
        if not allied(world, self.player, target.player) or target.row is None:
            return "Only a friendly building or unit can be repaired."
        if (
            entities.progress[target.row] >= 1
            and entities.health[target.row] >= entities.max_health[target.row]
        ):
            return f"{kind.title} is not damaged."
        if kind.grows and entities.progress[target.row] < 1 and not entities.blueprint[target.row]:
            return f"{kind.title} grows by itself."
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


def _break_ground(world: World, tables: Tables, count: int) -> None:
    break_ground(world, tables, tables.listed[:count])


@entry_kernel
def _approach(tables: Tables) -> int:
    """Lists the rows of the blueprints that builders stand by."""
    count = 0
    for row in tables.by_order[having(tables, Order.BUILD)]:
        unit = tables.entities[row]
        own, found = stats_of(tables.stats, unit), row_of(tables.id_index, unit.order_target)
        site = tables.entities[found]
        theirs = stats_of(tables.stats, site)
        if found < 0 or not _needs_work(own, site, theirs):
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
                tables.listed[count] = found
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
    return count


@entry_kernel
def _work(tables: Tables) -> None:
    for row in tables.by_order[having(tables, Order.BUILD)]:
        unit = tables.entities[row]
        if unit.order == Order.BUILD and unit.order_state == State.WORKING:
            site = tables.entities[row_of(tables.id_index, unit.order_target)]
            if not site.blueprint:
                _work_on(tables, unit, site)


@kernel
def _work_on(tables: Tables, unit: Record, site: Record) -> None:
    own = stats_of(tables.stats, unit)
    if site.progress >= 1:
        change_health(site, own.repair_rate * own.work_factor * TICK_SECONDS)
    elif not stats_of(tables.stats, site).grows:
        build_up(tables, site, own.work_factor)
    if (tables.tick + unit.id) % REPORT_TICKS == 0:
        report(tables.reports, EventType.WORKED.value, site, 0)
    if not _needs_work(own, site, stats_of(tables.stats, site)):
        finish(unit)


@kernel
def _needs_work(worker: Record, site: Record, theirs: Record) -> bool:
    """`worker` and `theirs` are stats."""
    if site.progress < 1:
        return bool(site.blueprint or not theirs.grows)
    return bool(worker.repairs and site.health < site.max_health and not site.carrier)


TYPE = OrderType((Build, Repair), (System(_approach, _break_ground), System(_work)), State)
