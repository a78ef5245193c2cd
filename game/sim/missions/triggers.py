"""Fires a level's triggers: those with events, those that have waited, and the rest in the file's order.

A trigger that waits costs one condition a tick, the one that failed last, and those are measured in bulk.
"""

from bisect import bisect_right
from collections import defaultdict

import numpy as np

from game.content.files.toml_positions import KeyPath
from game.content.levels.trigger_actions import Wait
from game.content.levels.trigger_conditions import Time
from game.sim.missions.actions import carry_out, tick_after
from game.sim.missions.conditions import formula_of
from game.sim.missions.evaluation import Formula, is_met
from game.sim.missions.finding import Finder, add_fired_action, subject_of
from game.sim.missions.messages import announce
from game.sim.missions.occurrences import Listeners
from game.sim.missions.script import Script
from game.sim.schema import Refused
from game.sim.state.events import EventType
from game.sim.state.world import TICKS_PER_SECOND, World

MAX_CHAIN = 64
"""How many steps an event may be from one that no trigger with `on` brought about."""
MAX_CHAINED_FIRINGS = 1000
"""On one tick, for the events that triggers with `on` brought about."""
MAX_WAITS = 5000
BATCH = 128
"""Triggers whose conditions are measured together. A firing makes the rest of its batch stale."""
NEVER = 2**62


def run_triggers(world: World) -> None:
    if len(world.triggers) and not world.clock.over[0]:
        world.derived(Runner).run()


def prepare_triggers(world: World) -> None:
    """Do now what would make the first tick slow. It changes no state."""
    if len(world.triggers):
        world.derived(Runner)


def due_tick(world: World, index: int) -> int:
    """The first tick on which a trigger's times have passed; `NEVER` while it is not watching."""
    trigger, state = world.scenario.level.triggers[index], world.triggers
    began, last = (
        0 if trigger.after is None else first_tick(world, trigger.after),
        int(state.last_tick[index]),
    )
    if (
        began < 0
        or state.stopped[index]
        or first_tick(world, trigger.until) >= 0
        or (last >= 0 and not trigger.repeats)
    ):
        return NEVER
    wait = max((each.time for each in trigger.when if isinstance(each, Time)), default=0)
    if last >= 0:
        began, wait = last, max(wait, trigger.on is None)
    return began + round(wait * TICKS_PER_SECOND)


def first_tick(world: World, name: str | None) -> int:
    return -1 if name is None else int(world.triggers.first_tick[world.derived(Script).triggers[name]])


