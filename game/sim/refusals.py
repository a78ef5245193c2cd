"""Why a command would be refused. The HUD, computer players and tests all ask here."""

import numpy as np

from game.content.problems import suggest
from game.sim.commands import Command, GroundOrder, Spawn, UnitCommand
from game.sim.state.world import World
from game.sim.systems.orders import commanded_rows


class Refused(Exception):  # noqa: N818
    """The rules forbid a command; the text says why."""


def refusal(world: World, command: Command) -> str | None:
    """A sentence for the player, or None when the command is allowed. Changes nothing."""
    if isinstance(command, UnitCommand) and not len(commanded_rows(world, command)):
        return "None of those can take that order."
    if isinstance(command, GroundOrder) and not np.isfinite([command.goal, *command.line]).all():
        return "The goal must be finite numbers."
    if isinstance(command, Spawn) and command.kind not in world.rules.kinds:
        return f'Nothing is called "{command.kind}". {suggest(command.kind, world.rules.kinds)}'
    return None
