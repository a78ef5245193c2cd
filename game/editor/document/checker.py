"""Runs the checks of `isofront check` on the open level after each edit."""

import numpy as np

from game.checks.playable import check_level
from game.content.files.sources import Folder
from game.content.problems import Problem
from game.editor.document.background import BackgroundTask, DocumentCopy
from game.editor.document.level_document import LevelDocument
from game.editor.document.level_files import FolderWithEdits
from game.editor.document.worker import WorkerProcess

_WORKER = WorkerProcess()


class BackgroundChecker(BackgroundTask):
    """Finds the open level's problems, for the Problems panel."""

    def __init__(self, document: LevelDocument) -> None:
        super().__init__(document, _WORKER, "the check")
        self.rows = np.zeros(0, int)
        """The draft's row for each index of an entity that `problems` name."""

    def start(self) -> None:
        self.submit(_check)

    def on_done(self, level: DocumentCopy) -> None:
        self.rows = np.flatnonzero(level.draft.listed)


def _check(level: DocumentCopy) -> list[Problem]:
    return check_level(
        level.path.name, FolderWithEdits(level.path.parent, level.files()), Folder(level.assets)
    )
