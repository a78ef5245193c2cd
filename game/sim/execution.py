"""Carries out commands. They take effect at once, between two ticks."""

import numpy as np

from game.sim import commands
from game.sim.lifecycle import remove, spawn
from game.sim.movement.driving import checkpoint
from game.sim.refusals import Refused, refusal
from game.sim.state.entities import Order
from game.sim.state.world import World
from game.sim.systems.orders import commanded_rows, give_ground_order, stop


def execute(world: World, command: commands.Command) -> None:
    """Raises `Refused`, with nothing changed, if the rules forbid the command."""
    if reason := refusal(world, command):
        raise Refused(reason)
    match command:
        case commands.Move():
            give_ground_order(world, command, Order.MOVE)
        case commands.Stop():
            stop(world, commanded_rows(world, command))
        case commands.Spawn(player, kind, points, facing):
            spawn(world, world.rules.index(kind), player, np.array(points, float).reshape(-1, 2), facing)
        case commands.Remove(entities):
            remove(world, np.isin(world.entities.id, entities))
        case commands.SetCredits(player, amount):
            world.players.credits[player] = amount
        case commands.SetHealth(entity, health):
            world.entities.health[world.entities.living_rows([entity])] = health
        case commands.Checkpoint():
            checkpoint(world)
        case _:
            raise Refused(f"The rules have no {type(command).__name__} order.")
