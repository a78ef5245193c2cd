"""What the Host and Join menus remember from one run to the next."""

from contextlib import suppress
from pathlib import Path

from pydantic import Field

from game.content.files.remembered import Remembered
from game.net.invites import DEFAULT_PORT


class NetworkChoices(Remembered):
    file_name = "network.json"

    name: str = ""
    address: str = ""
    port: int = Field(default=DEFAULT_PORT, ge=0, lt=2**16)
    ticket: str = ""
    """For the last match that was joined and has not ended, so that even a crash loses no seat."""

    @classmethod
    def remember(cls, folder: Path | None, **changes: object) -> None:
        stored = cls.read(folder)
        if folder and (changed := stored.model_copy(update=changes)) != stored:
            with suppress(OSError):  # A ticket is a secret, and writing keeps a file's mode.
                folder.mkdir(parents=True, exist_ok=True)
                (folder / cls.file_name).touch()
                (folder / cls.file_name).chmod(0o600)
            changed.write(folder)
