"""Joins unsaved edits with changes that another program made to the same level."""

from dataclasses import replace

import numpy as np

from game.editor.document.draft import Draft
from game.editor.document.history import differences
from game.geometry.arrays import Ints, Mask


def merge(saved: Draft, mine: Draft, base: Draft, theirs: Draft) -> Draft | None:
    """The outside version, `theirs`, plus the unsaved edits in `mine`; None if both changed one field.

    `saved` is the draft as of the last save, and `base` the same as it is read back from its files.
    """
    my_parts, their_parts = set(differences(saved, mine)), set(differences(base, theirs))
    if my_parts & their_parts:
        return None
    parts = {name: getattr(mine, name) for name in my_parts}
    if "entities" in parts:
        rows = _saved_first(saved.listed, len(mine.entities))
        parts["entities"] = mine.entities[rows]
    if "regions" in parts:
        kept = np.array([region is not None for region in saved.regions], bool)
        regions = mine.regions + (None,) * len(kept)
        parts["regions"] = tuple(regions[row] for row in _saved_first(kept, len(regions)))
    return replace(theirs, **parts)


def _saved_first(in_file: Mask, count: int) -> Ints:
    """An order of rows that begins with those of the file's entries, so that they line up with it again."""
    first = np.flatnonzero(in_file)
    return np.concatenate([first, np.setdiff1d(np.arange(count), first)])
