"""Turns each expression, once, into a function that works it out from the world."""

import ast
import hashlib
import math
import operator
import struct
from collections.abc import Callable
from itertools import pairwise
from typing import Any, NamedTuple

from game.content.files.documents import fold_name
from game.content.levels.expressions import (
    CONSTANTS,
    DIFFICULTY_NUMBERS,
    FUNCTIONS,
    MAX_VALUE,
    call_of,
    is_chancy,
    literal_of,
    parse_expression,
)
from game.content.levels.trigger_actions import Countdown
from game.content.levels.trigger_fields import SUBJECT
from game.sim.missions.finding import EntityQuery, Finder
from game.sim.missions.queries import Measure
from game.sim.schema import Refused
from game.sim.state.world import TICKS_PER_SECOND, World

Getter = Callable[[], Any]
"""Gives a number or a truth. Raises `Refused` if it has to divide by zero."""
OPERATORS: dict[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}
PLAYER_COLUMNS = {"credits": "credits", "mined": "earned", "kills": "kills", "losses": "losses"}
_DRAW = struct.Struct("<qq")


class Formula(NamedTuple):
    value: Getter
    queries: tuple[int, ...] = ()
    """Those that it reads, for `Finder.prepare`."""
    chancy: bool = False


def is_met(formula: Formula) -> bool:
    """For a condition. One that can't be worked out is not."""
    try:
        return bool(formula.value())
    except Refused:
        return False


