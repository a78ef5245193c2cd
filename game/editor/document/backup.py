"""Keeps this editor's recovery file up to date after each edit."""

from contextlib import suppress
from pathlib import Path

from game.content.problems import ContentError, Problem
from game.editor.document.background import BackgroundTask, DocumentCopy
from game.editor.document.level_document import LevelDocument
from game.editor.document.recovery import RecoveryFile, UnsavedWork, write_recovery
from game.editor.document.worker import WorkerProcess

_WORKER = WorkerProcess()
"""Not the checker's, so that a slow check never keeps work from being backed up."""


class BackgroundBackup(BackgroundTask):
    """Writes unsaved work to a recovery file, and deletes that once the work is saved."""

    def __init__(self, document: LevelDocument, user_folder: Path | None) -> None:
        super().__init__(document, _WORKER, "the backup")
        self.user_folder = user_folder
        self._file: RecoveryFile | None = None

    def start(self) -> None:
        if not self.document.unsaved:
            self.discard()
        elif self.user_folder:
            try:
                self._file = self._file or RecoveryFile.create(self.user_folder, self.document.path)
                self.submit(_back_up, self._file.path)
            except ContentError as error:
                self.problems = [_no_backup(self.user_folder, error)]

    def adopt(self, file: RecoveryFile) -> None:
        """Go on with a claimed file, whose work has just been restored."""
        self.discard()
        self._file = file

    def discard(self) -> None:
        """Delete this editor's file, once its work is saved or given up."""
        self.collect(block=True)
        if self._file:
            self._file.delete()
        self._file, self.problems = None, []

    def write_now(self) -> None:
        """Without the worker, which may have been ended along with this process. Raises `ContentError`."""
        self.collect(block=True)
        if self.document.unsaved and self.user_folder:
            self._file = self._file or RecoveryFile.create(self.user_folder, self.document.path)
            _write(DocumentCopy.of(self.document), self._file.path)

    def close(self) -> None:
        """Leave any unsaved work for the next editor that opens the level."""
        with suppress(ContentError):
            self.write_now()
        if not self.document.unsaved:
            self.discard()
        elif self._file:
            self._file.release()


def _write(level: DocumentCopy, path: Path) -> None:
    write_recovery(path, UnsavedWork(level.files(), level.disk))


def _back_up(level: DocumentCopy, path: Path) -> list[Problem]:
    try:
        _write(level, path)
    except ContentError as error:
        return [_no_backup(path, error)]
    return []


def _no_backup(path: Path, error: ContentError) -> Problem:
    return Problem(str(path), f"unsaved work has no backup: {error}", severity="warning")
