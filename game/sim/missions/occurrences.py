"""Finds the events that triggers wait for, and the triggers that each one suits."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from game.content.files.documents import fold_name
from game.content.levels.trigger_conditions import On
from game.content.rules.values import MAX_WEAPONS
from game.geometry.arrays import Ints
from game.sim.missions.finding import EntityQuery, Finder, Subject
from game.sim.missions.queries import Measure
from game.sim.missions.script import WATCHED, Script, watch_key
from game.sim.state.entities import Order
from game.sim.state.events import EventType
from game.sim.state.world import World

REPORTED = {
    EventType.DAMAGED: "damaged",
    EventType.DESTROYED: "destroyed",
    EventType.TRAINED: "built",
    EventType.CONSTRUCTED: "built",
    EventType.CAPTURED: "captured",
    EventType.USED: "used",
}
Source = tuple[str, Hashable]
"""An event's name, with its watch's key or None."""


class Occurrence(NamedTuple):
    subject: Subject
    triggers: list[int]
    """Those whose `on` it fits, in the order of the file."""


class Listeners:
    def __init__(self, world: World) -> None:
        self._world, self._finder, script = world, world.derived(Finder), world.derived(Script)
        self._index: dict[Source, dict[tuple[str | None, int | None], list[tuple[int, On]]]] = {}
        """By source, and then by name and owner."""
        for index, trigger in script.in_play:
            if on := trigger.on:
                source = on.event, watch_key(on) if on.event in WATCHED else None
                self._index.setdefault(source, {}).setdefault((on.name, on.player), []).append((index, on))
        self._watches = [
            (watch, key, _watched(on))
            for watch, (key, on) in enumerate(script.watches.items())
            if any((event, key) in self._index for event in WATCHED)
        ]
        self._numbers = [self._finder.number(query) for _, _, query in self._watches]
        self._digests = [-1.0] * len(self._watches)

    def __bool__(self) -> bool:
        return bool(self._index)

    def occurrences(self, first_event: int) -> list[Occurrence]:
        """Those among the world's events from that one on, and then the changes since the last call."""
        world, found = self._world, list[Occurrence]()
        source: Source
        for events in world.events.so_far()[first_event:]:
            if (source := (REPORTED.get(events.what, ""), None)) in self._index:
                slots = (
                    []
                    if events.slot is None
                    else zip(events.kind.tolist(), events.slot.tolist(), strict=True)
                )
                abilities = [world.stats.abilities[kind][slot - MAX_WEAPONS] for kind, slot in slots]
                found += self._matched(source, events.id, abilities)
        for source, ids in self.changes():
            if source in self._index and len(ids):
                found += self._matched(source, ids, [])
        return found

    def changes(self) -> Iterator[tuple[Source, Ints]]:
        """Bring `Presence` up to date, with the living entities that have come into each set, or gone out."""
        entities, table, finder = self._world.entities, self._world.presence, self._finder
        finder.prepare(self._numbers)
        digests = [finder[number] for number in self._numbers]
        changed = [
            each for each, new, old in zip(self._watches, digests, self._digests, strict=True) if new != old
        ]
        self._digests = digests
        if not changed:
            return
        # A watch's number and an id are one key, so that all the watches are compared at once.
        now = np.concatenate(
            [watch << 32 | entities.id[finder.rows(query)].astype(np.int64) for watch, _, query in changed]
        )
        rows = np.flatnonzero(np.isin(table.watch, [watch for watch, _, _ in changed]))
        before = table.watch[rows].astype(np.int64) << 32 | table.entity[rows]
        come, gone = now[~np.isin(now, before, kind="sort")], rows[~np.isin(before, now, kind="sort")]
        left = table.take(gone[entities.rows_of(table.entity[gone]) >= 0])
        table.drop(np.isin(np.arange(len(table)), gone))
        arrived = table.take(table.add(len(come), watch=come >> 32, entity=come & 2**32 - 1))
        moved = {*left.watch.tolist(), *arrived.watch.tolist()}
        for watch, key, query in (each for each in changed if each[0] in moved):
            yield ("left", key), left.entity[left.watch == watch]
            event = "entered" if query.region else "idle" if query.idle else "seen"
            yield (event, key), arrived.entity[arrived.watch == watch]

    def _matched(self, source: Source, ids: Ints, abilities: list[str]) -> Iterator[Occurrence]:
        world, listeners = self._world, self._index[source]
        subjects, names = self._subjects(ids), self._groups_of(ids)
        for item, entity in enumerate(ids.tolist()):
            if entity not in subjects:
                continue
            subject, hurt_by = subjects[entity]
            placed = world.scenario.level.entities[subject.name].name if subject.name >= 0 else None
            keys = product({None, placed and fold_name(placed), *names[entity]}, (None, subject.player))
            by, ability = (
                subject.player if source[0] == "captured" else hurt_by,
                abilities[item] if abilities else None,
            )
            fitting = [
                index
                for key in keys
                for index, on in listeners.get(key, ())
                if self._fits(on, subject, by, ability)
            ]
            if fitting:
                yield Occurrence(subject, sorted(fitting))

    def _fits(self, on: On, subject: Subject, by: int, ability: str | None) -> bool:
        sides = self._world.players.side
        if on.region is not None and on.event not in ("entered", "left"):
            area = self._finder.script.regions[on.region]
            if any(abs(subject.position[axis] - area.at[axis]) > area.size[axis] / 2 for axis in range(2)):
                return False
        if on.kind is not None and not self._world.stats.counts_as(on.kind)[subject.kind]:
            return False
        if on.event == "seen":
            return on.player is not None or on.name is not None or sides[subject.player] != sides[on.by or 1]
        return on.by in (None, by) and on.ability in (None, ability)

    def _subjects(self, ids: Ints) -> dict[int, tuple[Subject, int]]:
        """The finished entities among them, living or just fallen, each with the player who last hurt it."""
        found = {}
        for table in (self._world.entities, self._world.events.fallen):
            rows = table.living_rows(ids)
            rows = rows[table.progress[rows] >= 1]
            columns = table.id, table.kind, table.player, table.name, table.position, table.hurt_by_player
            for entity, kind, player, name, (x, y), by in zip(
                *(it[rows].tolist() for it in columns), strict=True
            ):
                found[entity] = Subject(entity, kind, player, name, (x, y)), by
        return found

    def _groups_of(self, ids: Ints) -> dict[int, list[str]]:
        members, names, found = self._world.group_members, list(self._finder.script.groups), defaultdict(list)
        rows = np.flatnonzero(np.isin(members.entity, ids)) if len(members) else np.arange(0)
        for entity, group in zip(members.entity[rows].tolist(), members.group[rows].tolist(), strict=True):
            found[entity].append(names[group])
        return found


def begin_watching(world: World) -> None:
    """What starts in a region, or idle, has not just become so. But all is yet to be seen."""
    if len(world.triggers):
        list(Listeners(world).changes())
        watches = world.derived(Script).watches.values()
        world.presence.drop(
            np.isin(world.presence.watch, [at for at, on in enumerate(watches) if on.event == "seen"])
        )


def _watched(on: On) -> EntityQuery:
    if on.event in ("entered", "left"):
        return EntityQuery(Measure.DIGEST, category="units", region=on.region)
    query = EntityQuery(Measure.DIGEST, on.player, on.kind, on.name)
    if on.event == "idle":
        return query._replace(category="units", order=Order.NONE.value, idle=True)
    return query._replace(category="all" if on.kind or on.name else "units and buildings", seen_by=on.by or 1)
