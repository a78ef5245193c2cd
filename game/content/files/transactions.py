"""Writes several files as one: after a failure or a kill, loaders see all the old ones or all the new."""

import errno
import os
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from game.content.files.journal import JOURNAL, PREFIX, journal_bytes, staged_path, unfinished_changes
from game.content.files.sources import Folder
from game.content.files.writing import (
    remove_stale_temporaries,
    replace_file,
    write_atomically,
    write_durably,
    writing,
)
from game.content.problems import ContentError
from game.locks import FileLock

LOCK_WAIT_SECONDS = 5.0


def read_present(folder: Path, names: Iterable[str]) -> dict[str, bytes]:
    """Those of the files that exist and can be read."""
    files = {}
    for name in names:
        with suppress(ContentError):
            files[name] = Folder(folder).read(name)
    return files


def write_together(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write the files that differ from what is there. After a `ContentError`, the old ones are all whole."""
    with writing(folder / list(files)[-1]):
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder, LOCK_WAIT_SECONDS):
            _roll_back(folder)
            try:
                _stage_and_rename(folder, files)
            finally:
                # If this fails, the journal stays, and readers go by it.
                with suppress(OSError, ContentError):
                    _roll_back(folder)


def clean_up_after_kill(folder: Path) -> None:
    """Undo a killed save, and delete the temporary files of killed processes. A running save is left be."""
    with suppress(OSError, ContentError):
        remove_stale_temporaries(folder)
        if any(folder.glob(f"{PREFIX}.*")):
            with _locked(folder, 0):
                _roll_back(folder)


def _stage_and_rename(folder: Path, files: Mapping[str, bytes]) -> None:
    """Whatever needs room on the disk is done first, beside the files. Only renames touch them."""
    old = read_present(folder, files)
    changed = [name for name in files if files[name] != old.get(name)]
    staged = {name: staged_path(folder, len(changed) - number) for number, name in enumerate(changed, 1)}
    for name, path in staged.items():
        with writing(folder / name):
            write_durably(path, files[name])
            if name in old:
                shutil.copymode(folder / name, path)
    if len(changed) > 1:
        write_atomically(folder / JOURNAL, journal_bytes(old, {name: files[name] for name in changed[:-1]}))
    for name, path in staged.items():
        _sync_folder(folder)
        with writing(folder / name):
            replace_file(path, folder / name)
    _sync_folder(folder)


def _roll_back(folder: Path) -> None:
    """Put back what an unfinished save replaced, and delete what any save left. It may be killed too."""
    changes = unfinished_changes(folder)
    # Reading through a `Folder` keeps a stranger's journal from reaching outside it.
    for name in read_present(folder, changes):
        path, change = folder / name, changes[name]
        if not change.wrote(path.read_bytes()):
            continue
        if change.old is None:
            path.unlink()
        else:
            write_atomically(path, change.old)
    if changes:
        _sync_folder(folder)
    for path in (folder / JOURNAL, *folder.glob(f"{PREFIX}.*.new")):
        path.unlink(missing_ok=True)
    remove_stale_temporaries(folder)


@contextmanager
def _locked(folder: Path, seconds: float) -> Iterator[None]:
    lock, deadline = FileLock(folder / f"{PREFIX}.lock"), time.monotonic() + seconds
    while not lock.acquire():
        if time.monotonic() >= deadline:
            raise OSError(errno.EBUSY, "another editor is saving in this folder")
        time.sleep(0.02)
    try:
        yield
    finally:
        lock.release()


def _sync_folder(folder: Path) -> None:
    """Keeps renames in order through a power cut. Windows and some network drives can't sync a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
