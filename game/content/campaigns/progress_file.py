"""The file that keeps a player's progress in one campaign, and the spare copy beside it."""

import itertools
import os
from collections.abc import Callable
from pathlib import Path

from game.content.campaigns.progress import FORMAT, NO_PROGRESS, Progress
from game.content.files.documents import Document
from game.content.files.sources import Folder
from game.content.files.writing import write_atomically, writing
from game.content.problems import ContentError, Problem

FOLDER = "progress"


class _DamagedProgressError(ContentError):
    """The file's bytes were read, and are no progress of any release."""


class ProgressFile:
    """One campaign's progress on disk. A change starts from the file, so two windows lose nothing."""

    def __init__(self, user_folder: Path, campaign: str) -> None:
        self.path = user_folder / FOLDER / f"{campaign}.toml"
        self._spare = self.path.with_name(f"{self.path.name}.spare")

    def read(self) -> tuple[Progress, str]:
        """The progress, and what the player must be told of its file, if anything."""
        try:
            progress, damage = self._read()
        except ContentError as error:
            return NO_PROGRESS, f"{error}\nThe file is left as it is, and no progress is stored meanwhile."
        if not damage:
            return progress, ""
        outcome = "The campaign starts afresh" if progress is NO_PROGRESS else "Its spare copy is used"
        first = next(iter(damage.values()))
        return progress, f"Your progress file is damaged. {outcome}, and the file is kept.\n{first}"

    def change(self, change: Callable[[Progress], Progress]) -> None:
        """Raises `ContentError`. A damaged file is set aside, and a newer release's is never touched."""
        import tomlkit  # Slow to import, and most runs store no progress.

        old, damage = self._read()
        if (new := change(old)) == old:
            return
        for path in damage:
            names = (path.with_name(f"{path.name}.damaged-{number}") for number in itertools.count(1))
            with writing(path):
                path.rename(next(each for each in names if not os.path.lexists(each)))
        text = tomlkit.dumps(new.model_dump(exclude_defaults=True)).encode()
        for path in (self.path, self._spare):
            write_atomically(path, text)

    def _read(self) -> tuple[Progress, dict[Path, ContentError]]:
        damage: dict[Path, ContentError] = {}
        for path in filter(os.path.lexists, (self.path, self._spare)):
            try:
                return _read_one(path), damage
            except _DamagedProgressError as error:
                damage[path] = error
        return NO_PROGRESS, damage


def _read_one(path: Path) -> Progress:
    content = Folder(path.parent).read(path.name)
    try:
        document = Document.parse(str(path), content)
        version = document.data.get("format")
        if not (isinstance(version, int) and version > FORMAT):
            return document.validate(Progress, document.data)
    except ContentError as error:
        raise _DamagedProgressError(error.problems[0]) from error
    cause = f"a newer release wrote it, in format {version}; this one reads format {FORMAT}."
    raise ContentError(Problem(str(path), cause, fix="Update Isofront."))
