"""Checks commands and carries them out. The HUD, computer players, triggers and tests all come here."""

from game.sim.commands.order_each import OrderEach
from game.sim.commands.players import Cancel, Sell, SetRally, SetRepeat, SetStance, Surrender, Train
from game.sim.commands.set_up import Checkpoint, Remove, SetCredits, SetHealth, Spawn
from game.sim.orders.system import ORDERS
from game.sim.schema import Command, PlayerCommand, Refused
from game.sim.state.world import World

COMMANDS: dict[str, type[Command]] = {
    command.__name__: command
    for commands in (
        *(order.commands for order in ORDERS.values()),
        (SetStance, Train, Cancel, Sell, SetRally, SetRepeat, Surrender, OrderEach),
        (Spawn, Remove, SetCredits, SetHealth, Checkpoint),
    )
    for command in commands
}
"""By the names that replays hold."""


def execute(world: World, command: Command) -> Command:
    """Returns the command with plain values, for the log. Raises `Refused`, with nothing changed."""
    command = _allowed(world, command)
    command.execute(world)
    return command


def refusal(world: World, command: Command) -> str | None:
    """A sentence for the player, or None when the command is allowed. Changes nothing."""
    try:
        _allowed(world, command)
    except Refused as refused:
        return str(refused)
    return None


def _allowed(world: World, command: Command) -> Command:
    if COMMANDS.get(type(command).__name__) is not type(command):
        raise Refused(f"{type(command).__name__} is not a command.")
    command = command.validated(world)
    if isinstance(command, PlayerCommand):
        if world.clock.over[0]:
            raise Refused("The match is over.")
        if world.players.defeated[command.player]:
            raise Refused(f"Player {command.player} is out of the match.")
    if reason := command.refusal(world):
        raise Refused(reason)
    return command
