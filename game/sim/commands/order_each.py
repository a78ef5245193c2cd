"""Gives many units an order each in one command, for programs that steer every unit by itself."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np
from pydantic import Field

from game.compiled import entry_kernel, kernel
from game.content.levels.level import MAX_ENTITIES
from game.geometry.arrays import Floats, Record, Records
from game.sim.orders.queue import assign
from game.sim.schema import MAX_COORDINATE, MAX_ID, Expected, PlayerCommand
from game.sim.shapes import gap_to
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Order, QueuedOrders
from game.sim.state.ids import row_of
from game.sim.state.world import World
from game.sim.tables import Tables, tables_of

LAST_ORDER = Order.HOLD
"""Those up to this one need nothing but a point or an enemy."""
_Number = Annotated[int, Field(ge=0, le=MAX_ID)]
_Metres = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]
SingleOrders = Annotated[
    tuple[tuple[_Number, Annotated[int, Field(ge=0, le=int(LAST_ORDER))], _Number, _Metres, _Metres], ...],
    Field(max_length=MAX_ENTITIES),
    Expected("`orders` must be rows of (unit, order, target, x, y), with orders from NONE to HOLD."),
]
_LINE = np.dtype(
    [("unit", np.int32), ("order", np.int32), ("target", np.int32), ("x", float), ("y", float)], align=True
)
_ORDER = QueuedOrders.record_type


@dataclass(frozen=True)
class OrderEach(PlayerCommand):
    """As one `Stop`, `Move`, `AttackMove`, `Attack` or `Hold` for each row, at a fraction of the cost.

    It passes over a row that such a command would refuse, or that the unit is carrying out already.
    """

    orders: SingleOrders

    def execute(self, world: World) -> None:
        entities, queue = world.entities, world.queued_orders
        lines, versus = np.array([*self.orders], _LINE), world.stats.versus
        if _give(tables_of(world), versus, lines, self.player):
            queue.drop(~entities.has_queue[entities.rows_of(queue.unit)])


@entry_kernel
def _give(
    tables: Tables,
    versus: Annotated[Floats, np.float64, 2],
    lines: Annotated[Records, _LINE],
    player: int,
) -> bool:
    """Returns whether any unit has lost a queue."""
    entities, index, (_, depth, width) = tables.entities, tables.id_index, tables.clearances.shape
    orders, rows, had_queue = np.zeros(len(lines), _ORDER), np.empty(1, np.int64), False
    for number, line in enumerate(lines):
        rows[0] = row_of(index, line.unit)
        if rows[0] < 0:
            continue
        unit, given = entities[rows[0]], orders[number]
        if unit.player != player or unit.progress < 1 or unit.carrier:
            continue
        own, given.order = stats_of(tables.stats, unit), line.order
        if line.order == Order.ATTACK:
            able = own.armed and _aim(given, tables, versus, unit, line.target)
            repeated = unit.order_target == line.target
        elif line.order == Order.NONE:
            able, repeated = own.takes_orders, False
        elif line.order == Order.HOLD:
            able, repeated, given.goal = own.mobile, True, unit.position
        else:
            given.goal.x = min(max(line.x, 0.0), width - 1e-6)
            given.goal.y = min(max(line.y, 0.0), depth - 1e-6)
            able, repeated = (
                own.mobile,
                unit.order_goal.x == given.goal.x and unit.order_goal.y == given.goal.y,
            )
        if able and not (repeated and unit.order == line.order and not unit.has_queue):
            had_queue, unit.has_queue = had_queue or unit.has_queue, False
            assign(entities, rows, orders[number : number + 1])
    return had_queue


@kernel
def _aim(given: Record, tables: Tables, versus: Floats, unit: Record, target: int) -> bool:
    """At an enemy that is seen or remembered. Returns whether the unit can attack it."""
    entities, index, players, stats = tables.entities, tables.id_index, tables.players, tables.stats
    side, found, kind, owner = players[unit.player].side, row_of(index, target), -1, 0
    if found >= 0 and entities[found].seen_by & side:
        kind, owner, given.goal = entities[found].kind, entities[found].player, entities[found].position
    for memory in tables.memories[: len(tables.memories) if kind < 0 else 0]:
        if memory.id == target and memory.held_by & side:
            kind, owner, given.goal = memory.kind, memory.player, memory.position
            break
    if kind < 0 or players[owner].side == side or versus[unit.kind, kind] == 0:
        return False
    given.target, own = target, stats_of(stats, unit)
    gap = gap_to(unit.position.x - given.goal.x, unit.position.y - given.goal.y, stats[kind])
    return bool(own.mobile or own.min_range <= gap <= own.range)
