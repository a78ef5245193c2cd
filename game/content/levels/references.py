"""Whether a level's entities, regions and triggers name things that exist, and lie on the map."""

import keyword
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from game.content.files.documents import MAX_DEPTH, Document, Spec, fold_name
from game.content.files.toml_positions import KeyPath
from game.content.levels import trigger_actions, trigger_fields, triggers
from game.content.levels.expressions import ExpressionError, expect, is_chancy, parse_expression, type_of
from game.content.levels.level import Level
from game.content.levels.marks import Sort, ValueType, marks_of
from game.content.levels.mentions import Mention, mentions
from game.content.problems import Problem, quoted, suggest
from game.content.rules.ruleset import SECTIONS, Rules
from game.geometry.arrays import Point, Size

NOUNS = {
    "entity": "entity or group",
    "place": "region, entity or group",
    "technology": "kind, upgrade or ability",
}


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
        return [*self._starts(), *self._entities(), *self._regions(), *self._variables(), *self._triggers()]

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
            for stop, point in enumerate(each.patrol or ()):
                yield from self._point(("entities", index, "patrol", stop), point)
            if each.patrol and kinds is not None and each.kind in kinds and not kinds[each.kind].speed:
                cause = f"a {each.kind} can't move, so it can't patrol."
                yield self.document.problem(("entities", index, "patrol"), cause, "Delete `patrol`.")

    def _regions(self) -> Iterator[Problem]:
        for index, region in enumerate(self.level.regions):
            yield from self._point(("regions", index, "at"), region.at)
        yield from self._repeats("regions", [region.name for region in self.level.regions])

    def _variables(self) -> Iterator[Problem]:
        for name in self.level.variables:
            if not is_variable_name(name):
                cause = f"an expression could not name {quoted(name)}."
                fix = "Use letters, digits and _, and no word such as `if` or `not`."
                yield self.document.problem(("variables", name), cause, fix)

    def _triggers(self) -> Iterator[Problem]:
        yield from self._repeats("triggers", [trigger.name for trigger in self.level.triggers])
        for index, trigger in enumerate(self.level.triggers):
            for mention in self._mentions[index]:
                yield from self._mention(("triggers", index, *mention.path), mention, trigger)
            for path, part in trigger.parts():
                yield from self._part(("triggers", index, *path), part)

    def _mention(self, path: KeyPath, mention: Mention, trigger: triggers.Trigger) -> Iterator[Problem]:
        sort, value = mention.sort, mention.value
        if isinstance(value, list):
            yield from self._point(path, value)
        elif isinstance(value, int):
            yield from self._seat(path, value)
        elif sort in ("entity", "place") and value == trigger_fields.SUBJECT and trigger.on:
            if mention.mark.live or mention.mark.defines or mention.path[0] == "on":
                fix = "Put it in a group with `add_to`, and name that."
                yield self.document.problem(path, "the subject can't be named here.", fix)
        elif sort != "variable" or mention.span is None:
            yield from self._name(path, value, sort)

    def _part(self, path: KeyPath, part: Spec) -> Iterator[Problem]:
        for key, mark in marks_of(type(part)).items():
            value = getattr(part, key)
            if mark.sort != "expression" or value is None or not self.document.whole("variables"):
                continue
            wanted = (
                self._types.get(part.set) if isinstance(part, trigger_actions.SetVariable) else mark.gives
            )
            try:
                node = parse_expression(str(value))
                expect(node, wanted or type_of(node, self._types), self._types)
                if mark.live and is_chancy(node):
                    raise ExpressionError(
                        "what is only shown can't use chance.", "Set a variable, and show that."
                    )
            except ExpressionError as error:
                yield self.document.problem((*path, key), error.cause, error.fix)
        if isinstance(part, trigger_actions.GiveOrder) and part.order in trigger_fields.TARGET_ORDERS:
            if str(part.to) in self._known["region"]:
                yield from self._name((*path, "to"), str(part.to), "entity")
        elif isinstance(part, trigger_actions.Message):
            shown = {it.value for it in mentions(part) if it.sort == "variable"} & self._types.keys()
            if len(shown) > trigger_fields.MAX_VARIABLES_IN_TEXT:
                cause = (
                    f"this shows {len(shown)} variables. The limit is {trigger_fields.MAX_VARIABLES_IN_TEXT}."
                )
                yield self.document.problem((*path, "message"), cause, "Split it into two messages.")

    @cached_property
    def _mentions(self) -> list[list[Mention]]:
        return [list(mentions(trigger)) for trigger in self.level.triggers]

    @cached_property
    def _types(self) -> dict[str, ValueType]:
        return {name: _value_type(value) for name, value in self.level.variables.items()}

    @cached_property
    def _known(self) -> dict[Sort, Collection[str]]:
        return known_names(self.level, self.rules if self.document.whole(*SECTIONS) else None)

    @cached_property
    def _may_be_dropped(self) -> set[str]:
        """Names that may be right, though the faulty tables that define them were dropped."""
        return set(_texts(self.document.data, self.document.dropped)) - {""}

    def _name(self, path: KeyPath, name: str, sort: Sort) -> Iterator[Problem]:
        if sort not in self._known or name in self._known[sort] or name in self._may_be_dropped:
            return
        if sort == "variable" and not self.document.whole("variables"):
            return
        problem = self.document.unknown(path, name, self._known[sort], f"no {NOUNS.get(sort, sort)}")
        fix = "Only a trigger with `on` has a subject." if name == trigger_fields.SUBJECT else problem.fix
        yield replace(problem, fix=fix or ("Add one of that name." if name else "Add one."))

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


def known_names(level: Level, rules: Rules | None) -> dict[Sort, Collection[str]]:
    """The names that a field of each sort may have. Those of sounds are left to `isofront check`."""
    defined: dict[Sort, set[str]] = {
        "entity": set(level.named_entities()),
        "trigger": set(),
        "countdown": set(),
    }
    for spec in (*level.triggers, *level.actions):
        for key, mark in marks_of(type(spec)).items():
            if mark.defines and getattr(spec, key) is not None:
                defined[mark.sort].add(fold_name(getattr(spec, key)))
    regions = {each.name for each in level.regions}
    known: dict[Sort, Collection[str]] = {**defined, "region": regions, "variable": level.variables}
    known["place"] = regions | defined["entity"]
    if rules is not None:
        known |= {"kind": rules.kinds, "upgrade": rules.upgrades, "status": rules.statuses}
        known |= {"ability": rules.abilities, "technology": {*rules.kinds, *rules.upgrades, *rules.abilities}}
    return known


def is_variable_name(name: str) -> bool:
    return (
        name.isidentifier()
        and not keyword.iskeyword(name)
        and name not in ("true", "false", trigger_fields.SUBJECT)
    )


def override_problems(level: Level, document: Document, values: Mapping[str, float]) -> Iterator[Problem]:
    """Variables that are set from outside, and that the level lacks or has with another type."""
    for name, value in values.items() if document.whole("variables") else ():
        if name not in level.variables:
            yield Problem(
                document.label, f"it has no variable {quoted(name)}.", fix=suggest(name, level.variables)
            )
        elif _value_type(value) != _value_type(level.variables[name]):
            yield document.problem(
                ("variables", name), f"it can't start as {value}, which is of another type."
            )


def _value_type(value: float) -> ValueType:
    return "truth" if isinstance(value, bool) else "number"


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
