"""Records a match as it goes, in chapters: the commands since the last keyframe, then the next one.

A tick pays only for copying the state. A thread packs each chapter and moves it out of memory.
"""

import io
import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from tempfile import SpooledTemporaryFile

from game.content.problems import ContentError
from game.content.scenario import Scenario
from game.content.writing import append_durably, write_atomically, writing
from game.match.files import Header, pack_header, pack_scenario
from game.match.log import Entry, pack_log, unpack_log
from game.match.moments import Moment
from game.match.records import read_records

KEYFRAME_TICKS = 600
SPOOL_BYTES = 2**18


class Recording:
    def __init__(self, scenario: Scenario, opening: Moment) -> None:
        self.recent: list[Entry] = []
        """The commands since the last keyframe."""
        self.problems: list[ContentError] = []
        """What the thread could not write. Whoever reports one removes it."""
        self.path: Path | None = None
        """The replay file that grows with the match."""
        self.first_tick = opening.tick
        self._scenario, self._opening = scenario, opening
        self._chapters = SpooledTemporaryFile(SPOOL_BYTES)  # noqa: SIM115
        weakref.finalize(self, self._chapters.close)
        self._lost: ContentError | None = None
        self._growing = False
        self._thread = ThreadPoolExecutor(1, "recording")
        self._jobs: list[Future[None]] = []

    @cached_property
    def packed_scenario(self) -> bytes:
        return pack_scenario(self._scenario)

    def log(self) -> list[Entry]:
        records = read_records(io.BytesIO(self._read_chapters()))
        return [entry for each in records if each.tag == b"CMDS" for entry in unpack_log(each)] + self.recent

    def add_keyframe(self, moment: Moment) -> None:
        log, self.recent = self.recent, []

        def store() -> None:
            chapter = pack_log(log, moment.tick) + moment.pack(b"KEYF")
            try:
                with writing(Path("the replay's temporary file")):
                    self._chapters.write(chapter)
                    self._chapters.flush()
            except ContentError as error:
                self._lost = error
            if self.path and self._growing:
                self._growing = False  # After a failure, more chapters would follow a gap.
                append_durably(self.path, chapter)
                self._growing = True

        self.in_background(store)

    def keep_in(self, path: Path) -> None:
        """Write the replay so far to `path`, and add each later chapter to it."""
        chapters, self.path = self._read_chapters(), path

        def begin() -> None:
            write_atomically(path, self._beginning(growing=True) + chapters)
            self._growing = True

        self.in_background(begin)

    def ended_at(self, moment: Moment) -> bytes:
        """The whole replay."""
        chapters = self._read_chapters()
        ending = pack_log(self.recent, moment.tick) + moment.pack(b"LAST")
        return self._beginning(growing=False) + chapters + ending

    def in_background(self, write: Callable[[], None]) -> None:
        def job() -> None:
            try:
                write()
            except ContentError as error:
                self.problems.append(error)

        # A job that met a bug stays, so that `wait` raises it.
        self._jobs = [each for each in self._jobs if not each.done() or each.exception()]
        self._jobs.append(self._thread.submit(job))

    def wait(self) -> None:
        while self._jobs:
            self._jobs.pop().result()

    def _beginning(self, growing: bool) -> bytes:
        header = Header(kind="replay", level=self._scenario.level.name, growing=growing)
        return pack_header(header, self.first_tick) + self.packed_scenario + self._opening.pack(b"KEYF")

    def _read_chapters(self) -> bytes:
        self.wait()
        if self._lost:
            raise self._lost
        self._chapters.seek(0)
        return self._chapters.read()
