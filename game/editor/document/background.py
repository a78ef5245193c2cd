"""Work that is done in another process soon after each edit, while the frames go on."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass
from pathlib import Path

from game.content.problems import Problem
from game.editor.document.draft import Draft
from game.editor.document.level_document import LevelDocument
from game.editor.document.level_files import Files, OpenedLevel, level_files
from game.editor.document.worker import WorkerProcess

QUIET_SECONDS = 0.25
"""How long the level must have been left alone."""


@dataclass(frozen=True, eq=False)
class DocumentCopy:
    """The state of an open level, in a form that can be sent to another process."""

    opened: OpenedLevel
    draft: Draft
    path: Path
    assets: Path
    disk: Files

    @classmethod
    def of(cls, document: LevelDocument) -> "DocumentCopy":
        return cls(document.opened, document.history.committed, document.path, document.assets, document.disk)

    def files(self) -> Files:
        return level_files(self.opened, self.draft, self.path.name)


class BackgroundTask:
    """Runs one job at a time on the open level, and keeps the problems that the last one found."""

    def __init__(self, document: LevelDocument, worker: WorkerProcess, title: str) -> None:
        self.document, self._worker, self._title = document, worker, title
        self.problems: list[Problem] = []
        self._running: tuple[Future[list[Problem]], DocumentCopy] | None = None
        self._seen: object = None
        self._due, self._quiet = True, 0.0

    @property
    def busy(self) -> bool:
        return self._due or self._running is not None

    def advance(self, seconds: float) -> None:
        state = (self.document.history.committed, self.document.rules, self.document.path)
        if state != self._seen:
            self._seen, self._quiet, self._due = state, 0.0, True
        self._quiet += seconds
        self.collect(block=False)
        if self._due and self._quiet >= QUIET_SECONDS and not self._running:
            self._due = False
            self.start()

    def finish(self) -> None:
        """Wait until the job has been done for the level as it is."""
        self.advance(QUIET_SECONDS)
        while self.busy:
            self.collect(block=True)
            self.advance(QUIET_SECONDS)

    def start(self) -> None:
        """Called when the level has changed, to `submit` a job."""
        raise NotImplementedError

    def on_done(self, level: DocumentCopy) -> None:
        pass

    def submit(self, job: Callable[..., list[Problem]], *arguments: object) -> None:
        """`job` gets a `DocumentCopy`, and then the arguments."""
        level = DocumentCopy.of(self.document)
        self._running = self._worker.submit(job, level, *arguments), level

    def collect(self, block: bool) -> None:
        if not self._running or not wait([self._running[0]], None if block else 0).done:
            return
        (future, level), self._running = self._running, None
        try:
            self.problems = future.result()
        except ChildProcessError:
            self.problems = [Problem(str(level.path), f"{self._title} stopped.", fix="An edit restarts it.")]
        self.on_done(level)
