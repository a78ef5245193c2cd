"""Undo and redo. A step keeps only the cells, rows and settings that it changed."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from game.editor.document.draft import ENTITY, Draft
from game.editor.document.trees import same
from game.geometry.arrays import Array, Ints

MAX_BYTES = 256 * 2**20
"""Past this, the oldest steps are forgotten."""


@dataclass(frozen=True, eq=False)
class Patch:
    """The change to one field of a draft: its old and new elements at `places`, or else whole values."""

    values: tuple[Any, Any]
    places: Ints | None = None

    def applied(self, part: Any, forwards: bool) -> Any:
        if self.places is None:
            return self.values[forwards]
        part = part.copy()
        part.put(self.places, self.values[forwards])
        return part


@dataclass(frozen=True, eq=False)
class UndoStep:
    """One edit, as the patches that make it or take it back."""

    label: str
    patches: dict[str, Patch]

    @property
    def bytes(self) -> int:
        kept = (part for patch in self.patches.values() for part in (*patch.values, patch.places))
        return sum(getattr(part, "nbytes", 0) for part in kept)

    def applied(self, draft: Draft, forwards: bool) -> Draft:
        parts = {name: patch.applied(getattr(draft, name), forwards) for name, patch in self.patches.items()}
        return replace(draft, **parts)


class UndoHistory:
    """The current draft, with the steps that can be undone and redone."""

    def __init__(self, draft: Draft) -> None:
        self.draft = self.committed = draft
        """What is shown, and what it was before the gesture under way."""
        self.done: list[UndoStep] = []
        self.undone: list[UndoStep] = []
        self._label = ""

    def preview(self, label: str, draft: Draft) -> None:
        """Show an edit that may go on. All previews up to the next `commit` make one step."""
        self._label, self.draft = label, draft

    def commit(self) -> None:
        if self.draft is not self.committed and (patches := differences(self.committed, self.draft)):
            self.done.append(UndoStep(self._label, patches))
            self.undone.clear()
            while len(self.done) > 1 and sum(step.bytes for step in self.done) > MAX_BYTES:
                del self.done[0]
        self.committed = self.draft

    def cancel(self) -> None:
        self.draft = self.committed

    def edit(self, label: str, draft: Draft) -> None:
        """Make an edit that is an undo step by itself."""
        self.commit()
        self.preview(label, draft)
        self.commit()

    def undo(self) -> None:
        self._move_step(self.done, self.undone, forwards=False)

    def redo(self) -> None:
        self._move_step(self.undone, self.done, forwards=True)

    def _move_step(self, source: list[UndoStep], target: list[UndoStep], forwards: bool) -> None:
        self.commit()
        if source:
            target.append(source.pop())
            self.draft = self.committed = target[-1].applied(self.draft, forwards)


def differences(before: Draft, after: Draft) -> dict[str, Patch]:
    """A patch for each part that differs, by its name."""
    patches = {name: _patch(old, getattr(after, name)) for name, old in before.parts().items()}
    return {name: patch for name, patch in patches.items() if patch}


def _patch(old: Any, new: Any) -> Patch | None:
    if old is new:
        return None
    if not isinstance(old, np.ndarray):
        return None if (same(old, new) if isinstance(old, dict | list) else old == new) else Patch((old, new))
    if old.dtype == ENTITY:
        old, new = _with_rows_of(old, new), _with_rows_of(new, old)
    elif old.shape != new.shape:
        return Patch((old, new))
    places = np.flatnonzero(old != new).astype(np.int32)
    return Patch((old.take(places), new.take(places)), places) if len(places) else None


def _with_rows_of(entities: Array, others: Array) -> Array:
    """`entities`, with the further rows that `others` has, marked as absent."""
    further = others[len(entities) :].copy()
    further["present"] = False
    return np.concatenate([entities, further])
