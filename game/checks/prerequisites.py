"""Kinds and upgrades that can never be made, because nothing provides what they need."""

from collections.abc import Iterator, Mapping

from game.checks.layout import LevelLayout
from game.content.files.toml_positions import KeyPath
from game.content.levels.triggers import SpawnGroup
from game.content.problems import Problem, quoted
from game.content.rules.kinds import Kind
from game.content.rules.ruleset import Rules
from game.content.rules.technology import Upgrade

Needs = Mapping[str, list[tuple[KeyPath, str]]]
"""For each kind that can be ordered, its prerequisites and the fields that name them."""


def check_prerequisites(layout: LevelLayout) -> Iterator[Problem]:
    rules, kinds = layout.rules, layout.rules.kinds
    needs = {name: _needs("kinds", name, kind) for name, kind in kinds.items() if kind.built_at}
    research = {name: _needs("upgrades", name, upgrade) for name, upgrade in rules.upgrades.items()}
    available = _available(layout, needs)
    for name, prerequisites in (needs | research).items():
        for path, needed in prerequisites:
            wanted = (
                "unit" if path[2] == "built_at" and name in kinds and not kinds[name].mobile else "building"
            )
            providers = _providers(rules, needed)
            if all(kinds[each].category != wanted for each in providers):
                cause = f"{quoted(needed)} is a {kinds[needed].category}, so nothing provides this."
                fix = f"Name a {wanted}."
            elif needed in available:
                continue
            elif not any(each in needs for each in providers):
                cause = f"nothing provides {quoted(needed)}: it can't be built, and no player is given one."
                fix = "Give it a `built_at`, or place one in the level."
            elif rules.lineages.get(name, set()) & _all_needs(rules, needed, needs, available):
                cause = f"nothing provides {quoted(needed)}: it needs {quoted(name)} first, in a circle."
                fix = "Take one of those prerequisites out."
            else:
                continue  # The fault lies further down, and is reported there.
            document, given = rules.origin(path)
            yield document.problem(given, cause, fix)


def _needs(section: str, name: str, item: Kind | Upgrade) -> list[tuple[KeyPath, str]]:
    required = [((section, name, "requires", index), each) for index, each in enumerate(item.requires)]
    return [((section, name, "built_at"), str(item.built_at)), *required]


def _available(layout: LevelLayout, needs: Needs) -> set[str]:
    """Vital kinds count as given, or a level without a base would fault every kind in the rules."""
    actions = layout.level.actions
    kinds, available = layout.rules.kinds, set[str]()
    more = {name for name, kind in kinds.items() if kind.vital}
    more |= {entity.name for entity in layout.entities if entity.player}
    more |= {action.spawn for action in actions if isinstance(action, SpawnGroup) and action.spawn in kinds}
    while more:
        available = available.union(*(layout.rules.lineages[name] for name in more))
        more = {name for name, each in needs.items() if all(needed in available for _, needed in each)}
        more -= available
    return available


def _providers(rules: Rules, needed: str) -> list[str]:
    """The kinds that meet a need: the one that it names, and those based on it."""
    return [name for name, lineage in rules.lineages.items() if needed in lineage]


def _all_needs(rules: Rules, name: str, needs: Needs, available: set[str]) -> set[str]:
    """All that a kind lacks, directly or not."""
    found, waiting = set[str](), [name]
    while waiting:
        providers = _providers(rules, waiting.pop())
        fresh = {needed for each in providers for _, needed in needs.get(each, ())} - found - available
        found |= fresh
        waiting += fresh
    return found
