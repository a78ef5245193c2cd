"""Has units carry out the orders that triggers give."""

import numpy as np

from game.content.levels import trigger_actions
from game.geometry.arrays import Ints
from game.geometry.exact import lengths
from game.sim import commands
from game.sim.commands.execution import COMMANDS, execute
from game.sim.missions.entity_actions import chosen_rows, place_of
from game.sim.missions.finding import named, query_of
from game.sim.navigation.grid import true_grid
from game.sim.navigation.nearest import nearest
from game.sim.schema import Refused
from game.sim.state.world import World
from game.sim.vision.knowledge import in_truth

ORDERS = {
    command.verb(): command for command in COMMANDS.values() if issubclass(command, commands.UnitCommand)
}


def give_order(world: World, action: trigger_actions.GiveOrder) -> None:
    entities, rows = world.entities, chosen_rows(world, query_of(action))
    rows = rows[world.stats.takes_orders[entities.kind[rows]]]
    refusals = []
    for player in np.unique(entities.player[rows]).tolist():
        try:
            _order_units(world, action, player, rows[entities.player[rows] == player])
        except Refused as refused:
            refusals.append(refused)
    if refusals:
        raise refusals[0]


def _order_units(world: World, action: trigger_actions.GiveOrder, player: int, rows: Ints) -> None:
    order, units = ORDERS[action.order], tuple(world.entities.id[rows].tolist())
    if issubclass(order, commands.TargetOrder):
        # The script knows where things are, whatever fog hides from the player.
        target = in_truth(world, _target(world, action, rows))
        command = order(player, units, target.id, action.queued).validated(world)
        if reason := commands.UnitCommand.refusal(command, world) or command.target_refusal(world, target):
            raise Refused(reason)
        command.execute_on(world, target, scripted=True)
    elif issubclass(order, commands.GroundOrder):
        execute(world, order(player, units, place_of(world, action.to or ""), action.queued))
    elif action.order in ("use", "unload"):
        at = None if action.to is None else place_of(world, action.to)
        if action.ability is None:
            execute(world, commands.Unload(player, units, at, action.queued))
        else:
            aimed = world.rules.abilities[action.ability].use == "unit" and isinstance(action.to, str)
            victim = int(world.entities.id[_target(world, action, rows)]) if aimed else 0
            execute(world, commands.Use(player, units, action.ability, victim, at, action.queued))
    else:
        execute(world, order(player, units))


def _target(world: World, action: trigger_actions.GiveOrder, rows: Ints) -> int:
    """The resource that is the shortest drive from the place, or the named entity that is from the units."""
    entities, stats, start = world.entities, world.stats, place_of(world, action.to or "")
    if action.order == "gather":
        candidates = np.flatnonzero(stats.resource[entities.kind])
    else:
        candidates, start = np.flatnonzero(named(world, str(action.to))), entities.position[rows[0]].tolist()
    if not len(candidates):
        raise Refused(
            "There is nothing to mine." if action.order == "gather" else f'"{action.to}" is no entity.'
        )
    points, halves = entities.position[candidates], stats.radius[entities.kind[candidates]]
    kind = entities.kind[rows[0]]
    grid = true_grid(world, stats.medium[kind])
    best = nearest(grid, stats.radius[kind], start, points, halves) if stats.mobile[kind] else None
    return int(candidates[lengths(points - start).argmin() if best is None else best])
