"""Sources of named bytes. Loaders read through one, and so cannot leave it."""

import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Protocol

from game.content.files.file_names import exists
from game.content.files.journal import last_saved
from game.content.problems import ContentError, Problem, nearest, quoted

_PACKAGE = Path(__file__).parents[2]
DATA_ROOT = (_PACKAGE / (_PACKAGE / "data_root.txt").read_text().strip()).resolve()
STOCK_ASSETS = DATA_ROOT / "assets"
MAX_FILE_BYTES = 64 * 2**20


class Source(Protocol):
    """Anything that files can be read from by name: a folder, or the copies in a save."""

    def read(self, name: str) -> bytes:
        """The bytes under a name such as "rules/units.toml". Raises `ContentError`."""

    def names(self, folder: str) -> list[str]:
        """The full names of the files directly in `folder`, sorted."""

    def label(self, name: str) -> str:
        """What to call the file in a message."""


@dataclass(frozen=True)
class Folder:
    """The files under `root`, as the last complete save left them."""

    root: Path

    def read(self, name: str) -> bytes:
        try:
            path = self._inside(name)
            if path is None:
                raise _outside(self, name)
            if not path.is_file():
                if not (exists(path) and path.is_dir()):
                    raise missing_file_error(self, name)
                cause = "it is a folder, not a file."
            elif path.stat().st_size > MAX_FILE_BYTES:
                cause = f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MB."
            else:
                return last_saved(self.root, name, path.read_bytes())
        except (OSError, ValueError, RuntimeError) as error:
            cause = f"it can't be read ({getattr(error, 'strerror', None) or error})."
        raise ContentError(Problem(self.label(name), cause))

    def names(self, folder: str) -> list[str]:
        try:
            path = self._inside(folder)
            if path is None:
                return []
            with os.scandir(path) as entries:
                files = [each.name for each in entries if each.is_file() and not each.name.startswith(".")]
        except (OSError, ValueError, RuntimeError):
            return []
        return sorted(posixpath.join(folder, name) for name in files)

    def _inside(self, name: str) -> Path | None:
        parts = name.replace("\\", "/").split("/")
        path = self.root
        for part in parts:
            path = path / part
            if not part.strip(". ") or ":" in part or path.is_symlink():
                # Only these can lead out, and resolving costs more than reading a small file.
                path = (self.root / "/".join(parts)).resolve()
                return path if path.is_relative_to(self.root.resolve()) else None
        return path

    def label(self, name: str) -> str:
        return str(self.root / name)


@dataclass(frozen=True)
class MemorySource:
    """Files that are held in memory, such as those in a save."""

    files: Mapping[str, bytes]

    def read(self, name: str) -> bytes:
        if name not in self.files:
            raise missing_file_error(self, name)
        return self.files[name]

    def names(self, folder: str) -> list[str]:
        return sorted(name for name in self.files if posixpath.dirname(name) == folder)

    def label(self, name: str) -> str:
        return name


class SavedSource(MemorySource):
    """The files in a save or a replay, which nobody can mend."""


class CachedSource:
    """Keeps what it reads from another source, so that later edits to the files change nothing."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.files: dict[str, bytes] = {}

    def read(self, name: str) -> bytes:
        if name not in self.files:
            self.files[name] = self.source.read(name)
        return self.files[name]

    def names(self, folder: str) -> list[str]:
        return self.source.names(folder)

    def label(self, name: str) -> str:
        return self.source.label(name)


def missing_file_error(source: Source, name: str) -> ContentError:
    """The error for a name that a source lacks."""
    if PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts:
        return _outside(source, name)
    folder, file = posixpath.split(name.replace("\\", "/"))
    elsewhere = [each for each in source.names("models") if posixpath.basename(each) == file]
    if any(escape in name for escape in "\b\f\n\r\t"):  # TOML reads the \t of "models\tank.glb" as a tab.
        fix = "Write / in place of \\."
    elif near := nearest(name, [*source.names(folder), *elsewhere]):
        fix = f"Did you mean {quoted(near)}?"
    else:
        fix = f"It was looked for in {source.label('') or 'this file'}."
    return ContentError(Problem(source.label(name), "there is no such file.", fix=fix))


def require_assets(root: Path) -> None:
    """Refuse a folder that is not one of assets, and point to the right one if it is near."""
    if not Folder(root).names("rules"):
        near = [each for each in (root / "assets", root.parent) if Folder(each).names("rules")]
        fix = f"Did you mean {near[0]}?" if near else "`isofront init DIR` makes one."
        cause = "it holds no rules/" if os.path.isdir(root) else "there is no such folder"  # noqa: PTH112
        raise ContentError(Problem(str(root), f"this is not a folder of assets: {cause}.", fix=fix))


def _outside(source: Source, name: str) -> ContentError:
    cause = f"it lies outside {source.label('') or 'the folder'}."
    return ContentError(Problem(source.label(name), cause, fix="Copy it in, and give its path from there."))
