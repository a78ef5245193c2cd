"""Lists, names and deletes the saves and replays in a player's data folder."""

import itertools
import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import platformdirs

from game.content.files.writing import remove_stale_temporaries, writing
from game.content.problems import ContentError
from game.match.match import Match
from game.match.storage.files import SUFFIXES, FileKind, Header, SaveSlot, SaveType, open_match_file
from game.match.storage.identity import MatchId
from game.match.storage.records import CutShortError

SAVE_TYPE_TITLES: dict[SaveType, str] = {
    "named": "Saved game",
    "quick": "Quick save",
    "auto": "Autosave",
    "left": "On leaving",
}


@dataclass(frozen=True)
class StoredFile:
    """A save or a replay in the library, with what its header says."""

    path: Path
    written: float
    header: Header | None
    """None if it can't be read."""
    tick: int
    """How far its match has come."""

    @property
    def slot(self) -> SaveSlot | None:
        return self.header.slot if self.header else None

    @property
    def save_type(self) -> SaveType | None:
        """None unless the library wrote it, and it has not been renamed or copied since."""
        return self.slot.save_type if self.slot and self.slot.name == self.path.name else None

    @property
    def prunable(self) -> bool:
        return self.save_type not in (None, "named")

    @property
    def named_by_time(self) -> bool:
        """Whether it still has the name that `new_replay_path` gave it."""
        return bool(re.search(r"\d{4}-\d\d-\d\d \d\d\.\d\d\.\d\d( \(\d+\))?$", self.path.stem))

    def delete(self) -> None:
        with writing(self.path):
            self.path.unlink(missing_ok=True)


@dataclass(frozen=True)
class MatchSaves:
    """All the saves of one match."""

    id: MatchId | None
    """None for the files that name no match: those of format 1, and those that can't be read."""
    saves: list[StoredFile]
    """The newest first."""

    @property
    def finished(self) -> bool:
        return bool((slot := self.saves[0].slot) and slot.decided)


@dataclass(frozen=True)
class Library:
    """The saves/ and replays/ folders under a player's data folder."""

    folder: Path

    def path(self, kind: FileKind, name: str) -> Path:
        return self.folder / f"{kind}s" / f"{name}{SUFFIXES[kind]}"

    def new_replay_path(self, level_name: str) -> Path:
        return self._unused_path("replay", level_name, time.strftime("%Y-%m-%d %H.%M.%S"))

    def new_slot(self, match: Match, save_type: SaveType, decided: bool) -> tuple[Path, SaveSlot]:
        """A place for the match's next save. No save is ever written over another."""
        number = 1 + max((save.slot.number for save in self.saves_of(match.id) if save.slot), default=0)
        path = self._unused_path(
            "save",
            match.world.scenario.level.name,
            f"{match.id.key[:6]} {number:03} {SAVE_TYPE_TITLES[save_type]}",
        )
        return path, SaveSlot(name=path.name, save_type=save_type, number=number, decided=decided)

    def stored(self, kind: FileKind) -> list[StoredFile]:
        """The newest first."""
        found = []
        with suppress(OSError):
            for path in (self.folder / f"{kind}s").glob("[!.]*"):
                with suppress(OSError):  # Another run may have just deleted it.
                    status = path.stat()
                    try:
                        header, tick = _summary(path, kind, (status.st_mtime_ns, status.st_size))
                    except ContentError:
                        header, tick = None, 0
                    found.append(StoredFile(path, status.st_mtime, header, tick))
        return sorted(found, key=lambda each: -each.written)

    def matches(self) -> list[MatchSaves]:
        """The saves by match, the last played first."""
        groups: dict[MatchId | None, list[StoredFile]] = {}
        for save in self.stored("save"):
            groups.setdefault(save.header.match if save.header else None, []).append(save)
        # By number, since a changed clock or a copied folder upsets the files' times.
        return [
            MatchSaves(key, sorted(saves, key=lambda save: -save.slot.number if save.slot else 0))
            for key, saves in groups.items()
        ]

    def saves_of(self, match: MatchId) -> list[StoredFile]:
        return next((each.saves for each in self.matches() if each.id == match), [])

    def to_continue(self) -> StoredFile | None:
        """The newest save of the last unfinished match, leaving out hosted ones and the editor's trials."""
        matches = [
            each
            for each in self.matches()
            if not (each.finished or (each.id and (each.id.trial or each.id.hosted)))
        ]
        newest = [next((save for save in each.saves if save.header), None) for each in matches]
        return max(filter(None, newest), key=lambda save: save.written, default=None)

    def remove_temporaries(self) -> None:
        """Those that killed runs left."""
        for folder in (self.folder, *(self.folder / f"{kind}s" for kind in SUFFIXES)):
            remove_stale_temporaries(folder)

    def _unused_path(self, kind: FileKind, level_name: str, ending: str) -> Path:
        name = " ".join([*re.findall(r"\w+", level_name[:40]), ending])
        paths = (self.path(kind, f"{name} ({copy})" if copy > 1 else name) for copy in itertools.count(1))
        return next(path for path in paths if not os.path.lexists(path))


def user_folder() -> Path:
    """Where this system keeps a player's data."""
    return platformdirs.user_data_path("isofront", appauthor=False)


@lru_cache(2**14)
def _summary(path: Path, kind: FileKind, version: tuple[int, int]) -> tuple[Header, int]:
    """`version` keeps a changed file from being taken from the cache."""
    with open_match_file(path, kind, held_bytes=0) as (header, tick, records):
        with suppress(CutShortError):
            for record in records if kind == "replay" else ():
                tick = max(tick, record.tick)
        return header, tick
