"""Records a match as it goes, in chapters: the commands since the last keyframe, then the next one.

A tick pays only for copying the state. A thread packs each chapter and moves it out of memory.
"""

import io
import os
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from itertools import chain
from pathlib import Path

from game.content.files.writing import append_durably, write_atomically, writing
from game.content.levels.scenario import Scenario
from game.content.problems import ContentError
from game.match.storage.files import Header, pack_header, pack_scenario
from game.match.storage.keyframes import Keyframe
from game.match.storage.log import Entry, pack_log, unpack_log
from game.match.storage.records import read_records
from game.match.storage.spool import Spool

KEYFRAME_TICKS = 600


class Recording:
    """A running match's commands and keyframes so far, from which its replay is written."""

    def __init__(self, scenario: Scenario, opening: Keyframe) -> None:
        self.recent: list[Entry] = []
        """The commands since the last keyframe."""
        self.problems: list[ContentError] = []
        """What the thread could not write. Whoever reports one removes it."""
        self.path: Path | None = None
        """The replay file that grows with the match."""
        self.first_tick = opening.tick
        self._scenario, self._opening = scenario, opening
        self._chapters = Spool()
        self._too_large: ContentError | None = None
        self._in_file: tuple[int, int] | None = None
        """The size of the file's beginning, and of the whole chapters that follow it there."""
        self._failing = False
        self._thread = ThreadPoolExecutor(1, "recording")
        self._jobs: list[Future[None]] = []

    @cached_property
    def packed_scenario(self) -> bytes:
        return pack_scenario(self._scenario)

    def log(self) -> list[Entry]:
        records = read_records(io.BytesIO(b"".join(self._all_chapters())))
        return [entry for each in records if each.tag == b"CMDS" for entry in unpack_log(each)] + self.recent

    def copy(self) -> "Recording":
        """One that goes on by itself from the same past, and has no file."""
        self.wait()
        twin = Recording(self._scenario, self._opening)
        twin.recent, twin._too_large = list(self.recent), self._too_large
        for chunk in self._chapters.chunks():
            twin._chapters.append(chunk)
        return twin

    def add_keyframe(self, keyframe: Keyframe) -> None:
        log, self.recent = self.recent, []

        def store() -> None:
            if not self._too_large:
                try:
                    self._chapters.append(pack_log(log, keyframe.tick) + keyframe.pack(b"KEYF"))
                except ContentError as error:
                    self._too_large = error
                    raise
                self._update_file()

        self.in_background(store)

    def keep_in(self, path: Path) -> None:
        """Write the replay so far to `path`, and add each later chapter to it."""
        self.wait()
        self.path, self._in_file = path, None
        self.in_background(self._update_file)

    def replay(self, ending: Keyframe) -> Iterator[bytes]:
        """The whole replay file, in parts."""
        chapters = self._all_chapters()
        last = [pack_log(self.recent, ending.tick), ending.pack(b"LAST")]
        return chain(self._beginning(growing=False), chapters, last)

    def write(self, path: Path, ending: Keyframe) -> None:
        """Write the whole replay. If the match goes on, so does the file that grows with it."""
        write_atomically(path, self.replay(ending))
        if path == self.path:
            self._in_file = None

    def in_background(self, write: Callable[[], None]) -> None:
        """Run `write` on the recording's thread, in its turn. Its `ContentError` goes to `problems`."""

        def job() -> None:
            try:
                write()
            except ContentError as error:
                self.problems.append(error)

        # A job that met a bug stays, so that `wait` raises it.
        self._jobs = [each for each in self._jobs if not each.done() or each.exception()]
        self._jobs.append(self._thread.submit(job))

    def wait(self) -> None:
        """Return once the thread has done all that it was given."""
        while self._jobs:
            self._jobs.pop().result()

    def _update_file(self) -> None:
        """Add the chapters that the file lacks. Of a run of failures, only the first is reported."""
        try:
            if self.path:
                self._catch_up(self.path)
            self._failing = False
        except ContentError:
            reported, self._failing = self._failing, True
            if not reported:
                raise

    def _catch_up(self, path: Path) -> None:
        with writing(path):
            if self._in_file and path.is_file() and path.stat().st_size >= sum(self._in_file):
                beginning, chapters = self._in_file
                os.truncate(path, beginning + chapters)  # A failed write may have left part of a chapter.
                append_durably(path, self._chapters.chunks(chapters))
            else:
                parts = self._beginning(growing=True)
                write_atomically(path, chain(parts, self._chapters.chunks()))
                beginning = sum(map(len, parts))
        self._in_file = beginning, self._chapters.size

    def _beginning(self, growing: bool) -> list[bytes]:
        header = Header(kind="replay", level=self._scenario.level.name, growing=growing)
        return [pack_header(header, self.first_tick), self.packed_scenario, self._opening.pack(b"KEYF")]

    def _all_chapters(self) -> Iterator[bytes]:
        self.wait()
        if self._too_large:
            raise self._too_large
        return self._chapters.chunks()
