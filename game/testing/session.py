"""What the pytest plugin and the `Playtest`s of the running test tell each other. It loads no game code."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.testing.watch_window import WatchWindow


class Session:
    """The pytest run's options, and the games of the test that is running."""

    reporters: list[Callable[[Path], str]] | None = None
    """For each game of the running test, what writes its failure report to a folder. None outside a test."""
    watcher: "WatchWindow | None" = None
    update_pictures = False


SESSION = Session()
