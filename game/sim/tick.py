"""One step of the simulation: every system, in order."""

from collections.abc import Callable

from game.sim.missions.triggers import run_triggers
from game.sim.movement.driving import move_units
from game.sim.state.world import World
from game.sim.systems.combat import fight
from game.sim.systems.fog import update_fog
from game.sim.systems.orders import advance_orders
from game.sim.systems.production import produce
from game.sim.systems.victory import judge

SYSTEMS: tuple[Callable[[World], None], ...] = (
    move_units,
    update_fog,
    fight,
    produce,
    advance_orders,
    run_triggers,
    judge,
)


def advance(world: World) -> None:
    world.clock.tick[0] += 1
    for system in SYSTEMS:
        system(world)
    world.recent = tuple(world.events)
    world.events.clear()
