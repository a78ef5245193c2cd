"""Says in a designer's words what pydantic and tomllib say in a programmer's."""

import re
from collections.abc import Collection
from typing import Any

from pydantic_core import ErrorDetails

from game.content.problems import counted, quoted, suggest

TYPES = {
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a finite number",
    "string_type": "text in quotes",
    "bool_type": "true or false",
    "list_type": "a list in square brackets",
    "dict_type": "a table",
    "model_type": "a table",
}
BOUNDS = {
    "greater_than": ("too small", "more than"),
    "greater_than_equal": ("too small", "at least"),
    "less_than": ("too large", "less than"),
    "less_than_equal": ("too large", "at most"),
}
SYNTAX_FIXES = (
    (r"\r.", "Its lines end as on an old Mac: save it with Unix or Windows line endings."),
    (r"^\s*```", "Delete this code fence."),
    (r"[\u201c\u201d\u2018\u2019]", 'Use straight quotes (").'),
    (r"[\u00a0\u200b\u202f\ufeff]", "It holds an invisible character: retype its spaces."),
    (r'"[^"]*\\', "Write / in place of \\."),
    (r"[=\[,]\s*[\u2212\u2013]", "Write a minus with a plain hyphen (-)."),
    (r"^\s*\[[\w.-]+ +\w[\w .-]*\]", "Write _ in place of a space in a name."),
    (r"=\s*(?:True|False|TRUE|FALSE|yes|no|on|off)\b", "Write true or false, in lower case."),
    (r"=\s*-?\d+,\d+\s*(?:#|$)", "Write decimals with a point, and lists in square brackets."),
    (r"[=\[,]\s*-?(?:\.\d|\d+\.(?!\d))", "Write a digit on both sides of a decimal point."),
    (r"=\s*\(", "Write lists in square brackets."),
    (r"=\s*(?!true|false)[^\W\d]", "Put text in quotes."),
    (r"=\s*(?:#|$)", "Give it a value, or delete the line."),
    (r"^\s*[\w-]+\s*:", "Write = between a key and its value."),
    (r"(?:^|\s)(?://|;)", "Comments begin with #."),
    (r"\{[^}]*$", "Keep a table in curly brackets on one line."),
)


def explain(error: ErrorDetails, keys: Collection[str]) -> tuple[str, str]:
    """The cause of a validation error, and a likely fix. `keys` are those that its table may have."""
    kind, value, context = error["type"], error["input"], error.get("ctx", {})
    key = str(error["loc"][-1]) if error["loc"] else ""
    if kind == "extra_forbidden":
        return f"there is no key called {quoted(key)} here.", suggest(key, keys)
    if kind == "missing":
        return "this is missing.", "Add format = 1 at the top." if key == "format" else f"Add `{key}`."
    if kind in TYPES:
        return f"this must be {TYPES[kind]}, not {as_written(value)}.", _type_fix(kind, value)
    if kind in BOUNDS:
        fault, bound = BOUNDS[kind]
        return f"{as_written(value)} is {fault}.", f"It must be {bound} {next(iter(context.values())):,.10g}."
    if kind == "literal_error":
        choices = re.findall(r"[^\s,']+", context["expected"].replace(" or ", ", "))
        fix = "Remove the quotes." if value in choices else suggest(str(value), choices)
        return f"{as_written(value)} is not one of the choices.", fix
    if kind == "string_too_short" and not value:
        return "this is empty.", "Fill it in."
    if kind in ("too_short", "string_too_short"):
        return f"this has {_amount(value)}, which is too few.", f"It needs {context['min_length']:,}."
    if kind in ("too_long", "string_too_long"):
        return f"this has {_amount(value)}, which is too many.", f"The limit is {context['max_length']:,}."
    if kind == "leading_key":
        return _leading_key(value, context["keys"].split())
    return f"{str(context.get('error', error['msg'])).rstrip('.')}.".replace("?.", "?"), ""


def explain_syntax(message: str, line: str) -> tuple[str, str]:
    """The cause of a TOML syntax error on a line, and a likely fix."""
    if message.startswith(
        ("Cannot overwrite", "Cannot declare", "Cannot mutate", "Cannot redefine", "Duplicate")
    ):
        return "this is given twice.", "Delete one of them, or add the [[header]] that is missing above it."
    fix = next((fix for pattern, fix in SYNTAX_FIXES if re.search(pattern, line[:500])), None)
    cause = f"this is not valid TOML ({message[0].lower()}{message[1:]})."
    return cause, fix or "Look for a missing quote, comma or bracket, on this line or above it."


def as_written(value: Any) -> str:
    """A value as its file spells it."""
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return "a huge number" if isinstance(value, int) and abs(value) > 10**30 else str(value).lower()


def _amount(value: Any) -> str:
    return counted(len(value), "character" if isinstance(value, str) else "item")


def _type_fix(kind: str, value: Any) -> str:
    if kind == "list_type" and isinstance(value, dict):
        return "Write [{ ... }] or, if it has a header, give that double brackets."
    if kind == "list_type":
        return "Put it in [ ]."
    if kind in ("dict_type", "model_type") and isinstance(value, list):
        return "Write { ... } or, if it has a header, give that single brackets."
    if kind in ("dict_type", "model_type"):
        return "Give it keys and values."
    if kind == "string_type":
        return (
            'Write it as one text; """ quotes may hold many lines.'
            if isinstance(value, list)
            else "Add quotes."
        )
    if isinstance(value, str) and re.fullmatch(r"-?\d+(\.\d+)?|true|false", value.strip()):
        return "Remove the quotes."
    if kind == "int_type" and isinstance(value, float):
        return "Round it."
    return "Write true or false." if kind == "bool_type" else "Write it in digits."


def _leading_key(table: Any, leaders: list[str]) -> tuple[str, str]:
    if not isinstance(table, dict):
        fix = f"Write {{ KEY = ... }}, where the key says what it is. {suggest('', leaders)}"
        return f"this must be a table, not {as_written(table)}.", fix
    return "none of these keys says what this is.", suggest(next(iter(table), ""), leaders)
