"""Board: drive to a transport, and get in. One that waits out of reach comes to meet the unit."""

from game.compiled import entry_kernel
from game.geometry.arrays import Ints
from game.sim.economy.work import WORK_REACH
from game.sim.movement.driving import approach, drive_to
from game.sim.orders.base import OrderType, TargetOrder
from game.sim.orders.queue import finish, give
from game.sim.shapes import gap_between
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Order
from game.sim.state.ids import row_of
from game.sim.state.world import World
from game.sim.systems import System
from game.sim.tables import Tables, having
from game.sim.transports import take_aboard
from game.sim.vision.knowledge import KnownEntity

BOARDING_REACH = 2 * WORK_REACH
"""From edge to edge."""


class Board(TargetOrder):
    """Get into a transport of the same player's. Those that find it full stay outside."""

    order, role, unable = Order.BOARD, "boards", "None of those can board."
    together = False

    def target_refusal(self, world: World, target: KnownEntity) -> str | None:
        kind = world.rules.kind_at(target.kind)
        if target.player != self.player or target.row is None or not kind.seats:
            return "Only a transport of your own can be boarded."
        if world.entities.progress[target.row] < 1:
            return f"{kind.title} is not finished."
        return None if len(self.crew_for(world, target)) else f"{kind.title} has no room."

    def crew_for(self, world: World, target: KnownEntity) -> Ints:
        entities, stats, rows = world.entities, world.stats, super().crew_for(world, target)
        used = 0 if self.queued or target.row is None else entities.seats_used[target.row]
        return rows.compress(stats.seats_taken[entities.kind[rows]] <= stats.seats[target.kind] - used)


def _get_in(world: World, tables: Tables, count: int) -> None:
    entities, there = world.entities, tables.listed[:count].copy()
    take_aboard(world, there, entities.rows_of(entities.order_target[there]))
    give(world, there, Order.NONE, (0, 0))


@entry_kernel
def _approach(tables: Tables) -> int:
    """Lists the rows of those that have reached their transports."""
    count = 0
    for row in tables.by_order[having(tables, Order.BOARD)]:
        unit = tables.entities[row]
        own, found = stats_of(tables.stats, unit), row_of(tables.id_index, unit.order_target)
        transport = tables.entities[found]
        theirs = stats_of(tables.stats, transport)
        if found < 0 or not theirs.carries:
            finish(unit)
        elif gap_between(unit, transport, theirs) - own.radius <= BOARDING_REACH:
            tables.listed[count], count = row, count + 1
        else:
            unit.order_goal = transport.position
            if not unit.driving and unit.failed_drives and theirs.drives and transport.order == Order.NONE:
                if transport.driving:
                    continue
                drive_to(transport, unit.position.x, unit.position.y, theirs.radius + own.radius)
            if not approach(unit, transport.position, theirs.radius + own.radius + WORK_REACH):
                finish(unit)
    return count


TYPE = OrderType((Board,), (System(_approach, _get_in),))
