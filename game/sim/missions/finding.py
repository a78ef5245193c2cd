"""Finds and measures the entities and places that triggers name. Equal questions share one answer."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple

import numpy as np

from game.content.levels.expressions import MAX_VALUE
from game.content.levels.trigger_fields import SUBJECT, Chooser, Location
from game.geometry.arrays import Ints, Mask, Place
from game.sim.missions.queries import ANY, AT_POINT, NO_ANCHOR, QUERY, Measure, answer
from game.sim.missions.script import Script
from game.sim.state.missions import FiredActions
from game.sim.state.world import World

Category = Literal["all", "units", "buildings", "units and buildings"]


class Subject(NamedTuple):
    """The entity that an event happened to, as it then was. It may be gone."""

    id: int
    kind: int
    player: int
    name: int
    position: Place


class EntityQuery(NamedTuple):
    """The finished entities that fit every field, and what to measure of them."""

    measure: Measure = Measure.COUNT
    owner: int | None = None
    kind: str | None = None
    name: str | None = None
    category: Category = "all"
    region: str | None = None
    near: str | Place | None = None
    within: float = MAX_VALUE
    order: int = ANY
    idle: bool = False
    seen_by: int = 0


def query_of(chooser: Chooser, category: Category = "all") -> EntityQuery:
    near, within = getattr(chooser, "near", None), getattr(chooser, "within", MAX_VALUE)
    near = (near[0], near[1]) if isinstance(near, list) else near
    region = getattr(chooser, "region", None)
    return EntityQuery(
        Measure.COUNT, chooser.owner, chooser.kind, chooser.name, category, region, near, within
    )


class Finder(dict[int, float]):
    """The answers to queries, by number, worked out when asked for. `clear` it once they may be stale."""

    def __init__(self, world: World) -> None:
        self.world, self.script = world, world.derived(Script)
        self.subject: Subject | None = None
        self._numbers: dict[EntityQuery, int] = {}
        self._queries = np.zeros(16, QUERY)
        self._choice_numbers: dict[tuple[int, ...], int] = {}
        self._choices: list[int] = []
        self._about_subject: list[int] = []
        self._kind_numbers: dict[tuple[str | None, Category], int] = {}
        self._kind_sets = np.zeros((0, len(world.rules.kinds)), bool)
        names = [*self.script.groups, *world.scenario.level.named_entities(), SUBJECT]
        self._names = {name: number for number, name in enumerate(dict.fromkeys(names))}
        self._placement_names = np.full(len(world.scenario.level.entities) + 1, -1)
        for name, indices in self.script.placements.items():
            self._placement_names[indices] = self._names[name]
        self._indexed_at = -1

    def __missing__(self, number: int) -> float:
        self.prepare([number])
        return self[number]

    def number(self, query: EntityQuery) -> int:
        if query not in self._numbers:
            number = self._numbers[query] = len(self._numbers)
            if number == len(self._queries):
                self._queries = np.concatenate([self._queries, self._queries], dtype=QUERY)
            self._queries[number] = self._record(query)
            if query.near == SUBJECT and SUBJECT not in self.script.regions:
                self._about_subject.append(number)
        return self._numbers[query]

    def prepare(self, numbers: Iterable[int]) -> None:
        """Work out many at once, which is far quicker than one by one."""
        if ordered := sorted(numbers, key=self._choices.__getitem__):
            self.update(zip(ordered, self._answer(ordered)[0], strict=True))

    def rows(self, query: EntityQuery) -> Ints:
        """Oldest first."""
        count = self._answer([self.number(query)])[1]
        return self._found[:count].copy()

    def has_existed(self, name: str) -> bool:
        """Whether the match has ever held an entity of that name or group."""
        self._index()
        return (
            name in self.script.placements or name in self._filled or (name == SUBJECT and bool(self.subject))
        )

    def locate(self, spot: Location) -> Place | None:
        """A point, a region's centre, or the oldest living entity of a name; None when all are gone."""
        subject = self.subject if spot == SUBJECT else None
        if not isinstance(spot, str):
            x, y = spot
        elif spot in self.script.regions and not subject:
            x, y = self.script.regions[spot].at
        elif len(rows := self.rows(EntityQuery(name=spot))):
            x, y = self.world.entities.position[rows[0]].tolist()
        else:
            return subject.position if subject else None
        return x, y

    @contextmanager
    def about(self, subject: Subject | None) -> Iterator[None]:
        """Within this, "subject" names that entity."""
        self.subject = subject
        self.clear()
        try:
            yield
        finally:
            self.subject = None
            self.clear()

    def _answer(self, numbers: Sequence[int]) -> tuple[list[float], int]:
        self._index()
        world, ranges = self.world, self._ranges
        if self._about_subject:
            self._queries["anchor"][self._about_subject] = self._names[SUBJECT]
        if self.subject:
            # The last of the bearers is kept for it. Once it is gone, its last place stands in for it.
            row = self._bearers[-1] = world.entities.rows_of(self.subject.id)
            ranges = ranges.copy()
            ranges[self._names[SUBJECT]] = len(self._bearers) - (row >= 0), len(self._bearers)
            for key, value in zip(
                ("anchor", "near_x", "near_y"), (AT_POINT, *self.subject.position), strict=True
            ):
                self._queries[key][self._about_subject if row < 0 else []] = value
        tables = world.entities.records, world.players.records, self._queries
        results, count = answer(
            *tables, np.array(numbers), self._kind_sets, ranges, self._bearers, self._found
        )
        return results.tolist(), count

    def _index(self) -> None:
        """Sort the rows of the entities that have names or groups by those."""
        world, entities, members = self.world, self.world.entities, self.world.group_members
        if self._indexed_at == world.entity_changes:
            return
        self._indexed_at, size = world.entity_changes, len(entities) + 1
        placed = np.flatnonzero(entities.name >= 0)
        rows = np.concatenate([placed, entities.rows_of(members.entity)])
        names = np.concatenate([self._placement_names[entities.name[placed]], members.group])
        keys = np.unique((names * size + rows)[(rows >= 0) & (names >= 0)])
        starts = np.searchsorted(keys, np.arange(len(self._names) + 1) * size)
        self._ranges, self._bearers = np.column_stack([starts[:-1], starts[1:]]), np.append(keys % size, 0)
        self._found, groups = np.empty(size, np.int64), list(self.script.groups)
        self._filled = {groups[each] for each in np.unique(members.group).tolist()}

    def _record(self, query: EntityQuery) -> tuple[float, ...]:
        regions, near = self.script.regions, query.near
        anchor, point, box = NO_ANCHOR, [0.0, 0.0], (0.0, 0.0, math.inf, math.inf)
        if isinstance(near, str) and near not in regions:
            anchor = self._names[near]
        elif near is not None:
            anchor, point = AT_POINT, regions[near].at if isinstance(near, str) else list(near)
            box = point[0], point[1], query.within, query.within
        if query.region is not None:
            area = regions[query.region]
            box = area.at[0], area.at[1], area.size[0] / 2, area.size[1] / 2
        owner, name = (
            ANY if query.owner is None else query.owner,
            ANY if query.name is None else self._names[query.name],
        )
        choice = owner, self._kind_set(query), name, query.order, query.seen_by, int(query.idle)
        self._choices.append(self._choice_numbers.setdefault(choice, len(self._choice_numbers)))
        return *box, *point, query.within, query.measure, anchor, self._choices[-1], *choice

    def _kind_set(self, query: EntityQuery) -> int:
        if (key := (query.kind, query.category)) not in self._kind_numbers:
            stats, every = self.world.stats, np.ones(self._kind_sets.shape[1], bool)
            fits = every if query.kind is None else stats.counts_as(query.kind)
            if query.category != "all":
                fits = fits & (
                    stats.mobile * ("units" in query.category)
                    | stats.building * ("buildings" in query.category)
                )
            self._kind_numbers[key], self._kind_sets = (
                len(self._kind_sets),
                np.vstack([self._kind_sets, fits]),
            )
        return self._kind_numbers[key]


def named(world: World, name: str) -> Mask:
    """The entities that bear a name or belong to a group."""
    found = np.zeros(len(world.entities), bool)
    if has_existed(world, name):
        found[world.derived(Finder).rows(EntityQuery(name=name))] = True
    return found


def has_existed(world: World, name: str) -> bool:
    return world.derived(Finder).has_existed(name)


def locate(world: World, spot: Location) -> Place | None:
    return world.derived(Finder).locate(spot)


def add_fired_action(table: FiredActions, action: int, tick: int, subject: Subject | None) -> int:
    """Returns its row."""
    entity, kind, player, name, position = subject or Subject(0, 0, 0, -1, (0, 0))
    values = {"kind": kind, "player": player, "name": name}
    return int(table.add(1, action=action, tick=tick, subject=entity, position=position, **values)[0])


def subject_of(table: FiredActions, row: int) -> Subject | None:
    (x, y), numbers = table.position[row].tolist(), (table.subject, table.kind, table.player, table.name)
    entity, kind, player, name = (int(each[row]) for each in numbers)
    return Subject(entity, kind, player, name, (x, y)) if entity else None
