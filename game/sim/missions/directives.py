"""The actions that stay in force: light, music, countdowns, counters, bans, and who plays a seat."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from game.content.files.documents import fold_name
from game.content.levels import trigger_actions, trigger_fields
from game.sim.missions.evaluation import Evaluator
from game.sim.missions.script import Script
from game.sim.schema import Refused
from game.sim.state.world import TICKS_PER_SECOND, World


@dataclass(frozen=True, slots=True)
class Readout:
    """A countdown, whose value is its seconds, or a counter."""

    label: str
    value: float
    whole: float | None = None


@dataclass(frozen=True, slots=True)
class Direction:
    """What is in force for one player."""

    light: trigger_fields.LightName
    music: str = "auto"
    control: str | None = None
    """What the seat was last woken as."""
    countdowns: tuple[Readout, ...] = ()
    counters: tuple[Readout, ...] = ()
    forbidden: frozenset[str] = frozenset()


def put_in_force(world: World, number: int, ends_tick: int = 0) -> None:
    """The action of that number takes the place of the last of its sort, or only ends that."""
    table, actions = world.directives, world.derived(Script).actions
    action = actions[number]
    same = np.array([_key(actions[each]) == _key(action) for each in table.set_by.tolist()], bool)
    match action:
        case (
            trigger_actions.Allow()
            | trigger_actions.Countdown(seconds=None)
            | trigger_actions.ShowCounter(shows=None)
        ):
            table.drop(same)
        case _:
            row = same.argmax() if same.any() else table.add(1)[0]
            table.set_by[row], table.ends_tick[row] = number, ends_tick


def direction_of(world: World, player: int) -> Direction:
    """A spectator, player 0, sees everyone's countdowns and counters."""
    table, light, music, control = world.directives, world.scenario.level.light, "auto", None
    if not len(table):
        return Direction(light)
    actions, countdowns, counters = world.derived(Script).actions, [], []
    for number, ends in zip(table.set_by.tolist(), table.ends_tick.tolist(), strict=True):
        match action := actions[number]:
            case trigger_actions.ChangeLight():
                light = action.light
            case trigger_actions.Music() if action.player == (player or 1):
                music = action.music
            case trigger_actions.Wake() if action.wake == player:
                control = action.control or world.scenario.overrides.difficulty
            case trigger_actions.Countdown() if player in (0, action.player) and ends > world.tick:
                countdowns.append(Readout(action.countdown, (ends - world.tick) / TICKS_PER_SECOND))
            case trigger_actions.ShowCounter() if player in (0, action.player) and action.shows:
                whole = None if action.of is None else _shown(world, action.of)
                counters.append(Readout(action.counter, _shown(world, action.shows), whole))
    return Direction(light, music, control, tuple(countdowns), tuple(counters), world.forbidden_to(player))


def _shown(world: World, amount: float | str) -> float:
    """A share of nothing shows as 0."""
    with suppress(Refused):
        return world.derived(Evaluator).value(amount)
    return 0.0


def _key(action: trigger_actions.Action) -> Hashable:
    match action:
        case trigger_actions.Forbid(forbid=name) | trigger_actions.Allow(allow=name):
            return trigger_actions.Forbid, action.player, name
        case trigger_actions.Countdown(countdown=label) | trigger_actions.ShowCounter(counter=label):
            return type(action), action.player, fold_name(label)
        case trigger_actions.Music(player=player) | trigger_actions.Wake(wake=player):
            return type(action), player
    return type(action)
