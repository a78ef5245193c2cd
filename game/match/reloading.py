"""Carries a match over to a new version of its level, rules or models."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from game.content.files.sources import CachedSource, Folder
from game.content.levels.scenario import Scenario, read_scenario
from game.content.problems import ContentError
from game.content.rules.ruleset import SECTIONS
from game.match.match import Match
from game.match.storage.identity import MatchId
from game.sim.orders.queue import give
from game.sim.state.effective_stats import refresh_stats
from game.sim.state.entities import Order
from game.sim.state.world import World

_FREE_FIELDS = {"name", "description", "view", "biome", "light", *SECTIONS}
"""The parts of a level that a running match does not depend on, or takes as rules."""


def folders_of(scenario: Scenario) -> set[Path]:
    """The folders that hold the level's own files."""
    source = scenario.folder.source
    if not isinstance(source, Folder):
        return set()
    return {(source.root / name).parent for name in scenario.folder.files.copy()}


def reloaded(match: Match, level_too: bool = True) -> Match | None:
    """The match as its files now have it, or None if they are unchanged. Raises `ContentError`.

    Without `level_too`, only the assets are read again.
    With new numbers or models it goes on from where it is. With a new map or new kinds it starts again.
    """
    world, old = match.world, match.world.scenario
    folder = old.folder.source if level_too else old.folder
    new = read_scenario(old.file_name, folder, old.assets.source, old.overrides)
    if not (_changed(old.folder, new.folder) or _changed(old.assets, new.assets)):
        return None
    if not _same_layout(old, new):
        restarted = Match.start(new, int(world.clock.seed[0]))
        restarted.id = MatchId(trial=match.id.trial)
        return restarted
    keyframe = match.keyframe()
    resumed = Match.resume(
        new, replace(keyframe, arrays={**keyframe.arrays, **_carried_over(world, new).arrays()})
    )
    resumed.id = match.id
    return resumed


def _carried_over(old: World, scenario: Scenario) -> World:
    """Statuses are kept by name. A kind whose weapons or abilities are others loses its shots and orders."""
    world = World(scenario)
    world.restore(old.arrays())
    entities, stats, names = world.entities, world.stats, list(scenario.rules.statuses)
    numbers = np.array([*(names.index(it) if it in names else -1 for it in old.rules.statuses), -1])
    for table in (entities, world.memories):
        table.statuses[:] = numbers[table.statuses]
        table.rank[:] = np.minimum(table.rank, stats.ranks[table.kind])
    closed_up = (entities.statuses < 0).argsort(axis=1, kind="stable")
    for column in (entities.statuses, entities.status_ends):
        column[:] = np.take_along_axis(column, closed_up, axis=1)
    refitted = np.array([a != b for a, b in zip(stats.abilities, old.stats.abilities, strict=True)], bool)
    refitted |= (stats.weapons != old.stats.weapons) | (stats.bombards != old.stats.bombards)
    world.shots.drop(refitted[world.shots.kind])
    give(world, np.flatnonzero(refitted[entities.kind]), Order.NONE, (0, 0))
    refresh_stats(world)
    return world


def _changed(old: CachedSource, new: CachedSource) -> bool:
    """The old one has also read the models, so this reads those that are still there."""
    files = old.files.copy()
    return bool(new.files.keys() - files.keys()) or any(
        _read(new, name) != data for name, data in files.items()
    )


def _read(snapshot: CachedSource, name: str) -> bytes | None:
    try:
        return snapshot.source.read(name)
    except ContentError:
        return None


def _same_layout(old: Scenario, new: Scenario) -> bool:
    """Whether a running match of `old` is also a valid match of `new`: the same map, kinds and triggers."""

    def shapes(scenario: Scenario) -> list[object]:
        kinds = [
            (name, kind.category, kind.extent, kind.moves, kind.seats, kind.seats_taken)
            for name, kind in scenario.rules.kinds.items()
        ]
        return [kinds, list(scenario.rules.upgrades), scenario.level.model_dump(exclude=_FREE_FIELDS)]

    return shapes(old) == shapes(new) and np.array_equal(old.terrain.blocked, new.terrain.blocked)
