"""Replay files: every seat's commands, between keyframes from which a viewer can seek and rejoin."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from game.content.levels.scenario import Scenario
from game.match.match import Match
from game.match.storage.files import expect, open_match_file, reporting_errors, unpack_scenario
from game.match.storage.keyframes import Keyframe
from game.match.storage.log import Entry, unpack_log
from game.match.storage.recording import KEYFRAME_TICKS
from game.match.storage.records import CutShortError, DamagedError, Record


@dataclass(frozen=True, eq=False)
class Replay:
    """An opened replay file. Its parts are unpacked on demand, so any of them may raise `ContentError`."""

    path: Path
    scenario: Scenario
    keyframes: Sequence[Record]
    logs: Sequence[Sequence[Record]]
    """The commands that lead from each keyframe to the next."""
    growing: bool
    """Whether it was written as the match went."""
    release: str
    """The one that recorded it."""

    @property
    def first_tick(self) -> int:
        """Not 0 for a match that was loaded."""
        return self.keyframes[0].tick

    @property
    def last_tick(self) -> int:
        return self.keyframes[-1].tick

    @property
    def ended(self) -> bool:
        """False if it stops at a keyframe, because the game crashed or the file was cut short."""
        return self.keyframes[-1].tag == b"LAST"

    @cached_property
    def seed(self) -> int:
        return int(self.keyframe(0).arrays["clock.seed"][0])

    @cached_property
    def log(self) -> list[Entry]:
        return [entry for index in range(len(self.logs)) for entry in self.commands_after(index)]

    def keyframe(self, index: int) -> Keyframe:
        with reporting_errors(self.path, "replay"):
            return Keyframe.unpack(self.keyframes[index], self.scenario)

    def commands_after(self, index: int) -> list[Entry]:
        if index == len(self.logs):
            return []
        with reporting_errors(self.path, "replay"):
            log = [entry for record in self.logs[index] for entry in unpack_log(record)]
            ticks = [
                self.keyframes[index].tick,
                *(tick for tick, _ in log),
                self.keyframes[index + 1].tick,
            ]
            if ticks != sorted(ticks):
                raise DamagedError("its commands are out of order")
            return log


def write_replay(match: Match, path: Path) -> None:
    """All that has happened since the match was started or loaded. The match is not changed."""
    match.recording.write(path, match.keyframe())


def read_replay(path: Path) -> Replay:
    with open_match_file(path, "replay") as (header, _, records):
        files = expect(records, b"FILE")
        keyframes, logs = [expect(records, b"KEYF")], []
        try:
            while keyframes[-1].tag == b"KEYF":
                log = [expect(records, b"CMDS")]
                while (record := expect(records, b"CMDS", b"KEYF", b"LAST")).tag == b"CMDS":
                    log.append(record)
                logs.append(log)
                keyframes.append(record)
        except CutShortError:
            pass
        # Or a small file could ask for years of simulation.
        if not all(0 <= late.tick - early.tick <= KEYFRAME_TICKS for early, late in pairwise(keyframes)):
            raise DamagedError("its keyframes are out of order")
        return Replay(path, unpack_scenario(files), keyframes, logs, header.growing, header.release)
