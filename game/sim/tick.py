"""One step of the simulation: every system, in order."""

from collections.abc import Callable

from game.sim.movement.driving import move_units
from game.sim.state.world import World
from game.sim.systems.orders import advance_orders

SYSTEMS: tuple[Callable[[World], None], ...] = (
    move_units,
    advance_orders,
)


def advance(world: World) -> None:
    world.clock.tick[0] += 1
    for system in SYSTEMS:
        system(world)
    world.recent = tuple(world.events)
    world.events.clear()
