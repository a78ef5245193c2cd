"""Where on the map each trigger's event, conditions and actions lie."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.content.files.documents import fold_name
from game.content.files.toml_positions import KeyPath
from game.editor.document.draft import Draft
from game.editor.document.references import mentions_in


class TriggerPlace(NamedTuple):
    """A place that a trigger names."""

    path: KeyPath
    """Of the field, within the trigger."""
    point: list[float]
    movable: bool
    """Whether the field holds the point itself, and not a name."""

    @property
    def is_cause(self) -> bool:
        return self.path[0] != "do"


@lru_cache(maxsize=1)
def places_of(draft: Draft) -> list[list[TriggerPlace]]:
    """By trigger."""
    places = _places(draft)
    return [
        [
            TriggerPlace(each.path, each.value, True)
            if isinstance(each.value, list)
            else TriggerPlace(each.path, places[str(each.value)], False)
            for each in mentions_in(trigger)
            if each.sort == "point"
            or (each.sort in ("region", "entity", "place") and not each.mark.defines and each.value in places)
        ]
        for trigger in draft.triggers
    ]


@lru_cache(maxsize=1)
def chains_of(draft: Draft) -> list[tuple[int, int]]:
    """The index of each trigger that another names, with that other's."""
    named = [
        (index, each)
        for index, it in enumerate(draft.triggers)
        for each in mentions_in(it)
        if each.sort == "trigger"
    ]
    indices = {each.value: index for index, each in named if each.mark.defines}
    return [(indices[each.value], index) for index, each in named if indices.get(each.value, index) != index]


def _places(draft: Draft) -> dict[str, list[float]]:
    """By name. A group that an action spawns is where it first appears."""
    entities, points = draft.entities, dict[str, list[list[float]]]()
    for row in np.flatnonzero(entities["present"] & entities["name"].astype(bool)):
        points.setdefault(fold_name(entities["name"][row]), []).append(entities["at"][row].tolist())
    places = {name: np.mean(each, axis=0).tolist() for name, each in points.items()}
    places |= {region.name: region.at for region in draft.regions if region}
    for found in map(mentions_in, draft.triggers):
        for group in (each for each in found if each.mark.defines and each.sort == "entity"):
            for each in found:
                at = each.value if isinstance(each.value, list) else places.get(str(each.value))
                if at and each.path[:2] == group.path[:2] and each.sort in ("point", "place"):
                    places.setdefault(str(group.value), at)
    return places
