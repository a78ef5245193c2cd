"""Move: drive to a place, and fire in passing."""

from game.compiled import entry_kernel
from game.sim.orders.base import GroundOrder, OrderType
from game.sim.orders.queue import finish
from game.sim.state.entities import Order
from game.sim.systems import System
from game.sim.tables import Tables, having


class Move(GroundOrder):
    """Drive as near to `goal` as the ground allows."""

    order = Order.MOVE


@entry_kernel
def _step(tables: Tables) -> None:
    for row in tables.by_order[having(tables, Order.MOVE)]:
        unit = tables.entities[row]
        if not unit.driving and (unit.has_queue or not unit.easing):
            finish(unit)


TYPE = OrderType((Move,), (System(_step),), drives=True)
