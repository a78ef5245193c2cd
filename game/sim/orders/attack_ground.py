"""Attack ground: shell a place, whatever is there, until another order is given or queued."""

from dataclasses import dataclass

from game.compiled import entry_kernel
from game.sim.combat.targeting import MARGIN, back_off
from game.sim.movement.driving import approach, halt
from game.sim.orders.base import GroundOrder, OrderType
from game.sim.orders.queue import finish, give
from game.sim.schema import onto_map
from game.sim.shapes import distance
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import Engagement, Order
from game.sim.state.motion import Tactic
from game.sim.state.payloads import range_of
from game.sim.state.world import World
from game.sim.systems import System
from game.sim.tables import Tables, having


@dataclass(frozen=True)
class AttackGround(GroundOrder):
    """Fire at `goal` with the first weapon that has a blast."""

    order, role, unable = Order.ATTACK_GROUND, "bombards", "None of those has a weapon with a blast."
    title, description = "Attack ground", "Shell a place, to hit what can't be seen."

    def execute(self, world: World) -> None:
        give(world, self.crew(world), self.order, onto_map(world, self.goal), self.queued)


@entry_kernel
def _step(tables: Tables) -> None:
    for row in tables.by_order[having(tables, Order.ATTACK_GROUND)]:
        unit = tables.entities[row]
        own, gap = stats_of(tables.stats, unit), distance(unit.position, unit.order_goal)
        weapon = tables.payloads[own.first_payload + own.bombard_slot]
        reach, unit.tactic = range_of(own, weapon), Tactic.NONE
        if weapon.min_range <= gap <= reach:
            unit.tactic = Tactic.STAND
            halt(unit)
            if unit.has_queue and unit.ready_tick > tables.tick:
                finish(unit)
        elif own.drives and gap < weapon.min_range:
            back_off(unit, unit.order_goal, reach)
        elif not (own.drives and approach(unit, unit.order_goal, reach - MARGIN)):
            finish(unit)


TYPE = OrderType((AttackGround,), (System(_step),), engagement=Engagement.GROUND)
