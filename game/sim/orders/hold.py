"""Hold: stand firm, until another order is given or queued."""

from game.compiled import entry_kernel
from game.sim.orders.base import OrderType, UnitCommand
from game.sim.orders.queue import finish
from game.sim.state.entities import Order
from game.sim.state.motion import Tactic
from game.sim.systems import System
from game.sim.tables import Tables, having


class Hold(UnitCommand):
    """Stand still, and fire at whatever comes in range."""

    order = Order.HOLD
    title, description = "Hold", "Stand still, and fire at whatever comes in range."


@entry_kernel
def _step(tables: Tables) -> None:
    for row in tables.by_order[having(tables, Order.HOLD)]:
        unit = tables.entities[row]
        unit.tactic = Tactic.STAND
        if unit.has_queue:
            finish(unit)


TYPE = OrderType((Hold,), (System(_step),))
