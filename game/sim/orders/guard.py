"""Guard: follow a friend, and join the fights around it."""

from enum import IntEnum

from game.compiled import entry_kernel
from game.sim.combat.targeting import engage
from game.sim.movement.driving import drive_to
from game.sim.orders.base import OrderType, TargetOrder
from game.sim.orders.queue import finish
from game.sim.shapes import distance, gap_to
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import LEASH, Engagement, Order
from game.sim.state.ids import row_of
from game.sim.state.motion import Tactic
from game.sim.state.world import World
from game.sim.systems import System
from game.sim.tables import Tables, having
from game.sim.vision.knowledge import KnownEntity, allied

ESCORT_GAP = 3.0


class Guard(TargetOrder):
    """Follow and defend a friend."""

    order = Order.GUARD
    title, description = "Guard", "Follow and defend a friend."

    def target_refusal(self, world: World, target: KnownEntity) -> str | None:
        if not allied(world, self.player, target.player):
            return "Only a friend can be guarded."
        if not len(self.crew_for(world, target)):
            return "A unit can't guard itself."
        return None


class State(IntEnum):
    REJOINING = 0
    FOLLOWING = 1


@entry_kernel
def _step(tables: Tables) -> None:
    for row in tables.by_order[having(tables, Order.GUARD)]:
        unit = tables.entities[row]
        found = row_of(tables.id_index, unit.order_target)
        if found < 0 or unit.has_queue:
            finish(unit)
            continue
        charge, own = tables.entities[found], stats_of(tables.stats, unit)
        unit.order_goal, theirs = charge.position, stats_of(tables.stats, charge)
        unit.leash = LEASH + theirs.radius
        if charge.hit_tick > unit.hit_tick:
            unit.attacker, unit.hit_tick = charge.attacker, charge.hit_tick
        # Guards of one another would each lead the other on, so they share a post.
        anchor = charge.post if charge.order == Order.GUARD else charge.position
        engage(tables, unit)
        if unit.tactic != Tactic.NONE:
            unit.order_state, unit.post = State.REJOINING, anchor
        elif unit.order_state == State.REJOINING or distance(unit.post, anchor) > ESCORT_GAP / 2:
            unit.order_state, unit.post = State.FOLLOWING, anchor
            if (
                gap_to(anchor.x - unit.position.x, anchor.y - unit.position.y, theirs)
                > ESCORT_GAP + own.radius
            ):
                drive_to(unit, unit.post.x, unit.post.y, theirs.radius + ESCORT_GAP + own.radius)


TYPE = OrderType((Guard,), (System(_step),), State, engagement=Engagement.NEARBY)