class Runner:
    def __init__(self, world: World) -> None:
        self._world, self._finder, self._script = world, world.derived(Finder), world.derived(Script)
        self._triggers, self._listeners = world.scenario.level.triggers, Listeners(world)
        self._formulas: dict[int, list[Formula]] = {}
        """Each trigger's conditions that have no chance in them, with the one that last failed first."""
        self._chancy: dict[int, list[Formula]] = {}
        self._followers: dict[str | None, list[int]] = defaultdict(list)
        for index, trigger in self._script.in_play:
            formulas = [formula_of(world, each) for each in trigger.when if not isinstance(each, Time)]
            self._formulas[index] = [each for each in formulas if not each.chancy] or [Formula(lambda: True)]
            self._chancy[index] = [each for each in formulas if each.chancy]
            for name in {trigger.after, trigger.until} - {None}:
                self._followers[name].append(index)
        self._due = dict.fromkeys(self._formulas, NEVER)
        self._outdated = set(self._due)
        """The triggers whose `due_tick` may have changed."""
        self._polled: list[int] = []
        self._next_due = 0
        self._faulty: set[int] = set()
        self._events_read = self._firings = 0
        self._finder.clear()
        self._finder.prepare({it for each in self._formulas.values() for one in each for it in one.queries})
        for formulas in self._formulas.values():
            formulas.sort(key=is_met)

    def run(self) -> None:
        self._events_read = 0
        self._answer_events()
        self._firings = 0
        self._end_waits()
        self._poll()
        if self._firings:
            self._answer_events()

    def _answer_events(self) -> None:
        """The events that the answers bring about are answered on the same tick, up to a limit."""
        world, chained = self._world, 0
        for depth in range(NEVER if self._listeners else 0):
            self._update_due()
            occurrences, before = self._listeners.occurrences(self._events_read), self._firings
            self._events_read = len(world.events.so_far())
            for subject, indices in occurrences:
                for index in indices:
                    due = due_tick(world, index) if index in self._outdated else self._due[index]
                    if max(due, self._due[index]) > world.tick or world.clock.over[0]:
                        continue
                    with self._finder.about(subject):
                        if not self._holds(index):
                            continue
                        chained += depth > 0
                        if depth > MAX_CHAIN:
                            self._stop(
                                index, f"Triggers set one another off more than {MAX_CHAIN} times in a row."
                            )
                        elif depth and chained > MAX_CHAINED_FIRINGS:
                            self._stop(
                                index, f"Triggers set one another off {MAX_CHAINED_FIRINGS:,} times at once."
                            )
                        else:
                            self._fire(index)
            if self._firings == before:
                return

    def _end_waits(self) -> None:
        world, waits = self._world, self._world.waits
        if not len(waits) or not (ended := waits.tick <= world.tick).any():
            return
        resumed = [(int(waits.action[row]), subject_of(waits, row)) for row in np.flatnonzero(ended).tolist()]
        waits.drop(ended)
        for number, subject in resumed:
            index = bisect_right(self._script.first_actions, number) - 1
            if not (world.clock.over[0] or world.triggers.stopped[index]):
                with self._finder.about(subject):
                    self._carry_out(index, number + 1)

    def _poll(self) -> None:
        world, finder, formulas, tick = self._world, self._finder, self._formulas, self._world.tick
        self._update_due()
        if tick >= self._next_due:
            waiting = [(index, due) for index, due in self._due.items() if self._triggers[index].on is None]
            self._polled = [index for index, due in waiting if due <= tick]
            self._next_due = min((due for _, due in waiting if due > tick), default=NEVER)
        finder.clear()
        done = 0
        while done < len(self._polled) and not world.clock.over[0]:
            batch = self._polled[done : done + BATCH]
            finder.prepare({it for index in batch for it in formulas[index][0].queries if it not in finder})
            for index in batch:
                done += 1
                # An earlier one on this tick may have been its `until`.
                if (index not in self._outdated or due_tick(world, index) <= tick) and self._holds(index):
                    self._fire(index)
                    break

    def _holds(self, index: int) -> bool:
        """Chance is drawn only once all else holds, so the order of the rest makes no difference."""
        formulas = self._formulas[index]
        for formula in formulas:
            try:
                if formula.value():
                    continue
            except Refused as reason:
                self._report_once(index, reason)
            if formula is not formulas[0]:
                formulas.remove(formula)
                formulas.insert(0, formula)
            return False
        try:
            return all(formula.value() for formula in self._chancy[index])
        except Refused as reason:
            self._report_once(index, reason)
            return False

    def _fire(self, index: int) -> None:
        state = self._world.triggers
        state.last_tick[index] = self._world.tick
        state.firings[index] += 1
        self._outdated.add(index)
        if state.first_tick[index] < 0:
            state.first_tick[index] = self._world.tick
            self._outdated.update(self._followers.get(self._triggers[index].name, ()))
        self._carry_out(index, self._script.first_actions[index])

    def _carry_out(self, index: int, start: int) -> None:
        """A trigger's actions, from the one of that number to the last, or to a wait."""
        world, first_actions = self._world, self._script.first_actions
        self._firings += 1
        for number in range(start, first_actions[index + 1]):
            try:
                if not isinstance(action := self._script.actions[number], Wait):
                    carry_out(world, number)
                    continue
                if len(world.waits) >= MAX_WAITS:
                    self._stop(index, f"{MAX_WAITS:,} waits are under way.")
                else:
                    ends = max(tick_after(world, action.wait), world.tick + 1)
                    add_fired_action(world.waits, number, ends, self._finder.subject)
                break
            except Refused as reason:
                self._report(
                    (index, "do", number - first_actions[index]), f"a trigger's action failed. {reason}"
                )
        self._finder.clear()

    def _update_due(self) -> None:
        for index in self._outdated:
            self._due[index] = due_tick(self._world, index)
            if self._triggers[index].on is None:
                self._next_due = 0
        self._outdated.clear()

    def _stop(self, index: int, reason: str) -> None:
        self._world.triggers.stopped[index] = True
        self._outdated.add(index)
        self._report((index,), f"a trigger was stopped for good. {reason}")

    def _report_once(self, index: int, reason: Refused) -> None:
        if index not in self._faulty:
            self._faulty.add(index)
            self._report((index, "when"), f"a trigger's condition counts as false. {reason}")

    def _report(self, path: KeyPath, text: str) -> None:
        scenario = self._world.scenario
        line = scenario.document.line(("triggers", *path))
        announce(self._world, EventType.ACTION_FAILED, None, text=f"{scenario.file_name}:{line}: {text}")
