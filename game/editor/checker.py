"""Runs the checks of `isofront check` on the open level after each edit."""

import numpy as np

from game.checks.playable import check_level
from game.content.problems import Problem
from game.content.sources import Folder
from game.editor.background import BackgroundTask, DocumentCopy
from game.editor.document import LevelDocument
from game.editor.level_files import Unsaved
from game.editor.worker import Worker

_WORKER = Worker()


class BackgroundChecker(BackgroundTask):
    def __init__(self, document: LevelDocument) -> None:
        super().__init__(document, _WORKER, "the check")
        self.rows = np.zeros(0, int)
        """The draft's row for each index of an entity that `problems` name."""

    def start(self) -> None:
        self.submit(_check)

    def on_done(self, level: DocumentCopy) -> None:
        self.rows = np.flatnonzero(level.draft.entities["present"])


def _check(level: DocumentCopy) -> list[Problem]:
    return check_level(level.path.name, Unsaved(level.path.parent, level.files()), Folder(level.assets))
