"""Gives kinds and upgrades other names, in a file's tables and wherever those mention them."""

from collections.abc import Mapping
from typing import Any

from game.content.files.documents import fold_name
from game.content.rules.references import KEY_REFERS_TO
from game.content.rules.values import title_of

_PRODUCT_KEYS = {key for key, sort in KEY_REFERS_TO.items() if sort in ("kind", "upgrade", "kind or upgrade")}


def renamed(data: dict[str, Any], names: Mapping[str, str]) -> dict[str, Any]:
    """`data` is a whole rules file. What gets a new name keeps its title."""
    data = {
        key: {name: _with_mentions(table, names) for name, table in value.items()}
        if isinstance(value, dict)
        else value
        for key, value in data.items()
    }
    for section in data.keys() & {"kinds", "upgrades"}:
        data[section] = {
            names.get(name, name): {"title": title_of(name), **table} if name in names else table
            for name, table in data[section].items()
        }
    return data


def _with_mentions(value: Any, names: Mapping[str, str], mention: bool = False) -> Any:
    match value:
        case str() if mention:
            return names.get(fold_name(value), value)
        case list():
            return [_with_mentions(each, names, mention) for each in value]
        case dict():
            return {
                _with_mentions(key, names, mention): _with_mentions(each, names, key in _PRODUCT_KEYS)
                for key, each in value.items()
            }
    return value
