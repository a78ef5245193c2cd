"""No order: a unit waits, goes after the enemies that its stance allows, and comes back."""

from enum import IntEnum

from game.compiled import kernel
from game.geometry.arrays import Ints, Record
from game.sim.combat.targeting import MARGIN, engage
from game.sim.movement.driving import drive_to, halt
from game.sim.orders.base import OrderType, UnitCommand, kernel_step
from game.sim.orders.queue import give
from game.sim.shapes import distance, gap_between
from game.sim.state.effective_stats import stats_of
from game.sim.state.entities import LEASH, NO_LEASH, Engagement, Order, Stance
from game.sim.state.ids import row_of
from game.sim.state.motion import Tactic
from game.sim.state.world import World
from game.sim.tables import Tables


class Stop(UnitCommand):
    """Forget every order."""

    order, role = Order.NONE, "takes_orders"
    title, description = "Stop", "Forget every order."

    def execute(self, world: World) -> None:
        give(world, self.crew(world), self.order, (0, 0))


class State(IntEnum):
    WAITING = 0
    CHASING = 1
    SEEKING = 2
    """Driving to whoever hit it from out of its reach."""
    RETURNING = 3


@kernel
def _step(tables: Tables, rows: Ints) -> None:
    for row in rows:
        unit = tables.entities[row]
        hit_by, unit.attacker = unit.attacker, 0
        if unit.order_state == State.WAITING:
            unit.post = unit.position
        engage(tables, unit)
        if unit.tactic == Tactic.CHASE:
            unit.order_state = State.CHASING
        elif unit.tactic == Tactic.NONE and stats_of(tables.stats, unit).armed:
            _between_targets(tables, unit, hit_by)
        unit.leash = NO_LEASH if unit.order_state == State.WAITING else LEASH


@kernel
def _between_targets(tables: Tables, unit: Record, hit_by: int) -> None:
    own, state = stats_of(tables.stats, unit), unit.order_state
    found = row_of(tables.id_index, hit_by) if unit.stance != Stance.HOLD_FIRE else -1
    attacker = tables.entities[found]
    if found >= 0 and not attacker.seen_by & tables.players[unit.player].side:
        # The hit gives the attacker away when sight is next worked out.
        unit.attacker, found = hit_by, -1
    if found >= 0 and state != State.SEEKING:
        theirs = stats_of(tables.stats, attacker)
        leashed = unit.stance == Stance.DEFEND and distance(unit.post, attacker.position) > 2 * LEASH
        if gap_between(unit, attacker, theirs) > own.range and not leashed:
            unit.order_state = State.SEEKING
            drive_to(unit, attacker.position.x, attacker.position.y, theirs.radius + own.range - MARGIN)
    elif state == State.CHASING or (state == State.SEEKING and not unit.driving):
        if unit.stance == Stance.ATTACK:
            unit.order_state = State.WAITING
            halt(unit)
        else:
            unit.order_state = State.RETURNING
            drive_to(unit, unit.post.x, unit.post.y, own.radius)
    elif state == State.RETURNING and not unit.driving:
        unit.order_state = State.WAITING


TYPE = OrderType((Stop,), kernel_step(_step), State, engagement=Engagement.NEARBY)
