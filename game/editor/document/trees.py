"""Reads and changes TOML's plain data. A change makes a new tree, which shares the rest with the old."""

from collections.abc import Container
from itertools import count
from typing import Any

from game.content.files.documents import fold_name
from game.content.files.toml_positions import KeyPath

Table = dict[str, Any]


def value_at(tree: Any, path: KeyPath) -> Any:
    """None if there is none."""
    for key in path:
        if isinstance(tree, list) and isinstance(key, int) and key < len(tree):
            tree = tree[key]
        else:
            tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


def with_value(tree: Any, path: KeyPath, value: Any) -> Any:
    """None takes a key or an item out, and an index past a list's end adds one."""
    if not path:
        return value
    key, new = path[0], with_value(value_at(tree, path[:1]), path[1:], value)
    if isinstance(key, int):
        items = tree if isinstance(tree, list) else []
        return [*items[:key], *([] if new is None else [new]), *items[key + 1 :]]
    table = (tree if isinstance(tree, dict) else {}) | {key: new}
    return {name: each for name, each in table.items() if each is not None}


def with_key(table: Table, old: str, new: str) -> Table:
    return {new if key == old else key: value for key, value in table.items()}


def swapped(items: list[Any], one: int, other: int) -> list[Any]:
    items = list(items)
    items[one], items[other] = items[other], items[one]
    return items


def same(one: Any, other: Any) -> bool:
    """Unlike `==`, it tells 1 from true."""
    return one is other or (one == other and repr(one) == repr(other))


def spelling(table: Table, name: str) -> str | None:
    """The key that is `name`, whatever its letter case."""
    return next((key for key in table if fold_name(key) == fold_name(name)), None)


def free_name(name: str, taken: Container[str]) -> str:
    """`name`, or else it with the first number that makes it none of the folded names in `taken`."""
    stem, _, number = name.rpartition("_")
    numbered = (f"{stem if stem and number.isdigit() else name}_{each}" for each in count(2))
    return name if fold_name(name) not in taken else next(it for it in numbered if fold_name(it) not in taken)
