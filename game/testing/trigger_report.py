"""What each of a level's triggers has done, or is still waiting for."""

import json

from game.content.levels.triggers import Condition, Time
from game.content.problems import printable
from game.sim.missions.conditions import holds
from game.sim.missions.script import Script
from game.sim.state.world import TICKS_PER_SECOND, World

MAX_TRIGGERS = 30


def trigger_report(world: World) -> list[str]:
    script, lines = world.derived(Script), []
    fired = world.triggers.first_tick / TICKS_PER_SECOND
    for index, trigger in script.in_play[:MAX_TRIGGERS]:
        if (firings := world.triggers.firings[index]) > 1:
            last = world.triggers.last_tick[index] / TICKS_PER_SECOND
            state = f"fired {firings} times, first at {fired[index]:g} s and last at {last:g} s"
        elif fired[index] >= 0:
            state = f"fired at {fired[index]:g} s"
        elif trigger.until is not None and fired[script.triggers[trigger.until]] >= 0:
            state = f'was stopped by "{trigger.until}"'
        elif trigger.after is not None and fired[script.triggers[trigger.after]] < 0:
            state = f'waits for "{trigger.after}"'
        else:
            began = 0 if trigger.after is None else fired[script.triggers[trigger.after]]
            watched = world.tick / TICKS_PER_SECOND - began
            unmet = [
                it
                for it in trigger.when
                if (it.time > watched if isinstance(it, Time) else not holds(world, it))
            ]
            state = f"waits for {' and '.join(map(_as_toml, unmet))}" if unmet else "has not fired"
        name = f' "{trigger.name}"' if trigger.name else ""
        lines.append(printable(f"  line {world.scenario.document.line(('triggers', index))}{name}: {state}"))
    if len(script.in_play) > MAX_TRIGGERS:
        lines.append(f"  and {len(script.in_play) - MAX_TRIGGERS} more")
    return [f"Triggers of {printable(world.scenario.file_name)}:", *lines] if lines else []


def _as_toml(condition: Condition) -> str:
    keys = condition.model_dump(exclude_unset=True).items()
    return f"{{ {', '.join(f'{key} = {json.dumps(value, ensure_ascii=False)}' for key, value in keys)} }}"
