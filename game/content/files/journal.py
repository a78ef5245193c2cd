"""The record of a save of several files, by which readers see the old files until the save is complete.

`write_together` stages every file, writes this journal, and renames the staged files into place. The last
rename completes the save, so the journal counts only for as long as that staged file is there.
"""

import base64
import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

PREFIX = ".isofront-save"
JOURNAL = f"{PREFIX}.journal"
MAX_JOURNAL_BYTES = 256 * 2**20


@dataclass(frozen=True)
class FileChange:
    """One file of a save."""

    old: bytes | None
    """None if the save creates it."""
    new_digest: str

    def wrote(self, content: bytes) -> bool:
        """False for a file that the save had not reached, or that has been changed by hand since."""
        return _digest(content) == self.new_digest


def staged_path(folder: Path, files_after: int) -> Path:
    """Where a file waits, by how many others are renamed after it."""
    return folder / f"{PREFIX}.{files_after}.new"


def journal_bytes(old: Mapping[str, bytes], new: Mapping[str, bytes]) -> bytes:
    entries = {
        name: [base64.b64encode(old[name]).decode() if name in old else None, _digest(content)]
        for name, content in new.items()
    }
    return json.dumps(entries).encode()


def unfinished_changes(folder: Path) -> dict[str, FileChange]:
    """By file name, what a save in `folder` that is under way or was killed may have replaced."""
    path = folder / JOURNAL
    try:
        if not os.path.lexists(staged_path(folder, 0)) or not path.is_file():
            return {}
        with path.open("rb") as file:
            entries = json.loads(file.read(min(path.stat().st_size, MAX_JOURNAL_BYTES)))
        return {
            name: FileChange(None if old is None else base64.b64decode(old), digest)
            for name, (old, digest) in entries.items()
        }
    except (FileNotFoundError, ValueError, TypeError, AttributeError, RecursionError):
        return {}


def last_saved(folder: Path, name: str, content: bytes) -> bytes:
    """A file's `content`, or what it held before if an unfinished save put that there."""
    change = unfinished_changes(folder).get(name)
    return change.old if change and change.old is not None and change.wrote(content) else content


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
