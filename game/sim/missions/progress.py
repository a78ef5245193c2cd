"""What each trigger has done, or is waiting for: for the editor's trial, and for a failed test."""

from dataclasses import dataclass

from game.content.files.toml_writing import literal
from game.content.levels.mentions import mentions
from game.content.levels.trigger_conditions import Condition, Time
from game.content.levels.trigger_fields import SUBJECT
from game.content.levels.triggers import Trigger
from game.sim.missions.conditions import formula_of
from game.sim.missions.evaluation import is_met
from game.sim.missions.finding import Finder
from game.sim.missions.messages import variables_of
from game.sim.missions.script import Script
from game.sim.missions.triggers import NEVER, due_tick, first_tick
from game.sim.state.world import TICKS_PER_SECOND, World


@dataclass(frozen=True, slots=True)
class TriggerProgress:
    index: int
    """Among the level's triggers."""
    name: str | None
    fired_at: float | None
    """The second at which it first did."""
    watching: bool
    unmet: tuple[int, ...]
    """The indices of the conditions that it waits for. Those with chance or a subject always count."""
    text: str
    """Such as 'waits for { credits = 50 }'."""


@dataclass(frozen=True, slots=True)
class MissionProgress:
    variables: dict[str, float]
    triggers: list[TriggerProgress]


def progress_of(world: World) -> MissionProgress:
    """It changes nothing."""
    world.derived(Finder).clear()
    found = [_progress(world, index, trigger) for index, trigger in world.derived(Script).in_play]
    return MissionProgress(variables_of(world), found)


def _progress(world: World, index: int, trigger: Trigger) -> TriggerProgress:
    state, due, first_actions = world.triggers, due_tick(world, index), world.derived(Script).first_actions
    fired_at = int(state.first_tick[index]) / TICKS_PER_SECOND if state.first_tick[index] >= 0 else None
    words, unmet = [] if fired_at is None else [f"fired at {fired_at:g} s"], list[int]()
    if state.firings[index] > 1:
        last = int(state.last_tick[index]) / TICKS_PER_SECOND
        words = [f"fired {state.firings[index]} times, first at {fired_at:g} s and last at {last:g} s"]
    own = (first_actions[index] <= world.waits.action) & (world.waits.action < first_actions[index + 1])
    if state.stopped[index]:
        words.append("went past a limit")
    elif own.any():
        words.append(f"goes on in {(world.waits.tick[own].min() - world.tick) / TICKS_PER_SECOND:g} s")
    if due < NEVER:
        unmet = [at for at, each in enumerate(trigger.when) if not _holds(world, trigger, each, due)]
        parts = filter(None, (trigger.on, *(trigger.when[at] for at in unmet)))
        awaited = [literal(each.model_dump(exclude_unset=True)) for each in parts]
        words += [f"waits for {' and '.join(awaited)}"] * bool(awaited)
    elif fired_at is None and not state.stopped[index]:
        ended = first_tick(world, trigger.until) >= 0
        words.append(f'was stopped by "{trigger.until}"' if ended else f'waits for "{trigger.after}"')
    return TriggerProgress(
        index, trigger.name, fired_at, due < NEVER, tuple(unmet), ", and ".join(words) or "has not fired"
    )


def _holds(world: World, trigger: Trigger, condition: Condition, due: int) -> bool:
    if isinstance(condition, Time):
        return due <= world.tick
    formula = formula_of(world, condition)
    about_subject = trigger.on and any(each.value == SUBJECT for each in mentions(condition))
    return not (formula.chancy or about_subject) and is_met(formula)
