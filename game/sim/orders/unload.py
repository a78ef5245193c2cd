"""Unload: carry the passengers to a place, and let out those that can stand there."""

from dataclasses import dataclass

from game.geometry.arrays import Ints
from game.sim.movement.formation import Shape, formation
from game.sim.orders.base import OrderType, UnitCommand
from game.sim.orders.queue import finish_each, give, last_goals
from game.sim.schema import Flag, MaybeLocation, onto_map
from game.sim.state.entities import Order
from game.sim.state.world import World
from game.sim.systems import System
from game.sim.tables import rows_having, tables_of
from game.sim.transports import let_out


@dataclass(frozen=True)
class Unload(UnitCommand):
    """Let the passengers out: `at` a place, or else where the transport is."""

    at: MaybeLocation = None
    queued: Flag = False

    order, role, unable = Order.UNLOAD, "carries", "None of those has passengers."
    title, description = "Unload", "Let the passengers out."

    def crew(self, world: World) -> Ints:
        rows = super().crew(world)
        return rows.compress((world.entities.seats_used[rows] > 0) | self.queued)

    def execute(self, world: World) -> None:
        rows = self.crew(world)
        places = last_goals(world, rows) if self.queued else world.entities.position[rows]
        if self.at is not None:
            moving = world.stats.mobile[world.entities.kind[rows]]
            places[moving] = formation(world, rows[moving], onto_map(world, self.at), Shape())[0]
        give(world, rows, self.order, places, self.queued)


def _step(world: World) -> None:
    rows = rows_having(tables_of(world), Order.UNLOAD)
    if len(there := rows[~world.entities.driving[rows]]):
        let_out(world, there)
        finish_each(world, there)


TYPE = OrderType((Unload,), (System(then=_step),), drives=True)
