"""Sources of named bytes. Loaders read through one, and so cannot leave it."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from game.content.problems import ContentError, Problem

_PACKAGE = Path(__file__).parent.parent
DATA_ROOT = (_PACKAGE / (_PACKAGE / "data_root.txt").read_text().strip()).resolve()
STOCK_ASSETS = DATA_ROOT / "assets"
MAX_FILE_BYTES = 64 * 2**20


class Source(Protocol):
    def read(self, name: str) -> bytes:
        """The bytes under a name such as "rules/units.toml". Raises `ContentError`."""

    def names(self, folder: str) -> list[str]:
        """The full names of the files directly in `folder`, sorted."""

    def label(self, name: str) -> str:
        """What to call the file in a message."""


@dataclass(frozen=True)
class Folder:
    root: Path

    def read(self, name: str) -> bytes:
        try:
            path = (self.root / name).resolve()
            if not path.is_relative_to(self.root.resolve()):
                cause = f"it lies outside {self.root}."
            elif not path.is_file():
                cause = "there is no such file."
            elif path.stat().st_size > MAX_FILE_BYTES:
                cause = f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MB."
            else:
                return path.read_bytes()
        except (OSError, ValueError) as error:
            cause = f"it can't be read: {error}."
        raise ContentError(Problem(self.label(name), cause))

    def names(self, folder: str) -> list[str]:
        paths = (self.root / folder).glob("[!.]*")
        return sorted(posixpath.join(folder, path.name) for path in paths if path.is_file())

    def label(self, name: str) -> str:
        return str(self.root / name)


@dataclass(frozen=True)
class Memory:
    files: Mapping[str, bytes]

    def read(self, name: str) -> bytes:
        if name not in self.files:
            raise ContentError(Problem(name, "there is no such file."))
        return self.files[name]

    def names(self, folder: str) -> list[str]:
        return sorted(name for name in self.files if posixpath.dirname(name) == folder)

    def label(self, name: str) -> str:
        return name


class Snapshot:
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
