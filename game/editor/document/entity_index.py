"""Looks up a draft's entities by place: overlaps, free ground, and twins under a symmetry."""

from functools import cached_property

import numpy as np

from game.content.levels.level import MAX_CELLS
from game.content.levels.start_forces import starting_kinds
from game.content.levels.symmetry import Symmetry
from game.content.levels.terrain import Terrain
from game.content.rules.ruleset import Rules
from game.editor.document.draft import START
from game.geometry.arrays import Array, Floats, Ints, Mask
from game.sim.shapes import cells_of, on_map, snap
from game.sim.state.stats import stats_for

TOUCHING = 1e-3


def main_kind(rules: Rules) -> str:
    """What the default faction puts on a start place; "" if there is none."""
    kinds = starting_kinds(rules, rules.default_faction) if rules.default_faction else []
    return kinds[0][0] if kinds else ""


class EntityIndex:
    """A draft's entities with the places and sizes that the game would give them.

    Each array has one element for each row of `entities`, deleted or not.
    """

    def __init__(self, entities: Array, rules: Rules) -> None:
        self.entities, self.rules, self.stats = entities, rules, stats_for(rules)
        indices = {name: index for index, name in enumerate(rules.names)}
        indices[START] = indices.get(main_kind(rules), -1)
        self.starts: Mask = entities["kind"] == START
        """The main building of the default faction stands in for each."""
        kinds = np.array([indices.get(name, -1) for name in entities["kind"].tolist()], np.int64)
        self.shown: Mask = entities["present"]
        self.unknown: Mask = kinds < 0
        """Those whose kind is misspelt, or has left the rules. The smallest unit stands in for them."""
        self.rows = np.flatnonzero(self.shown)
        self.kinds = np.where(self.unknown, np.lexsort((self.stats.radius, ~self.stats.mobile))[0], kinds)
        self.points = snap(self.stats.footprint[self.kinds], entities["at"].clip(-MAX_CELLS, 2 * MAX_CELLS))
        self.extents: Floats = self.stats.radius[self.kinds]
        self.mobile: Mask = self.stats.mobile[self.kinds]
        self.flying: Mask = np.array([kind.flies for kind in rules.kinds.values()])[self.kinds]

    def overlaps(self, others: "EntityIndex", rows: Ints) -> Mask:
        """Which pairs overlap: a row for each of these entities, a column for each of the others' `rows`."""
        offsets = np.abs(self.points[:, None] - others.points[rows])
        both_round = self.mobile[:, None] & others.mobile[rows]
        apart = np.where(both_round, np.hypot(offsets[..., 0], offsets[..., 1]), offsets.max(axis=2))
        level = self.flying[:, None] == others.flying[rows]
        return np.asarray(level & (apart < self.extents[:, None] + others.extents[rows] - TOUCHING))

    def has_room(self, others: "EntityIndex", terrain: Terrain) -> Mask:
        """Which of these entities stand on open ground, clear of the others. It is slow for many."""
        free = np.zeros(len(self.points), bool)
        for row, (point, extent) in enumerate(zip(self.points, self.extents, strict=True)):
            if on_map(terrain.size, point, extent - TOUCHING):
                # The cells under each corner of its bounds, and those between: a unit's whole body counts.
                (south, west), (north, east) = (
                    cells_of(point + way * (extent - TOUCHING), 0) for way in (-1, 1)
                )
                kind = self.rules.kind_at(self.kinds[row])
                blocked = terrain.blocked_for(kind.moves if kind.mobile else "ground")
                free[row] = not blocked[south.start : north.stop, west.start : east.stop].any()
        if free.any():
            reach = self.extents.max() + others.extents[:, None]
            within = (others.points > self.points.min(axis=0) - reach) & (
                others.points < self.points.max(axis=0) + reach
            )
            free &= ~self.overlaps(others, np.flatnonzero(others.shown & within.all(axis=1))).any(axis=1)
        return free

    def with_footprints(self, blocked: Mask) -> Mask:
        """`blocked`, and the cells under all but units."""
        blocked, standing = blocked.copy(), self.shown & ~self.mobile
        sides = self.stats.footprint[self.kinds[standing]].tolist()
        for point, side in zip(self.points[standing].tolist(), sides, strict=True):
            blocked[cells_of(point, side)] = True
        return blocked

    def twins(self, rows: Ints, symmetry: Symmetry) -> Ints:
        """The row of the same-kind entity at each image of each place in `rows`, or -1: (images, rows)."""
        keys, ordered = self._by_place
        wanted = self._keys(symmetry.points(self.points[rows]), rows)
        found = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        twins = np.where((keys[found] == wanted) & (ordered[found] != rows), ordered[found], -1)
        twins[0] = rows
        return twins

    @cached_property
    def _by_place(self) -> tuple[Ints, Ints]:
        keys = self._keys(self.points[self.rows], self.rows)
        order = np.argsort(keys)
        return keys[order], self.rows[order]

    def _keys(self, points: Floats, rows: Ints) -> Ints:
        kinds = np.where(self.starts[rows], len(self.rules.kinds), self.kinds[rows])
        millimetres = np.rint(points.clip(0, 4000) * 1000).astype(np.int64)
        return np.asarray(kinds << 44 | millimetres[..., 0] << 22 | millimetres[..., 1])