class Evaluator:
    def __init__(self, world: World) -> None:
        self._world, self._finder = world, world.derived(Finder)
        self._formulas: dict[str, Formula] = {}

    def formula(self, text: str) -> Formula:
        if text not in self._formulas:
            node, queries = parse_expression(text), list[int]()
            self._formulas[text] = Formula(self._getter(node, queries), tuple(queries), is_chancy(node))
        return self._formulas[text]

    def value(self, amount: float | str) -> float:
        """Of a number or an expression, as things stand."""
        if not isinstance(amount, str):
            return amount
        self._finder.clear()
        return float(self.formula(amount).value())

    def _getter(self, node: ast.expr, queries: list[int]) -> Getter:
        """`type_of` has let the node pass."""

        def inner(each: ast.expr) -> Getter:
            return self._getter(each, queries)

        match node:
            case ast.Constant(value=int() | float() as number):
                constant = float(number)
                return lambda: constant
            case ast.Name():
                return self._named(fold_name(node.id))
            case ast.UnaryOp(op=ast.UAdd()):
                return inner(node.operand)
            case ast.UnaryOp():
                operand = inner(node.operand)
                return (lambda: not operand()) if isinstance(node.op, ast.Not) else (lambda: 0.0 - operand())
            case ast.BoolOp():
                return _joined([inner(each) for each in node.values], either=isinstance(node.op, ast.Or))
            case ast.BinOp():
                return _arithmetic(OPERATORS[type(node.op)], inner(node.left), inner(node.right))
            case ast.Compare():
                return _comparison(
                    [OPERATORS[type(it)] for it in node.ops], [*map(inner, [node.left, *node.comparators])]
                )
            case ast.IfExp():
                test, body, otherwise = inner(node.test), inner(node.body), inner(node.orelse)
                return lambda: body() if test() else otherwise()
        assert isinstance(node, ast.Call)
        name, arguments = call_of(node)
        if any(FUNCTIONS[name].parameters.values()):
            return self._look_up(name, {key: literal_of(each) for key, each in arguments.items()}, queries)
        given = [inner(arguments[key]) for key in FUNCTIONS[name].parameters]
        functions: dict[str, Callable[..., float]] = {
            "chance": lambda share: self._draw() < share,
            "random": self._roll,
            "floor": lambda number: float(math.floor(number)),
            "min": min,
            "max": max,
            "abs": abs,
        }
        function = functions[name]
        return lambda: function(*[each() for each in given])

    def _named(self, name: str) -> Getter:
        world, variables = self._world, self._finder.script.variables
        if name in variables:
            read, index = world.variables.value.item, variables[name]
            return lambda: read(index)
        if name == "time":
            return lambda: world.tick / TICKS_PER_SECOND
        constant = float(
            {**CONSTANTS, "difficulty": DIFFICULTY_NUMBERS[world.scenario.overrides.difficulty]}[name]
        )
        return lambda: constant

    def _look_up(self, function: str, given: dict[str, Any], queries: list[int]) -> Getter:
        """A function that takes names and players."""
        world, finder, name = self._world, self._finder, given.get("name")
        if function in PLAYER_COLUMNS:
            read, player = getattr(world.players, PLAYER_COLUMNS[function]).item, given["player"]
            return lambda: min(float(read(player)), MAX_VALUE)
        match function:
            case "researched":
                return lambda: given["upgrade"] in world.upgrades_of(given["player"])
            case "fired":
                index = finder.script.triggers[given["trigger"]]
                return lambda: world.triggers.first_tick.item(index) >= 0
            case "countdown":
                return lambda: max(ticks_left(world, given["name"]) or 0, 0) / TICKS_PER_SECOND
            case "owner":
                return lambda: self._owner(given["name"])
            case "count":
                query = EntityQuery(
                    Measure.COUNT, given.get("player"), given.get("kind"), name, region=given.get("region")
                )
                query = query if name or query.kind else query._replace(category="units and buildings")
            case "health":
                query = EntityQuery(Measure.HEALTH, name=name)
            case _ if name == SUBJECT:
                return lambda: self._distance_from_subject(given["to"])
            case _:
                query = EntityQuery(Measure.DISTANCE, name=name, near=given["to"])
        queries.append(number := finder.number(query))
        return lambda: finder[number]

    def _owner(self, name: str) -> float:
        finder = self._finder
        if len(rows := finder.rows(EntityQuery(name=name))):
            return float(self._world.entities.player[rows[0]])
        return float(finder.subject.player if name == SUBJECT and finder.subject else -1)

    def _distance_from_subject(self, place: str) -> float:
        """It still has a place once it is gone."""
        finder = self._finder
        if place not in finder.script.regions:
            return finder[finder.number(EntityQuery(Measure.DISTANCE, name=place, near=SUBJECT))]
        if (at := finder.locate(SUBJECT)) is None:
            return MAX_VALUE
        east, north = (at[axis] - finder.script.regions[place].at[axis] for axis in range(2))
        return math.sqrt(east * east + north * north)

    def _draw(self) -> float:
        """From 0 to just under 1. It follows from the seed and from how many were drawn before."""
        world = self._world
        digest = hashlib.blake2b(
            _DRAW.pack(world.clock.seed[0], world.tallies.draws[0]), digest_size=8
        ).digest()
        world.tallies.draws[0] += 1
        return (int.from_bytes(digest) >> 11) / (1 << 53)

    def _roll(self, one: float, other: float) -> float:
        low, high = sorted((math.floor(one), math.floor(other)))
        return float(min(low + math.floor(self._draw() * (high - low + 1)), high))


def ticks_left(world: World, label: str) -> int | None:
    """Of the countdown with a folded label: 0 or less once it has run out, and None if there is none."""
    table, actions = world.directives, world.derived(Finder).script.actions
    for number, ends in zip(table.set_by.tolist(), table.ends_tick.tolist(), strict=True):
        if isinstance(action := actions[number], Countdown) and fold_name(action.countdown) == label:
            return int(ends) - world.tick
    return None


def _joined(parts: list[Getter], either: bool) -> Getter:
    def value() -> bool:
        for part in parts:
            if bool(part()) is either:
                return either
        return not either

    return value


def _arithmetic(operation: Callable[[float, float], float], left: Getter, right: Getter) -> Getter:
    def value() -> float:
        try:
            result = operation(left(), right())
        except ZeroDivisionError:
            raise Refused("An expression divided by zero.") from None
        return result if -MAX_VALUE <= result <= MAX_VALUE else MAX_VALUE if result > 0 else -MAX_VALUE

    return value


def _comparison(tests: list[Callable[[float, float], bool]], sides: list[Getter]) -> Getter:
    if len(tests) == 1:
        (test,), (left, right) = tests, sides
        return lambda: test(left(), right())
    return lambda: all(
        test(*pair) for test, pair in zip(tests, pairwise(each() for each in sides), strict=True)
    )
