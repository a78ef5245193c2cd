"""One step of the simulation: every system, in order."""

from game.compiled.helpers import offer_jobs
from game.sim.census import census_of
from game.sim.combat import abilities, entity_grid, targeting, weapons
from game.sim.combat.abilities import use_abilities
from game.sim.combat.detours import find_detours
from game.sim.combat.entity_grid import EntityGrid, sort_by_owner
from game.sim.combat.targeting import choose_targets
from game.sim.combat.weapons import fire_weapons
from game.sim.economy.sites import find_blocked_blueprints, refund_listed
from game.sim.effects import deaths, landing, upkeep
from game.sim.effects.landing import Outcomes, drop_landed_shots, finish_landing, land_shots
from game.sim.effects.upkeep import clear_up, pass_time
from game.sim.lifecycle import find_depleted, remove_depleted
from game.sim.missions.triggers import run_triggers
from game.sim.movement.system import MOVEMENT
from game.sim.orders import attack, none
from game.sim.orders.queue import take_up_queued_orders
from game.sim.orders.system import ORDER_SYSTEMS, start_orders
from game.sim.production import deliver_listed, work_on_queues
from game.sim.state.world import World
from game.sim.systems import System, run_ticks
from game.sim.victory import judge, without_vitals
from game.sim.vision.fog import find_moved, forget_moved, update_sight, watch

SYSTEMS = (
    # No entity comes or goes until the shots land, so until then a row means one entity.
    System(start_orders),
    *MOVEMENT,
    System(watch, update_sight),
    System(sort_by_owner, scratch=(EntityGrid,)),
    System(choose_targets, find_detours, (EntityGrid,)),
    *ORDER_SYSTEMS,
    System(fire_weapons, scratch=(EntityGrid,)),
    System(use_abilities, scratch=(EntityGrid,)),
    System(land_shots, finish_landing, (EntityGrid, Outcomes)),
    System(drop_landed_shots),
    System(pass_time, clear_up),
    System(find_depleted, remove_depleted),
    System(find_blocked_blueprints, refund_listed, when=lambda world: len(census_of(world).blueprints)),
    System(work_on_queues, deliver_listed, when=lambda world: len(world.production)),
    System(then=take_up_queued_orders, when=lambda world: len(world.queued_orders)),
    System(then=run_triggers, when=lambda world: len(world.triggers)),
    System(without_vitals, judge, when=lambda world: world.scenario.level.victory == "hq"),
    System(find_moved, forget_moved, when=lambda world: len(world.memories)),
)

# On the first start, this process compiles the systems as it comes to them. Helpers begin with the dearest of
# those that come after movement in any fight.
_IN_ANY_FIGHT = landing, targeting, abilities, weapons, upkeep, deaths, attack, none, entity_grid
offer_jobs(*(each.__name__ for each in _IN_ANY_FIGHT), "*")


def advance(world: World, ticks: int = 1) -> None:
    """Several ticks at once are quicker. They stop if the match ends, and keep only the last one's events."""
    run_ticks(world, SYSTEMS, ticks)
