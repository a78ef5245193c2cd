"""Where a player's saves and replays are kept, under their data folder."""

import itertools
import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from game.content.problems import ContentError
from game.content.writing import writing
from game.match.files import SUFFIXES, FileKind, open_match_file
from game.match.match import Match
from game.match.moments import Moment
from game.match.recording import KEYFRAME_TICKS
from game.match.records import CutShortError
from game.match.replays import write_replay
from game.match.saves import write_save

AUTOSAVE_TICKS = 2 * KEYFRAME_TICKS
AUTOSAVE_SLOTS = 3
QUICK_SAVE = "Quick save"
LAST_MATCH = "Last match"


@dataclass(frozen=True)
class Stored:
    path: Path
    kind: FileKind
    written: float

    @cached_property
    def summary(self) -> tuple[str, int] | None:
        """The level's name and the tick that it reaches; None if it can't be read."""
        with suppress(ContentError), open_match_file(self.path, self.kind) as (header, tick, records):
            with suppress(CutShortError):
                for record in records if self.kind == "replay" else ():
                    tick = max(tick, record.tick)
            return header.level, tick
        return None


@dataclass(frozen=True)
class Library:
    folder: Path

    def path(self, kind: FileKind, name: str) -> Path:
        return self.folder / f"{kind}s" / f"{name}{SUFFIXES[kind]}"

    def new_path(self, kind: FileKind, match: Match) -> Path:
        """A name that is not in use, from the level's name and the time."""
        level = " ".join(re.findall(r"\w+", match.world.scenario.level.name[:40]))
        name = f"{level} {time.strftime('%Y-%m-%d %H.%M.%S')}".strip()
        paths = (self.path(kind, f"{name} ({copy})" if copy > 1 else name) for copy in itertools.count(1))
        return next(path for path in paths if not os.path.lexists(path))

    def stored(self, kind: FileKind) -> list[Stored]:
        """The newest first."""
        found = [Stored(path, kind, _written(path)) for path in (self.folder / f"{kind}s").glob("[!.]*")]
        return sorted(found, key=lambda each: -each.written)

    def keep(self, match: Match, autosaves: bool = True) -> None:
        """Record the match's replay here as it goes, and autosave it. Neither changes the match."""

        def autosave(moment: Moment) -> None:
            if autosaves and moment.tick % AUTOSAVE_TICKS == 0 and not match.world.clock.over[0]:
                match.recording.in_background(lambda: write_save(match, moment, self._oldest_autosave()))

        match.recording.keep_in(self.new_path("replay", match))
        match.after_keyframe.append(autosave)

    def finish(self, match: Match) -> None:
        """Give a kept match's replay its ending; or remove it, if no time passed."""
        recording = match.recording
        recording.wait()
        assert recording.path
        if match.world.tick > recording.first_tick:
            write_replay(match, recording.path)
        else:
            with writing(recording.path):
                recording.path.unlink(missing_ok=True)

    def _oldest_autosave(self) -> Path:
        return min(
            (self.path("save", f"Autosave {slot + 1}") for slot in range(AUTOSAVE_SLOTS)), key=_written
        )


def _written(path: Path) -> float:
    with suppress(OSError):
        return path.stat().st_mtime
    return 0.0
