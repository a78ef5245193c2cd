"""Keeps a copy of each editor's unsaved work in the user's folder, so that it outlives a crash."""

import hashlib
import io
import os
import secrets
import zipfile
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.content.files.writing import remove_stale_temporaries, write_atomically, writing
from game.editor.document.level_files import Files
from game.locks import FileLock


@dataclass(frozen=True)
class UnsavedWork:
    """What a recovery file holds."""

    work: Files
    disk: Files
    """What the level's folder held, as far as the editor knew."""


class RecoveryFile:
    """One editor's copy of its unsaved work. Only the editor that has claimed it may write or delete it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"))

    @classmethod
    def create(cls, user_folder: Path, level: Path) -> "RecoveryFile":
        """A claimed one that has yet to be written. Raises `ContentError`."""
        file = cls(user_folder / "unsaved" / f"{_name_for(level)}-{secrets.token_hex(4)}.zip")
        with writing(file.path):
            file.path.parent.mkdir(parents=True, exist_ok=True)
            file._lock.acquire()
        return file

    def claim(self) -> bool:
        """False while another editor has it."""
        try:
            return self._lock.acquire()
        except OSError:
            return False

    def release(self) -> None:
        """Leave it for the next editor that opens the level."""
        self._lock.release()

    def delete(self) -> None:
        with suppress(OSError):
            self.path.unlink()
        self.release()

    def read(self) -> UnsavedWork | None:
        """None if it is missing or damaged."""
        parts: dict[str, Files] = {"work": {}, "disk": {}}
        try:
            with zipfile.ZipFile(self.path) as archive:
                for entry in archive.namelist():
                    part, _, name = entry.partition("/")
                    parts[part][name] = archive.read(entry)
        except (OSError, KeyError, zipfile.BadZipFile, zlib.error):
            return None
        return UnsavedWork(**parts)

    @property
    def written_at(self) -> float:
        """Seconds since 1970, or 0 if it is missing."""
        try:
            return self.path.stat().st_mtime
        except OSError:
            return 0.0


def recovery_files(user_folder: Path, level: Path) -> list[RecoveryFile]:
    """Those of every editor of a level, running or not, newest first. None is claimed."""
    folder, name, paths = user_folder / "unsaved", _name_for(level), set[Path]()
    remove_stale_temporaries(folder)
    with suppress(OSError):
        paths = {path.with_suffix(".zip") for path in folder.iterdir() if path.name.startswith(name)}
    return sorted(map(RecoveryFile, paths), key=lambda file: -file.written_at)


def write_recovery(path: Path, unsaved: UnsavedWork) -> None:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for part, files in vars(unsaved).items():
            for name, content in files.items():
                archive.writestr(f"{part}/{name}", content)
    write_atomically(path, data.getvalue())


def _name_for(level: Path) -> str:
    where = hashlib.sha256(os.fsencode(level.resolve())).hexdigest()[:12]
    return f"{level.stem[:64]}-{where}"
