"""The expressions of triggers: a few of Python's forms, read by its parser but never run by it."""

import ast
import re
import warnings
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from game.content.files.documents import fold_name
from game.content.levels.marks import Sort, ValueType
from game.content.problems import quoted, suggest

MAX_LENGTH = 500
MAX_NESTING = 64
MAX_VALUE = 1e15
"""Every number stays within this of 0, where whole numbers are exact."""
DIFFICULTY_NUMBERS = {"easy": 1, "normal": 2, "hard": 3}
CONSTANTS: dict[str, float] = {"true": True, "false": False, **DIFFICULTY_NUMBERS}
BUILT_IN: dict[str, ValueType] = {
    "true": "truth",
    "false": "truth",
    **dict.fromkeys([*DIFFICULTY_NUMBERS, "difficulty", "time"], "number"),
}
"""A variable of the same name takes the place of one."""
ARITHMETIC = ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod
ORDERINGS = ast.Lt, ast.LtE, ast.Gt, ast.GtE
_NOUNS = {"number": "a number", "truth": "true or false"}
_FORMS = "Use numbers, variables, functions, + - * / // %, comparisons, and, or, not, and `a if c else b`."
_SYNTAX_FIXES = (
    (r"\(\s*[\u2018\u2019\u201c\u201d]", "Use straight quotes (')."),
    (r"'[^'(),]*\w'\w", "Put a name that has an apostrophe in double quotes."),
    (r"&&|\|\||!(?!=)|\b(?:AND|OR|NOT)\b", "Write and, or and not, in lower case."),
    (r"[\u2264\u2265\u2260]|<>", "Compare with ==, !=, >= or <=."),
    # Within a function's brackets, a lone = names an argument.
    (
        r"^(?:[^(]|\([^)]*\))*(?<![<>=!])=(?!=)",
        "Compare with ==, >= or <=. For `set`, give only the new value.",
    ),
)


class Signature(NamedTuple):
    parameters: Mapping[str, Sort | None]
    """What each one names, in order; None takes any number. Names and players must be written out."""
    required: int
    gives: ValueType
    example: str


FUNCTIONS = {
    "count": Signature(
        {"name": "entity", "kind": "kind", "player": "player", "region": "region"},
        0,
        "number",
        "count(kind='tank', player=2, region='yard')",
    ),
    "health": Signature({"name": "entity"}, 1, "number", "health('Warlord')"),
    "owner": Signature({"name": "entity"}, 1, "number", "owner('Derrick')"),
    "distance": Signature({"name": "entity", "to": "place"}, 2, "number", "distance('Convoy', 'gate')"),
    "credits": Signature({"player": "player"}, 1, "number", "credits(1)"),
    "mined": Signature({"player": "player"}, 1, "number", "mined(1)"),
    "kills": Signature({"player": "player"}, 1, "number", "kills(1)"),
    "losses": Signature({"player": "player"}, 1, "number", "losses(1)"),
    "researched": Signature(
        {"upgrade": "upgrade", "player": "player"}, 2, "truth", "researched('armour', 1)"
    ),
    "fired": Signature({"trigger": "trigger"}, 1, "truth", "fired('alarm')"),
    "countdown": Signature({"name": "countdown"}, 1, "number", "countdown('Dawn')"),
    "chance": Signature({"share": None}, 1, "truth", "chance(0.25)"),
    "random": Signature({"low": None, "high": None}, 2, "number", "random(1, 6)"),
    "min": Signature({"a": None, "b": None}, 2, "number", "min(wave, 10)"),
    "max": Signature({"a": None, "b": None}, 2, "number", "max(wave, 1)"),
    "abs": Signature({"a": None}, 1, "number", "abs(lead)"),
    "floor": Signature({"a": None}, 1, "number", "floor(time / 60)"),
}
CHANCY = ("chance", "random")


class ExpressionError(ValueError):
    def __init__(self, cause: str, fix: str = "") -> None:
        super().__init__(f"{cause} {fix}".strip())
        self.cause, self.fix = cause, fix


class Operand(NamedTuple):
    """A name or a player's number in an expression, and where it stands in the text."""

    sort: Sort
    value: str | int
    span: tuple[int, int]


