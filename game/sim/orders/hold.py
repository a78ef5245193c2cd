"""Hold: stand firm, until another order is given or queued."""

from game.compiled import entry_kernel
from game.geometry.arrays import Rows
from game.sim.orders.base import OrderType, UnitCommand, kernel_step
from game.sim.orders.queue import finish
from game.sim.state.entities import Order
from game.sim.state.motion import Tactic
from game.sim.tables import Tables


class Hold(UnitCommand):
    """Stand still, and fire at whatever comes in range."""

    order = Order.HOLD
    title, description = "Hold", "Stand still, and fire at whatever comes in range."


@entry_kernel
def _step(tables: Tables, rows: Rows) -> None:
    for row in rows:
        unit = tables.entities[row]
        unit.tactic = Tactic.STAND
        if unit.has_queue:
            finish(unit)


TYPE = OrderType((Hold,), kernel_step(_step))
