"""Checks a level and backs it up soon after each edit, in another process, so that no frame waits."""

import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from game.checks.playable import check_level
from game.content.problems import ContentError, Problem
from game.content.sources import Folder
from game.editor.document import LevelDocument
from game.editor.draft import Draft
from game.editor.level_files import Files, Origin, Unsaved, level_files
from game.editor.recovery import Recovered, drop_recovery, recovery_path, write_recovery

QUIET_SECONDS = 0.25
"""How long the level must have been left alone."""


@dataclass(frozen=True, eq=False)
class Job:
    origin: Origin
    draft: Draft
    path: Path
    assets: Path
    disk: Files
    backup: Path | None


class Reviewer:
    def __init__(self, document: LevelDocument, user_folder: Path | None) -> None:
        self._document, self._user_folder = document, user_folder
        self.problems: list[Problem] = []
        self.rows = np.zeros(0, int)
        """The draft's row for each index of an entity that `problems` name."""
        self._seen: object = None
        self._quiet, self._due = 0.0, False
        self._running: tuple[Future[list[Problem]], Job] | None = None

    @property
    def backup(self) -> Path | None:
        return self._user_folder and recovery_path(self._user_folder, self._document.path)

    @property
    def busy(self) -> bool:
        return self._due or self._running is not None

    def advance(self, seconds: float) -> None:
        document = self._document
        state = (document.history.committed, document.rules, document.path)
        if state != self._seen:
            self._seen, self._quiet, self._due = state, 0.0, True
        self._quiet += seconds
        try:
            if self._running and self._running[0].done():
                (future, job), self._running = self._running, None
                self.problems, self.rows = future.result(), np.flatnonzero(job.draft.entities["present"])
                self._tidy(job.backup or self.backup)
            if self._due and not self._running and self._quiet >= QUIET_SECONDS:
                job, self._due = self._job(), False
                self._running = _worker().submit(_review, job), job
        except BrokenExecutor:
            _worker.cache_clear()
            self.problems = [
                Problem(str(document.path), "the checks stopped.", fix="Any edit restarts them.")
            ]

    def finish(self) -> None:
        """Wait until `problems` are those of the level as it is."""
        self.advance(QUIET_SECONDS)
        while self._running:
            wait([self._running[0]])
            self.advance(QUIET_SECONDS)

    def close(self, keep_work: bool) -> None:
        if self._running and self._running[1].backup:
            wait([self._running[0]])
            self._tidy(self._running[1].backup)
        job = self._job()
        if job.backup and keep_work:
            _back_up(job, self._document.files())
        elif job.backup:
            drop_recovery(job.backup)

    def _job(self) -> Job:
        it = self._document
        backup = self.backup if it.unsaved else None
        return Job(it.origin, it.history.committed, it.path, it.assets, it.disk, backup)

    def _tidy(self, written: Path | None) -> None:
        """Drop a backup that a save or an undo has overtaken."""
        if written and (written != self.backup or not self._document.unsaved):
            drop_recovery(written)


@cache
def _worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _end_with_the_editor)


def _end_with_the_editor() -> None:
    def watch() -> None:
        editor = multiprocessing.parent_process()
        assert editor
        editor.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _review(job: Job) -> list[Problem]:
    files = level_files(job.origin, job.draft, job.path.name)
    return _back_up(job, files) + check_level(
        job.path.name, Unsaved(job.path.parent, files), Folder(job.assets)
    )


def _back_up(job: Job, files: Files) -> list[Problem]:
    try:
        if job.backup:
            write_recovery(job.backup, Recovered(files, job.disk))
    except ContentError as error:
        return [Problem(str(job.backup), f"unsaved work has no backup: {error}", severity="warning")]
    return []
