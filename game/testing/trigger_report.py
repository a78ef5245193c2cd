"""What each of a level's triggers has done, or is still waiting for."""

from game.content.problems import printable
from game.sim.missions.messages import in_words
from game.sim.missions.progress import progress_of
from game.sim.state.world import World

MAX_TRIGGERS = 30


def trigger_report(world: World) -> list[str]:
    progress, lines = progress_of(world), []
    for each in progress.triggers[:MAX_TRIGGERS]:
        name = f' "{each.name}"' if each.name else ""
        lines.append(f"  line {world.scenario.document.line(('triggers', each.index))}{name}: {each.text}")
    if len(progress.triggers) > MAX_TRIGGERS:
        lines.append(f"  and {len(progress.triggers) - MAX_TRIGGERS} more")
    if progress.variables:
        lines.append(f"  {', '.join(f'{name} = {in_words(it)}' for name, it in progress.variables.items())}")
    return list(map(printable, [f"Triggers of {world.scenario.file_name}:", *lines])) if lines else []
