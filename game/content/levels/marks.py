"""Says what each field of a trigger names. Checks, renaming and the editor's forms all follow from it."""

from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from game.content.files.documents import Spec

Sort = Literal[
    "region",
    "entity",
    "place",
    "point",
    "kind",
    "upgrade",
    "status",
    "ability",
    "technology",
    "player",
    "trigger",
    "variable",
    "countdown",
    "sound",
    "music",
    "expression",
    "text",
]
"""An "entity" is the name of entities or of a group. A "place" is that, a region or a point. A "technology"
is a kind, an upgrade or an ability. A "text" is shown to players, and may hold variables in braces."""
ValueType = Literal["number", "truth"]


@dataclass(frozen=True)
class Mark:
    """Annotates a field, or the items of one that is a list."""

    sort: Sort
    defines: bool = False
    """The field gives the name, which others may then use."""
    gives: ValueType | None = None
    """What an expression must come to; None for the type of the variable that it sets."""
    live: bool = False
    """It is worked out whenever it is shown, and so can have neither chance nor a subject."""


@cache
def marks_of(model: type[Spec]) -> dict[str, Mark]:
    """By key, for those that have one."""
    hints = get_type_hints(model, include_extras=True)
    return {key: mark for key in model.model_fields if (mark := _mark_in(hints[key]))}


def _mark_in(annotation: Any) -> Mark | None:
    if isinstance(annotation, Mark):
        return annotation
    parts = get_args(annotation)
    return next(
        filter(None, map(_mark_in, parts[::-1] if get_origin(annotation) is Annotated else parts)), None
    )
