"""Chooses the clip for each action: the one that a kind names, or else one with a usual name."""

import re
from collections.abc import Sequence

from game.content.models.mesh import Action
from game.content.problems import ContentError, Problem, quoted, suggest
from game.content.rules.kinds import Kind

USUAL_WORDS = {
    Action.IDLE: "idle idling stand survey",
    Action.MOVE: "move moving walk walking run running drive driving fly flying swim gallop wheels",
    Action.ATTACK: "attack attacking shoot shooting fire firing punch bite slash",
    Action.WORK: "work working harvest harvesting gather gathering mine mining produce interact",
    Action.DEATH: "death die dying dead destroy destroyed",
    Action.BUILD: "build construct construction",
}


def choose_clips(kind: Kind, names: Sequence[str], label: str) -> dict[Action, str]:
    spellings = {name.casefold(): name for name in names}
    chosen, problems = {}, []
    for action, usual in USUAL_WORDS.items():
        key = action.name.lower()
        given = getattr(kind.animations, key)
        if given is None:
            # A unit's "build" is what it does, and a building's is how it rises.
            usual += f" {USUAL_WORDS[Action.BUILD]}" * (kind.mobile and action is Action.WORK)
            name = None if kind.mobile and action is Action.BUILD else _plainest(names, usual.split())
        else:
            name = given if given in names else spellings.get(given.casefold())
        if name:
            chosen[action] = name
        elif given:
            fix = suggest(given, names) or "It has no clips: export it with its animations."
            problems.append(
                Problem(label, f"it has no clip called {quoted(given)}.", f"animations.{key}", fix=fix)
            )
    if problems:
        raise ContentError(*problems)
    if len(names) == 1 and not chosen and not kind.animations.model_fields_set:
        return {Action.MOVE if kind.mobile else Action.IDLE: names[0]}
    return chosen


def _plainest(names: Sequence[str], usual: list[str]) -> str | None:
    """Of the names that have a usual word, that with the fewest others: "Walking" before "WalkJump"."""
    ranked = []
    for order, name in enumerate(names):
        words = [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
        if ranks := [usual.index(word) for word in words if word in usual]:
            ranked.append((sum(len(word) > 1 for word in words), min(ranks), order))
    return names[min(ranked)[2]] if ranked else None