@lru_cache(maxsize=16_384)
def parse_expression(text: str) -> ast.expr:
    """Raises `ExpressionError`. `type_of` then says whether it is one of ours."""
    if len(text) > MAX_LENGTH:
        raise ExpressionError(f"this has {len(text):,} characters.", f"The limit is {MAX_LENGTH}.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_one_line(text).lstrip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise ExpressionError(f"{quoted(text)} can't be read as an expression.", _syntax_fix(text)) from None
    level: list[ast.AST] = [tree]
    for _ in range(MAX_NESTING):
        if not (level := [child for node in level for child in ast.iter_child_nodes(node)]):
            return tree
    raise ExpressionError(f"this is nested more than {MAX_NESTING} deep.", "Keep a part of it in a variable.")


def type_of(node: ast.expr, variables: Mapping[str, ValueType]) -> ValueType:
    """Raises `ExpressionError` for an unknown form, variable or function, and for a wrong type."""

    def need(wanted: ValueType, *nodes: ast.expr) -> ValueType:
        for each in nodes:
            expect(each, wanted, variables)
        return wanted

    match node:
        case ast.Constant(value=bool()):
            return "truth"
        case ast.Constant(value=int() | float() as number):
            if abs(number) > MAX_VALUE:
                raise ExpressionError("a number here is too large.", f"The limit is {MAX_VALUE:,.0f}.")
            return "number"
        case ast.Constant(value=str(words)):
            raise ExpressionError(
                f"{quoted(words)} is text, which only a function takes.", "Remove the quotes from a variable."
            )
        case ast.Name(id=name):
            if found := variables.get(fold_name(name)) or BUILT_IN.get(fold_name(name)):
                return found
            if fold_name(name) in FUNCTIONS and not variables:
                raise _misused(fold_name(name))
            fix = suggest(name, [*variables, *BUILT_IN])
            raise ExpressionError(f"no variable is called {quoted(name)}.", fix)
        case ast.UnaryOp(op=ast.Not()):
            return need("truth", node.operand)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            return need("number", node.operand)
        case ast.BoolOp():
            return need("truth", *node.values)
        case ast.BinOp() if isinstance(node.op, ARITHMETIC):
            if isinstance(node.op, ast.Div | ast.FloorDiv | ast.Mod) and getattr(node.right, "value", 1) == 0:
                raise ExpressionError("this divides by zero.")
            return need("number", node.left, node.right)
        case ast.Compare() if all(isinstance(each, (*ORDERINGS, ast.Eq, ast.NotEq)) for each in node.ops):
            if any(isinstance(each, ORDERINGS) for each in node.ops):
                need("number", node.left, *node.comparators)
            else:
                need(type_of(node.left, variables), *node.comparators)
            return "truth"
        case ast.IfExp():
            need("truth", node.test)
            return need(type_of(node.body, variables), node.orelse)
        case ast.Call(func=ast.Name()):
            name, arguments = call_of(node)
            need("number", *(it for key, it in arguments.items() if not FUNCTIONS[name].parameters[key]))
            return FUNCTIONS[name].gives
    raise ExpressionError(f"{_shown(node)} is not allowed in an expression.", _FORMS)


def expect(node: ast.expr, wanted: ValueType, variables: Mapping[str, ValueType]) -> None:
    if (found := type_of(node, variables)) != wanted:
        fix = "Compare it, as in `... > 0`." if wanted == "truth" else "Write `1 if ... else 0`."
        raise ExpressionError(f"{_shown(node)} is {_NOUNS[found]}, where {_NOUNS[wanted]} is needed.", fix)


def call_of(node: ast.Call) -> tuple[str, dict[str, ast.expr]]:
    """The function's name, and its arguments by their parameters' names. Raises `ExpressionError`."""
    if (name := fold_name(getattr(node.func, "id", ""))) not in FUNCTIONS:
        raise ExpressionError(f"no function is called {_shown(node.func)}.", suggest(name, FUNCTIONS))
    parameters, required, *_ = FUNCTIONS[name]
    arguments = dict(zip(parameters, node.args, strict=False)) | {
        it.arg or "": it.value for it in node.keywords
    }
    if len(arguments) < len(node.args) + len(node.keywords) or not (
        set(list(parameters)[:required]) <= arguments.keys() <= parameters.keys()
    ):
        raise _misused(name)
    for key, argument in arguments.items():
        written = int if parameters[key] == "player" else str
        if parameters[key] and not (isinstance(argument, ast.Constant) and type(argument.value) is written):
            raise _misused(name)
    return name, arguments


def operands(text: str) -> Iterator[Operand]:
    """Those that can be made out, though the expression be faulty. Built-in values count as variables."""
    try:
        nodes = list(ast.walk(parse_expression(text)))
    except ExpressionError:
        return
    line = _one_line(text).lstrip()
    encoded, indent = line.encode(), len(text) - len(line)

    def span(node: ast.expr) -> tuple[int, int]:
        start, end = (indent + len(encoded[:it].decode()) for it in (node.col_offset, node.end_col_offset))
        return start, end

    functions = [node.func for node in nodes if isinstance(node, ast.Call)]
    for node in nodes:
        if isinstance(node, ast.Name) and node not in functions:
            yield Operand("variable", fold_name(node.id), span(node))
        elif isinstance(node, ast.Call):
            try:
                name, arguments = call_of(node)
            except ExpressionError:
                continue
            for key, argument in arguments.items():
                if sort := FUNCTIONS[name].parameters[key]:
                    yield Operand(sort, literal_of(argument), span(argument))


def literal_of(node: ast.expr) -> str | int:
    """A name or a player's number that `call_of` has found to be written out."""
    assert isinstance(node, ast.Constant) and isinstance(node.value, str | int)
    return fold_name(node.value) if isinstance(node.value, str) else node.value


def is_chancy(node: ast.expr) -> bool:
    return any(isinstance(each, ast.Call) and call_of(each)[0] in CHANCY for each in ast.walk(node))


def _one_line(text: str) -> str:
    return re.sub(r"\s", " ", text)


def _shown(node: ast.expr) -> str:
    return quoted(ast.unparse(node))


def _misused(name: str) -> ExpressionError:
    return ExpressionError(
        f"`{name}` is given the wrong things.", f"Write it like {FUNCTIONS[name].example}."
    )


def _syntax_fix(text: str) -> str:
    fixes = (fix for pattern, fix in _SYNTAX_FIXES if re.search(pattern, text))
    return next(fixes, "Look for a missing quote, bracket or operator.")
