"""Adds, removes, moves and changes a draft's entities, with their twins under the symmetry."""

from dataclasses import replace

import numpy as np

from game.content.levels.level import MAX_ENTITIES
from game.content.levels.symmetry import DECIMALS, Symmetry
from game.content.problems import UserError
from game.content.rules.ruleset import Rules
from game.editor.document.draft import START, Draft, PatrolRoute
from game.editor.document.entity_index import EntityIndex
from game.geometry.arrays import Array, Floats, Ints, Mask, Point, Size


def fitted_to_map(entities: Array, rules: Rules, size: Size) -> Array:
    """The entities moved onto the map, and onto whole cells unless they are units."""
    entities = entities.copy()
    margin = EntityIndex(entities, rules).extents[:, None]
    entities["at"] = np.clip(entities["at"], margin, np.maximum(size - margin, margin))
    entities["at"] = EntityIndex(entities, rules).points.round(DECIMALS)
    for row in np.flatnonzero(entities["patrol"].astype(bool)):
        entities["patrol"][row] = entities["patrol"][row].moved(lambda points: points.clip(0, size))
    return entities


def images_of(entities: Array, symmetry: Symmetry, players: int) -> Array:
    """Copies of n entities at each image of the symmetry, as (images, n). Only the first keeps a name."""
    images = np.repeat(entities[None], len(symmetry), axis=0)
    images["at"], images["player"] = (
        symmetry.points(entities["at"]),
        symmetry.players(entities["player"], players),
    )
    images["facing"][1:], images["name"][1:] = symmetry.facings(entities["facing"])[1:], None
    for row in np.flatnonzero(entities["patrol"].astype(bool)):
        routes = symmetry.points(np.array(entities["patrol"][row].stops)).tolist()
        images["patrol"][1:, row] = list(map(PatrolRoute.of, routes[1:]))
    return images


def with_images(entities: Array, draft: Draft, symmetry: Symmetry, rules: Rules) -> Array:
    """`images_of`, fitted to the map. A copy that would overlap an earlier one is marked absent."""
    images = images_of(fitted_to_map(entities, rules, draft.size), symmetry, len(draft.players))
    width = 2 * EntityIndex(entities, rules).extents - 1e-3
    for later in range(1, len(images)):
        apart = np.abs(images["at"][:later] - images["at"][later]).max(axis=2)
        images["present"][later] &= ~((apart < width) & images["present"][:later]).any(axis=0)
    return images


def added(draft: Draft, entities: Array) -> Draft:
    """A player has one start place, so a new one takes the place of the old."""
    entities = entities[entities["present"]]
    if (is_start := entities["kind"] == START).any():
        rows = np.flatnonzero(is_start)
        players, firsts = np.unique(entities["player"][rows], return_index=True)
        entities = np.delete(entities, np.delete(rows, firsts))
        draft = removed(draft, np.array([row for it, row in draft.start_rows.items() if it in players], int))
    if draft.entities["present"].sum() + len(entities) > MAX_ENTITIES:
        raise UserError(f"A level holds at most {MAX_ENTITIES:,} entities.")
    return replace(draft, entities=np.concatenate([draft.entities, entities])) if len(entities) else draft


def removed(draft: Draft, rows: Ints | Mask) -> Draft:
    entities = draft.entities.copy()
    entities["present"][rows] = False
    return replace(draft, entities=entities)


def with_start_owner(draft: Draft, row: int, player: int) -> Draft:
    """Give a start place to another player, who gives theirs in exchange."""
    entities = draft.entities.copy()
    if (other := draft.start_rows.get(player)) is not None:
        entities["player"][other] = entities["player"][row]
    entities["player"][row] = player
    return replace(draft, entities=entities)


class SymmetricGroup:
    """Entities that are edited together with their twins. A change is made to `leaders`, then mirrored."""

    def __init__(
        self, draft: Draft, entity_index: EntityIndex, rows: Ints, symmetry: Symmetry, near: Point
    ) -> None:
        """Of twins that are both among `rows`, the one nearer to `near` leads."""
        self._draft, self._rules, self._symmetry = draft, entity_index.rules, symmetry
        rank = np.full(len(draft.entities) + 1, len(rows))
        rank[rows[np.argsort(np.hypot(*(entity_index.points[rows] - near).T), kind="stable")]] = range(
            len(rows)
        )
        twins = entity_index.twins(rows, symmetry)
        self._twins = twins[:, rank[twins].min(axis=0) == rank[rows]]
        self.leaders = draft.entities[self._twins[0]]
        self._points = entity_index.points[self._twins[0]]

    @property
    def rows(self) -> Ints:
        return np.unique(self._twins[self._twins >= 0])

    def moved(self, offset: Floats) -> Draft:
        leaders = self.leaders.copy()
        leaders["at"] = self._points + offset
        return self._with(fitted_to_map(leaders, self._rules, self._draft.size), "at")

    def turned(self, pivot: Floats, degrees: float) -> Draft:
        leaders, angle = self.leaders.copy(), np.radians(degrees)
        cos, sin = np.cos(angle), np.sin(angle)
        leaders["at"] = pivot + (self._points - pivot) @ [[cos, sin], [-sin, cos]]
        leaders["facing"] = ((leaders["facing"] + degrees) % 360).round(1)
        return self._with(fitted_to_map(leaders, self._rules, self._draft.size), "at", "facing")

    def given(self, column: str, value: object) -> Draft:
        leaders = self.leaders.copy()
        leaders[column] = value
        if column == "kind":
            return self._with(fitted_to_map(leaders, self._rules, self._draft.size), "kind", "at")
        return self._with(leaders, column)

    def _with(self, leaders: Array, *columns: str) -> Draft:
        images = images_of(leaders, self._symmetry, len(self._draft.players))
        entities, found = self._draft.entities.copy(), self._twins >= 0
        for column in columns:
            if column != "at":
                found &= self.leaders["kind"] != START
            entities[column][self._twins[found]] = images[column][found]
        return replace(self._draft, entities=entities)
