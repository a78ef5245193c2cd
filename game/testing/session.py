"""What the pytest plugin and the `Playtest`s of the running test tell each other. It imports nothing."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.testing.playtest import Playtest
    from game.testing.watching import WatchWindow


class Session:
    games: "list[Playtest] | None" = None
    """Those that the running test has made; None outside a test."""
    watcher: "WatchWindow | None" = None
    update_pictures = False


SESSION = Session()
