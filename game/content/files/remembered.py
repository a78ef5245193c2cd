"""Choices that a menu keeps from one run to the next, as JSON in the player's folder."""

import json
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, Literal, Self

from pydantic import ValidationError

from game.content.files.documents import Spec
from game.content.files.sources import Folder
from game.content.files.writing import write_atomically
from game.content.problems import ContentError


class Remembered(Spec):
    file_name: ClassVar[str]

    format: Literal[1] = 1

    @classmethod
    def read(cls, folder: Path | None) -> Self:
        """They are only a convenience, so a damaged file gives the defaults."""
        if folder is not None:
            with suppress(ContentError, ValidationError):
                return cls.model_validate_json(Folder(folder).read(cls.file_name))
        return cls()

    def write(self, folder: Path | None) -> None:
        """A full disk must not keep a match from starting."""
        if folder is not None:
            with suppress(ContentError):
                choices = {"format": self.format} | self.model_dump(mode="json", exclude_defaults=True)
                write_atomically(folder / self.file_name, json.dumps(choices).encode())
