"""Walks every name, player and point in a trigger or a placement, inside expressions and texts too."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from game.content.files.documents import Spec, fold_name
from game.content.files.toml_positions import KeyPath
from game.content.levels.expressions import operands
from game.content.levels.marks import Mark, Sort, marks_of

PLACEHOLDER = re.compile(r"\{(\w+)\}")
"""In a text. One that names no variable is left for the key bindings, or stays as it is."""
Mentioned = str | int | list[float]


class Mention(NamedTuple):
    path: KeyPath
    """Of the field, or of the item of a list, from the spec that was walked."""
    sort: Sort
    """Never "expression" or "text". A place that is a point is a "point"."""
    value: Mentioned
    """A folded name, a player's number or a point."""
    mark: Mark
    """That of the field."""
    span: tuple[int, int] | None = None
    """Where it stands in an expression or a text. A "variable" there may turn out to be none."""


def mentions(spec: Spec, at: KeyPath = ()) -> Iterator[Mention]:
    marks = marks_of(type(spec))
    for key, value in vars(spec).items():
        if value is None:
            continue
        if key in marks:
            yield from _marked((*at, key), value, marks[key])
        elif isinstance(value, Spec):
            yield from mentions(value, (*at, key))
        elif isinstance(value, list):
            for index, item in enumerate(value):
                if isinstance(item, Spec):
                    yield from mentions(item, (*at, key, index))


def _marked(path: KeyPath, value: Any, mark: Mark) -> Iterator[Mention]:
    if mark.sort == "expression":
        for sort, name, span in operands(value) if isinstance(value, str) else ():
            yield Mention(path, sort, name, mark, span)
    elif mark.sort == "text":
        for found in PLACEHOLDER.finditer(value):
            yield Mention(path, "variable", fold_name(found[1]), mark, found.span(1))
    elif not isinstance(value, list):
        yield Mention(path, mark.sort, fold_name(value) if isinstance(value, str) else value, mark)
    elif value and isinstance(value[0], int | float):
        yield Mention(path, "point", value, mark)
    else:
        for index, item in enumerate(value):
            yield from _marked((*path, index), item, mark)
