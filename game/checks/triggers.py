"""Triggers that can never fire, or that can't do what they say."""

import math
from collections.abc import Collection, Iterator
from pathlib import Path

from game.checks.blocked_ground import obstacle
from game.checks.layout import Cells, LevelLayout
from game.content.files.documents import fold_name
from game.content.levels.mentions import mentions
from game.content.levels.scenario import Scenario
from game.content.levels.trigger_actions import SetObjective, SpawnGroup, Wake
from game.content.levels.trigger_conditions import Entered, Fired, On
from game.content.levels.trigger_fields import SUBJECT, Location
from game.content.problems import Problem, nearest, quoted, suggest
from game.content.sounds import EFFECTS, MUSIC, sound_names


def check_triggers(layout: LevelLayout) -> Iterator[Problem]:
    yield from _cycles(layout)
    yield from _blocked_places(layout)
    yield from _unopened_objectives(layout)
    yield from _doubtful_actions(layout)


def _cycles(layout: LevelLayout) -> Iterator[Problem]:
    triggers = layout.level.triggers
    known = {each.name for each in triggers if each.name}
    waiting = {
        index: {each.after, *(it.fired for it in each.when if isinstance(it, Fired))} & known
        for index, each in enumerate(triggers)
    }
    while ready := [index for index, awaited in waiting.items() if not awaited]:
        names = {triggers[index].name for index in ready}
        waiting = {index: awaited - names for index, awaited in waiting.items() if awaited}
    for index, awaited in waiting.items():
        cause = f"this never fires: it waits for {quoted(min(map(str, awaited)))}, which never does."
        yield layout.document.problem(("triggers", index), cause, "Break the circle of triggers that wait.")


def _blocked_places(layout: LevelLayout) -> Iterator[Problem]:
    regions = {region.name: region for region in layout.level.regions}
    for index, trigger in enumerate(layout.level.triggers):
        for path, part in trigger.parts():
            spot: Location
            if isinstance(part, Entered):
                key, spot, outcome = "entered", part.entered, "no unit can enter it"
            elif isinstance(part, On) and part.event in ("entered", "left") and part.region:
                key, spot, outcome = "region", part.region, "no unit can enter it"
            elif isinstance(part, SpawnGroup):
                key, spot, outcome = "at", part.at, "they would appear somewhere else"
            else:
                continue
            if isinstance(spot, str) and spot not in regions:
                continue
            at, size = (regions[spot].at, regions[spot].size) if isinstance(spot, str) else (spot, [0.0, 0.0])
            cells = _cells(at, size)
            kind = layout.rules.kinds.get((part.spawn if isinstance(part, SpawnGroup) else part.kind) or "")
            if (
                under := layout.terrain.blocked_for(kind.moves if kind else "ground")[cells]
            ).size and under.all():
                cause = f"this place lies {obstacle(layout.terrain, cells)}, so {outcome}."
                yield layout.document.problem(("triggers", index, *path, key), cause, "Move it.", at)


def _cells(at: list[float], size: list[float]) -> Cells:
    def span(axis: int) -> slice:
        low = math.floor(at[axis] - size[axis] / 2)
        return slice(max(low, 0), max(math.ceil(at[axis] + size[axis] / 2), low + 1, 0))

    return span(1), span(0)


def _unopened_objectives(layout: LevelLayout) -> Iterator[Problem]:
    actions = [
        (("triggers", index, *path, "objective"), part)
        for index, trigger in enumerate(layout.level.triggers)
        for path, part in trigger.parts()
        if isinstance(part, SetObjective)
    ]
    opened = {fold_name(action.objective) for _, action in actions if action.status == "open"}
    for path, action in actions:
        if fold_name(action.objective) not in opened:
            cause = f"no trigger opens an objective called {quoted(action.objective)}."
            yield layout.document.problem(path, cause, suggest(action.objective, opened), severity="warning")


def _doubtful_actions(layout: LevelLayout) -> Iterator[Problem]:
    players = layout.level.players
    for index, trigger in enumerate(layout.level.triggers):
        for path, part in trigger.parts():
            if isinstance(part, Wake) and [it.control for it in players[part.wake - 1 : part.wake]] == [
                "human"
            ]:
                cause, fix = f"player {part.wake} is a person's seat.", 'Give it control = "none".'
                yield layout.document.problem(("triggers", index, *path, "wake"), cause, fix)


def wording_problems(scenario: Scenario, assets: Path, controls: Collection[str]) -> Iterator[Problem]:
    """Sounds that the assets lack, and what looks like a misspelt variable in braces."""
    level, document, sounds = scenario.level, scenario.document, sound_names(assets)
    placeholders = {*level.variables, *controls, SUBJECT}
    for index, trigger in enumerate(level.triggers):
        for each in mentions(trigger, ("triggers", index)):
            name = str(each.value)
            if each.sort in ("sound", "music"):
                known = sounds[EFFECTS] if each.sort == "sound" else {*sounds[MUSIC], "none", "auto"}
                if name not in known:
                    cause = f"no {each.sort} is called {quoted(name)}."
                    yield document.problem(each.path, cause, suggest(name, known), severity="warning")
            elif (
                each.mark.sort == "text"
                and name not in placeholders
                and (meant := nearest(name, level.variables))
            ):
                cause, fix = f"{{{name}}} is no variable, and shows as it is.", f"Did you mean {{{meant}}}?"
                yield document.problem(each.path, cause, fix, severity="warning")
