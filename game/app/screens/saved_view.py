"""Carries the camera and the control groups between a match's view and its saves."""

import numpy as np

from game.match.storage.identity import MAX_SPAN, SavedView
from game.ui.match_view import MatchView


def capture_view(view: MatchView) -> SavedView:
    groups = {name: ids.tolist() for name, ids in view.context.selection.groups.items()}
    camera = view.camera.pose | {"span": min(view.camera.span, MAX_SPAN)}
    return SavedView.model_validate({"player": view.seat.player, "camera": camera, "groups": groups})


def restore_view(view: MatchView, saved: SavedView) -> None:
    view.camera.look(**saved.camera.model_dump())
    view.context.selection.groups = {
        name: np.unique(np.array(ids, np.int32)) for name, ids in saved.groups.items()
    }
