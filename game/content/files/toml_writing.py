"""Spells values and keys as TOML. tomlkit takes seconds over a large level."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def literal(value: Any) -> str:
    """On one line."""
    if isinstance(value, dict):
        return f"{{ {', '.join(pairs(value))} }}" if value else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    if isinstance(value, str):
        return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
    return str(value).lower()


def dotted(path: Iterable[str | int]) -> str:
    return ".".join(key if _BARE_KEY.fullmatch(key) else literal(key) for key in map(str, path))


def pairs(table: Mapping[str, Any]) -> list[str]:
    """A `key = value` for each value but None."""
    return [f"{dotted((key,))} = {literal(value)}" for key, value in table.items() if value is not None]


def table_text(header: str, table: Mapping[str, Any]) -> str:
    """The header and each pair, on a line each."""
    return "".join(f"{line}\n" for line in (header, *pairs(table)))
