"""Checks a level and backs it up soon after each edit, while the frames go on."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.checks.playable import check_level
from game.content.problems import ContentError, Problem
from game.content.sources import Folder
from game.editor.document import LevelDocument
from game.editor.draft import Draft
from game.editor.level_files import Files, Origin, Unsaved, level_files
from game.editor.recovery import Recovered, drop_recovery, recovery_path, write_recovery
from game.editor.worker import Worker

QUIET_SECONDS = 0.25
"""How long the level must have been left alone."""
# Two, so that a slow check never keeps work from being backed up.
CHECKER, KEEPER = Worker(), Worker()


@dataclass(frozen=True, eq=False)
class Job:
    origin: Origin
    draft: Draft
    path: Path
    assets: Path
    disk: Files
    backup: Path | None
    """None if there is nothing to back up, or nowhere to put it."""

    def files(self) -> Files:
        return level_files(self.origin, self.draft, self.path.name)


class Chore:
    """Runs one job at a time, and keeps the problems that the last one found."""

    def __init__(self, worker: Worker, work: Callable[[Job], list[Problem]], title: str) -> None:
        self._worker, self._work, self._title = worker, work, title
        self.due = True
        self.running: tuple[Future[list[Problem]], Job] | None = None
        self.problems: list[Problem] = []

    def start(self, job: Job) -> None:
        self.due, self.running = False, (self._worker.submit(self._work, job), job)

    def collect(self, patiently: bool = False) -> Job | None:
        """The job that has just ended."""
        if not self.running or not wait([self.running[0]], None if patiently else 0).done:
            return None
        (future, job), self.running = self.running, None
        try:
            self.problems = future.result()
        except ChildProcessError:
            self.problems = [Problem(str(job.path), f"{self._title} stopped.", fix="An edit restarts it.")]
        return job


class Reviewer:
    def __init__(self, document: LevelDocument, user_folder: Path | None) -> None:
        self._document, self._user_folder = document, user_folder
        self._checking = Chore(CHECKER, _check, "the check")
        self._keeping = Chore(KEEPER, _back_up, "the backup")
        self.rows = np.zeros(0, int)
        """The draft's row for each index of an entity that `problems` name."""
        self._seen: object = None
        self._quiet = 0.0

    @property
    def problems(self) -> list[Problem]:
        return self._keeping.problems + self._checking.problems

    @property
    def backup(self) -> Path | None:
        return self._user_folder and recovery_path(self._user_folder, self._document.path)

    @property
    def busy(self) -> bool:
        return self._checking.due or self._checking.running is not None

    def advance(self, seconds: float, patiently: bool = False) -> None:
        document, checking, keeping = self._document, self._checking, self._keeping
        state = (document.history.committed, document.rules, document.path)
        if state != self._seen:
            self._seen, self._quiet, checking.due, keeping.due = state, 0.0, True, True
        self._quiet += seconds
        if job := checking.collect(patiently):
            self.rows = np.flatnonzero(job.draft.entities["present"])
        self._collect_backup(patiently)
        if self._quiet < QUIET_SECONDS:
            return
        if keeping.due and not keeping.running:
            if (job := self._job()).backup:
                keeping.start(job)
            else:
                keeping.due, keeping.problems = False, []
                drop_recovery(self.backup)
        if checking.due and not checking.running:
            checking.start(self._job())

    def finish(self) -> None:
        """Wait until the problems and the backup are those of the level as it is."""
        self.advance(QUIET_SECONDS)
        while self.busy or self._keeping.running:
            self.advance(QUIET_SECONDS, patiently=True)

    def close(self, keep_work: bool) -> None:
        self._collect_backup(patiently=True)
        if keep_work and (job := self._job()).backup:
            _back_up(job)
        else:
            drop_recovery(self.backup)

    def _job(self) -> Job:
        it = self._document
        backup = self.backup if it.unsaved else None
        return Job(it.origin, it.history.committed, it.path, it.assets, it.disk, backup)

    def _collect_backup(self, patiently: bool) -> None:
        """A save may have overtaken it."""
        if (job := self._keeping.collect(patiently)) and job.backup != self._job().backup:
            drop_recovery(job.backup)


def _check(job: Job) -> list[Problem]:
    return check_level(job.path.name, Unsaved(job.path.parent, job.files()), Folder(job.assets))


def _back_up(job: Job) -> list[Problem]:
    assert job.backup
    try:
        write_recovery(job.backup, Recovered(job.files(), job.disk))
    except ContentError as error:
        return [Problem(str(job.backup), f"unsaved work has no backup: {error}", severity="warning")]
    return []
