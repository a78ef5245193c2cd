"""Which entities are selected, and the control groups. They are held by id, and the lost drop out."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from game.geometry.arrays import Ints
from game.sim.observation import Observation
from game.sim.state.stats import Stats

NOBODY: Ints = np.zeros(0, np.int32)


def selection_priorities(stats: Stats) -> Ints:
    """For each kind. A box takes only the lowest in it: the army, or else workers, or else the rest."""
    return np.asarray(2 - stats.drives * (1 + stats.army))


@dataclass(frozen=True, eq=False)
class Selected:
    """The selection as one observation shows it."""

    seen: Observation
    rows: Ints
    """In rising order."""
    kinds: list[int]
    """Those present, in the order of the selection panel."""
    focus: int | None
    """The kind whose products the command card offers."""

    @cached_property
    def row_kinds(self) -> Ints:
        return np.asarray(self.seen.entities.kind[self.rows])

    @property
    def focused(self) -> Ints:
        return self.rows_of(self.focus)

    def rows_of(self, kind: int | None) -> Ints:
        return np.asarray(self.rows[self.row_kinds == kind])


class Selection:
    def __init__(self) -> None:
        self.ids = NOBODY
        self.groups: dict[str, Ints] = {}
        self.changes = 0
        """How often it has been set."""
        self._focus: int | None = None
        self._selected: Selected | None = None

    def set(self, ids: Ints) -> None:
        self.ids, self._focus, self._selected = ids, None, None
        self.changes += 1

    def focus_on(self, kind: int) -> None:
        self._focus, self._selected = kind, None

    def within(self, seen: Observation) -> Selected:
        """The same object until the observation or the selection changes."""
        if self._selected is None or self._selected.seen is not seen:
            rows = np.sort(seen.entities.living_rows(self.ids)) if len(self.ids) else NOBODY
            self.ids = seen.entities.id[rows]
            kinds = sorted(
                np.bincount(seen.entities.kind[rows]).nonzero()[0].tolist(),
                key=selection_priorities(seen.stats).item,
            )
            focus = self._focus if self._focus in kinds else next(iter(kinds), None)
            self._selected = Selected(seen, rows, kinds, focus)
        return self._selected
