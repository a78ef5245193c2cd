"""Whether a level's entities, regions and triggers name things that exist, and lie on the map."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from game.content.files.documents import MAX_DEPTH, Document, Spec, fold_name
from game.content.files.toml_positions import KeyPath
from game.content.levels import triggers
from game.content.levels.level import Level
from game.content.problems import Problem, quoted
from game.content.rules.ruleset import Rules
from game.geometry.arrays import Point, Size

KEY_REFERS_TO = {
    "kind": "kind",
    "spawn": "kind",
    "researched": "upgrade",
    "entered": "region",
    "region": "region",
    "name": "entity or group",
    "destroyed": "entity or group",
    "at": "place",
    "to": "place",
    "reveal": "place",
    "camera": "place",
    "fired": "trigger",
    "after": "trigger",
    "until": "trigger",
}
"""What each key of a trigger, a condition or an action names."""


@dataclass(frozen=True)
class ReferenceChecker:
    """Finds unknown names, but for those that a dropped, faulty part of a file may define."""

    level: Level
    document: Document
    rules: Rules | None
    size: Size | None
    seats: int
    """How many players the file has, whether or not they all take part."""

    def problems(self) -> list[Problem]:
        return [*self._starts(), *self._entities(), *self._regions(), *self._triggers()]

    def _starts(self) -> Iterator[Problem]:
        for index, seat in enumerate(self.level.players):
            if seat.start is not None:
                yield from self._point(("players", index, "start"), seat.start)

    def _entities(self) -> Iterator[Problem]:
        kinds = self.rules.kinds if self.rules and self.document.whole("kinds") else None
        for index, each in enumerate(self.level.entities):
            if kinds is not None and each.kind not in kinds:
                yield self.document.unknown(("entities", index, "kind"), each.kind, kinds)
            yield from self._seat(("entities", index, "player"), each.player)
            yield from self._point(("entities", index, "at"), each.at)

    def _regions(self) -> Iterator[Problem]:
        for index, region in enumerate(self.level.regions):
            yield from self._point(("regions", index, "at"), region.at)
        yield from self._repeats("regions", [region.name for region in self.level.regions])

    def _triggers(self) -> Iterator[Problem]:
        yield from self._repeats("triggers", [trigger.name for trigger in self.level.triggers])
        for index, trigger in enumerate(self.level.triggers):
            for key in ("after", "until"):
                yield from self._name(("triggers", index, key), getattr(trigger, key), "trigger")
            for path, part in trigger.parts():
                yield from self._part(("triggers", index, *path), part)

    def _part(self, path: KeyPath, part: Spec) -> Iterator[Problem]:
        for key, value in part:
            if key in triggers.PLAYER_KEYS and value is not None:
                yield from self._seat((*path, key), value)
            elif isinstance(value, list):
                yield from self._point((*path, key), value)
            elif key in KEY_REFERS_TO:
                targeted = key == "to" and getattr(part, "order", None) in triggers.TARGET_ORDERS
                yield from self._name(
                    (*path, key), value, "entity or group" if targeted else KEY_REFERS_TO[key]
                )

    @cached_property
    def _known(self) -> dict[str, Collection[str]]:
        level = self.level
        groups = {
            each.group for each in level.actions if isinstance(each, triggers.SpawnGroup) and each.group
        }
        regions, entities = {each.name for each in level.regions}, groups | level.named_entities().keys()
        known: dict[str, Collection[str]] = {
            "region": regions,
            "entity or group": entities,
            "place": regions | entities,
            "trigger": {each.name for each in level.triggers if each.name},
        }
        if self.rules is not None and self.document.whole("kinds", "upgrades"):
            known |= {"kind": self.rules.kinds, "upgrade": self.rules.upgrades}
        return known

    @cached_property
    def _may_be_dropped(self) -> set[str]:
        """Names that may be right, though the faulty tables that define them were dropped."""
        return set(_texts(self.document.data, self.document.dropped))

    def _name(self, path: KeyPath, name: str | None, sort: str) -> Iterator[Problem]:
        if (
            name is None
            or sort not in self._known
            or name in self._known[sort]
            or name in self._may_be_dropped
        ):
            return
        noun = "no region, entity or group" if sort == "place" else f"no {sort}"
        problem = self.document.unknown(path, name, self._known[sort], noun)
        yield replace(problem, fix=problem.fix or "Add one of that name.")

    def _repeats(self, section: str, names: list[str | None]) -> Iterator[Problem]:
        firsts: dict[str, int] = {}
        for index, name in enumerate(names):
            if name is not None and firsts.setdefault(name, index) != index:
                cause = f"an earlier one is called {quoted(name)} too."
                yield self.document.problem((section, index, "name"), cause, "Rename one of them.")

    def _seat(self, path: KeyPath, player: int) -> Iterator[Problem]:
        if player > self.seats and self.document.whole("players"):
            cause = f"there is no player {player}: the level has {self.seats}."
            yield self.document.problem(path, cause, "Add a [[players]] table, or use a lower number.")

    def _point(self, path: KeyPath, point: Point) -> Iterator[Problem]:
        if self.size is not None and not on_map(point, self.size):
            cause = f"({point[0]:g}, {point[1]:g}) is off the map."
            fix = f"Keep x from 0 to {self.size[0]}, and y from 0 to {self.size[1]}."
            edge = [min(max(point[axis], 0), self.size[axis]) for axis in range(2)]
            yield self.document.problem(path, cause, fix, edge)


def on_map(point: Point, size: Size) -> bool:
    return bool(0 <= point[0] <= size[0] and 0 <= point[1] <= size[1])


def _texts(
    data: object, dropped: Collection[KeyPath], path: KeyPath = (), lost: bool = False
) -> Iterator[str]:
    """The names that stand in the dropped parts of a file."""
    lost = lost or path in dropped
    if lost and isinstance(data, str):
        yield fold_name(data)
    elif dropped and len(path) < MAX_DEPTH and isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _texts(value, dropped, (*path, key), lost)
