"""Carries the camera, its bookmarks and the control groups between a match's view and its saves."""

from typing import Any

import numpy as np

from game.match.storage.identity import MAX_SPAN, SavedView
from game.ui.match_view import MatchView


def capture_view(view: MatchView) -> SavedView:
    groups = {name: ids.tolist() for name, ids in view.context.selection.groups.items()}
    bookmarks = {number: _storable(pose) for number, pose in view.context.bookmarks.items()}
    return SavedView.model_validate(
        {
            "player": view.seat.player,
            "camera": _storable(view.camera.pose),
            "groups": groups,
            "bookmarks": bookmarks,
        }
    )


def restore_view(view: MatchView, saved: SavedView) -> None:
    view.camera.look(**saved.camera.model_dump())
    view.context.bookmarks = {number: pose.model_dump() for number, pose in saved.bookmarks.items()}
    view.context.selection.groups = {
        name: np.unique(np.array(ids, np.int32)) for name, ids in saved.groups.items()
    }


def _storable(pose: dict[str, Any]) -> dict[str, Any]:
    return pose | {"span": min(pose["span"], MAX_SPAN)}
