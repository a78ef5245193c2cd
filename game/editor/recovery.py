"""Keeps a copy of unsaved work in the user's folder, so that it outlives a crash."""

import contextlib
import hashlib
import io
import os
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from game.content.writing import write_atomically
from game.editor.level_files import Files


@dataclass(frozen=True)
class Recovered:
    work: Files
    disk: Files
    """What the level's folder held, as far as the editor knew."""


def recovery_path(user_folder: Path, level: Path) -> Path:
    where = hashlib.sha256(os.fsencode(level.resolve())).hexdigest()[:12]
    return user_folder / "unsaved" / f"{level.stem[:64]}-{where}.zip"


def write_recovery(path: Path, recovered: Recovered) -> None:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for part, files in vars(recovered).items():
            for name, content in files.items():
                archive.writestr(f"{part}/{name}", content)
    write_atomically(path, data.getvalue())


def read_recovery(path: Path) -> Recovered | None:
    """None if there is none that can be read."""
    parts: dict[str, Files] = {"work": {}, "disk": {}}
    try:
        with zipfile.ZipFile(path) as archive:
            for entry in archive.namelist():
                part, _, name = entry.partition("/")
                parts[part][name] = archive.read(entry)
    except (OSError, KeyError, zipfile.BadZipFile, zlib.error):
        return None
    return Recovered(**parts)


def drop_recovery(path: Path | None) -> None:
    if path:
        with contextlib.suppress(OSError):
            path.unlink()
