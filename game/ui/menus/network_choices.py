"""What the Host and Join menus remember from one run to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import Field, ValidationError

from game.content.files.documents import Spec
from game.content.files.sources import Folder
from game.content.files.writing import write_atomically
from game.content.problems import ContentError
from game.net.invites import DEFAULT_PORT

NETWORK_FILE = "network.json"


class NetworkChoices(Spec):
    name: str = ""
    address: str = ""
    port: int = Field(default=DEFAULT_PORT, ge=0, lt=2**16)
    ticket: str = ""
    """For the last match that was joined and has not ended, so that even a crash loses no seat."""

    @classmethod
    def read(cls, folder: Path | None) -> Self:
        """They are only a convenience, so a damaged file gives the defaults."""
        if folder is not None:
            with suppress(ContentError, ValidationError):
                return cls.model_validate_json(Folder(folder).read(NETWORK_FILE))
        return cls()

    @classmethod
    def remember(cls, folder: Path | None, **changes: object) -> None:
        stored = cls.read(folder)
        if folder is not None and (changed := stored.model_copy(update=changes)) != stored:
            with suppress(ContentError):
                write_atomically(folder / NETWORK_FILE, changed.model_dump_json().encode())
