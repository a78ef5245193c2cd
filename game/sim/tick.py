"""One step of the simulation: every system, in order."""

from game.compiled.helpers import offer_jobs
from game.sim.combat.abilities import use_abilities
from game.sim.combat.detours import find_detours
from game.sim.combat.entity_grid import sort_by_owner
from game.sim.combat.targeting import choose_targets
from game.sim.combat.weapons import fire_weapons
from game.sim.economy.sites import refund_blocked_blueprints
from game.sim.effects.landing import land_shots
from game.sim.effects.upkeep import keep_up
from game.sim.lifecycle import remove_depleted
from game.sim.missions.triggers import run_triggers
from game.sim.movement.system import move_units
from game.sim.orders.queue import take_up_queued_orders
from game.sim.orders.system import start_orders, step_orders
from game.sim.production import produce
from game.sim.state.world import World
from game.sim.tables import tables_of
from game.sim.victory import judge
from game.sim.vision.fog import forget_what_has_moved, update_fog

# On the first start, this process compiles the systems as it comes to them, and helpers go the other way.
_DEAREST = "effects.landing combat.targeting combat.abilities combat.weapons effects.deaths effects.upkeep"
offer_jobs(*(f"game.sim.{module}" for module in _DEAREST.split()), __name__, "*")


def advance(world: World) -> None:
    world.clock.tick[0] += 1

    # No entity comes or goes until the shots land, so these systems can share the tables.
    tables, changes = tables_of(world), world.entity_changes
    start_orders(tables)
    move_units(world, tables)
    update_fog(world, tables)
    grid = sort_by_owner(tables)
    if blocked := choose_targets(tables, grid, len(world.shots)):
        find_detours(world, tables, tables.listed[:blocked])
    step_orders(world, tables)
    fire_weapons(world, tables, grid)
    use_abilities(world, tables, grid)
    land_shots(world, tables, grid)

    keep_up(world, tables if world.entity_changes == changes else tables_of(world))
    remove_depleted(world)
    refund_blocked_blueprints(world)
    produce(world)
    take_up_queued_orders(world)
    run_triggers(world)
    judge(world)
    forget_what_has_moved(world)

    world.recent = world.events.end_tick()
