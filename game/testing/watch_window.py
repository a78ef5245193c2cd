"""`--watch-game`. Tests draw offscreen as ever, and another process shows the pictures."""

import multiprocessing
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING

from game.content.problems import UserError

if TYPE_CHECKING:
    from game.match.match import Match
    from game.testing.window import Window

SIZE = (1024, 600)


class WatchWindow:
    """Shows tests at real speed. Once it is closed, they go on at full speed."""

    def __init__(self) -> None:
        processes = multiprocessing.get_context("spawn")
        self._pipe, far_end = processes.Pipe()
        self._viewer = processes.Process(target=_view, args=(far_end,), daemon=True)
        self._viewer.start()
        far_end.close()
        if problem := self._pipe.recv():
            raise UserError(problem)
        self._caption, self._due = "", 0.0
        self._spectators: dict[Match, Window] = {}

    def begin(self, test: str) -> None:
        self._caption = test
        while self._spectators:
            self._spectators.popitem()[1].shell.close()

    def show(self, window: "Window") -> None:
        if self._viewer.is_alive():
            with suppress(OSError):
                self._pipe.send((self._caption, window.app.graphics.target.picture()))

    def show_tick(self, match: "Match", window: "Window | None", assets: Path) -> None:
        """Keep to real speed, skipping pictures when drawing is too slow for that."""
        from game.sim.observation import EVERYONE
        from game.sim.state.world import TICK_SECONDS
        from game.testing.window import Window

        if not self._viewer.is_alive():
            return
        if window is None:
            if match not in self._spectators:
                self._spectators[match] = Window.playing(match, SIZE, assets, EVERYONE)
            window = self._spectators[match]
        self._due = max(self._due + TICK_SECONDS, time.monotonic() - 4 * TICK_SECONDS)
        if time.monotonic() < self._due or match.world.tick % 5 == 0:
            window.frame()
            self.show(window)
        time.sleep(max(self._due - time.monotonic(), 0))

    def close(self) -> None:
        self.begin("")
        self._pipe.close()
        self._viewer.join()


def _view(pipe: Connection) -> None:
    from game.app.platform.gl_context import open_screen_window

    try:
        window = open_screen_window()
    except UserError as error:
        pipe.send(str(error))
        return
    pipe.send(None)

    from pyglet.image import ImageData

    with suppress(EOFError, OSError):
        while not window.has_exit:
            window.dispatch_events()
            if pipe.poll(0.02):
                caption, picture = pipe.recv()
                height, width, _ = picture.shape
                if window.get_size() != (width, height):
                    window.set_size(width, height)
                window.set_caption(caption)
                ImageData(width, height, "RGB", picture[::-1].tobytes()).blit(0, 0)
                window.flip()
