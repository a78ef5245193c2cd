"""Move: drive to a place, and fire in passing."""

from game.compiled import entry_kernel
from game.geometry.arrays import Rows
from game.sim.orders.base import GroundOrder, OrderType, kernel_step
from game.sim.orders.queue import finish
from game.sim.state.entities import Order
from game.sim.tables import Tables


class Move(GroundOrder):
    """Drive as near to `goal` as the ground allows."""

    order = Order.MOVE


@entry_kernel
def _step(tables: Tables, rows: Rows) -> None:
    for row in rows:
        unit = tables.entities[row]
        if not unit.driving and (unit.has_queue or not unit.easing):
            finish(unit)


TYPE = OrderType((Move,), kernel_step(_step), drives=True)
