"""Fires a level's triggers, in the order of the file. One that is waiting or spent costs nothing."""

from game.content.files.toml_positions import KeyPath
from game.content.levels.triggers import Time
from game.sim.missions.actions import announce, carry_out
from game.sim.missions.conditions import holds
from game.sim.missions.script import Script
from game.sim.schema import Refused
from game.sim.state.events import EventType
from game.sim.state.world import TICKS_PER_SECOND, World


def run_triggers(world: World) -> None:
    if not len(world.triggers):
        return
    watch, tick = world.derived(_Watch), world.tick
    if tick < watch.earliest:
        return
    fired = False
    for index, due in watch.due:
        trigger = world.scenario.level.triggers[index]
        if due > tick or world.clock.over[0] or (fired and _first_tick(world, trigger.until) >= 0):
            continue
        if all(holds(world, condition) for condition in trigger.when):
            _fire(world, index)
            fired = True
    if fired:
        watch.refresh(world)


class _Watch:
    """The triggers that may fire, each with the first tick on which its times have passed."""

    def __init__(self, world: World) -> None:
        self.refresh(world)

    def refresh(self, world: World) -> None:
        self.due: list[tuple[int, int]] = []
        for index, trigger in world.derived(Script).in_play:
            began = 0 if trigger.after is None else _first_tick(world, trigger.after)
            last = int(world.triggers.last_tick[index])
            if began < 0 or _first_tick(world, trigger.until) >= 0 or (last >= 0 and not trigger.repeat):
                continue
            wait = max((each.time for each in trigger.when if isinstance(each, Time)), default=0)
            if last >= 0:
                began, wait = last, max(wait, 1)
            self.due.append((index, began + round(wait * TICKS_PER_SECOND)))
        self.earliest = min((due for _, due in self.due), default=float("inf"))


def _first_tick(world: World, name: str | None) -> int:
    return -1 if name is None else int(world.triggers.first_tick[world.derived(Script).triggers[name]])


def _fire(world: World, index: int) -> None:
    state, first_actions = world.triggers, world.derived(Script).first_actions
    state.last_tick[index] = world.tick
    state.firings[index] += 1
    if state.first_tick[index] < 0:
        state.first_tick[index] = world.tick
    for place, number in enumerate(range(first_actions[index], first_actions[index + 1])):
        try:
            carry_out(world, number)
        except Refused as reason:
            _report_failure(world, ("triggers", index, "do", place), reason)


def _report_failure(world: World, path: KeyPath, reason: Refused) -> None:
    scenario = world.scenario
    text = f"{scenario.file_name}:{scenario.document.line(path)}: a trigger's action failed. {reason}"
    announce(world, EventType.ACTION_FAILED, None, text=text)
