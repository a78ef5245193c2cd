"""No order: a unit waits, goes after the enemies that its stance allows, and comes back."""

from enum import IntEnum

from game.compiled import entry_kernel
from game.sim.combat.targeting import engage
from game.sim.movement.driving import drive_to, halt
from game.sim.orders.base import OrderType, UnitCommand
from game.sim.orders.queue import give
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import LEASH, NO_LEASH, Engagement, Order, Stance
from game.sim.state.motion import Tactic
from game.sim.state.world import World
from game.sim.systems import System
from game.sim.tables import Tables, having


class Stop(UnitCommand):
    """Forget every order."""

    order, role = Order.NONE, "takes_orders"
    title, description = "Stop", "Forget every order."

    def execute(self, world: World) -> None:
        give(world, self.crew(world), self.order, (0, 0))


class State(IntEnum):
    WAITING = 0
    CHASING = 1
    RETURNING = 2


@entry_kernel
def _step(tables: Tables) -> None:
    for row in tables.by_order[having(tables, Order.NONE)]:
        unit = tables.entities[row]
        unit.leash = NO_LEASH if unit.stance == Stance.ATTACK else LEASH
        if unit.order_state == State.WAITING:
            unit.post = unit.position
        engage(tables, unit)
        if unit.tactic == Tactic.CHASE:
            unit.order_state = State.CHASING
        elif unit.tactic == Tactic.STAND:
            continue
        elif unit.order_state == State.CHASING and unit.stance != Stance.ATTACK:
            unit.order_state = State.RETURNING
            drive_to(unit, unit.post.x, unit.post.y, stats_of(tables.stats, unit).radius)
        elif unit.order_state == State.CHASING or not unit.driving:
            unit.order_state = State.WAITING
            halt(unit)


TYPE = OrderType((Stop,), (System(_step),), State, engagement=Engagement.NEARBY)
