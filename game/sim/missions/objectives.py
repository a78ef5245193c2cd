"""The objectives that triggers have given to each player."""

from dataclasses import dataclass
from typing import Literal

from game.content.files.documents import fold_name
from game.content.levels.trigger_actions import SetObjective
from game.sim.missions.finding import locate
from game.sim.missions.messages import with_values
from game.sim.missions.script import Script
from game.sim.state.world import World


@dataclass(frozen=True, slots=True)
class Objective:
    text: str
    status: Literal["open", "done", "failed"]
    at: tuple[float, float] | None = None
    """A place to mark on the map, for as long as the objective is open."""
    optional: bool = False
    name: str = ""
    """As its trigger spells it."""


def objectives_of(world: World, player: int) -> tuple[Objective, ...]:
    """A player's objectives, oldest first. A spectator, player 0, gets everyone's."""
    table, found = world.objectives, []
    for row in range(len(table)):
        latest, wording = _action(world, table.set_by[row]), _action(world, table.worded_by[row])
        if player in (0, latest.player) and latest.status != "hidden":
            marked = latest.status == "open" and table.marked_by[row] >= 0
            spot = _action(world, table.marked_by[row]).at if marked else None
            at = None if spot is None else locate(world, spot)
            text = with_values(world, wording.text or wording.objective)
            found.append(Objective(text, latest.status, at, bool(table.optional[row]), wording.objective))
    return tuple(found)


def set_objective(world: World, number: int) -> None:
    """Carry out the action of that number, which adds an objective or changes one."""
    table, action = world.objectives, _action(world, number)
    keys = [_key(_action(world, each)) for each in table.set_by]
    row = keys.index(_key(action)) if _key(action) in keys else table.add(1, worded_by=number)[0]
    table.set_by[row] = number
    if action.text is not None:
        table.worded_by[row] = number
    if action.at is not None:
        table.marked_by[row] = number
    if action.optional is not None:
        table.optional[row] = action.optional


def _key(action: SetObjective) -> tuple[int, str]:
    return action.player, fold_name(action.objective)


def _action(world: World, number: int) -> SetObjective:
    action = world.derived(Script).actions[number]
    assert isinstance(action, SetObjective)
    return action
