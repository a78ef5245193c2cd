"""Compiles the kernels before play begins, behind a progress screen, so that no match stalls on one."""

import os
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TYPE_CHECKING

from game.ui.menus.emblem import Logo, emblem_texture
from game.ui.menus.menu import Fill
from game.ui.screen import AppContext, Screen
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, Overlay, VBox

if TYPE_CHECKING:
    from game.compiled.dispatchers import Kernel

BAR_WIDTH = 420


class WarmUp:
    """Prepares the kernels on a thread of its own. There is one, because kernels belong to the process.

    What is not in the cache is left to helpers, so that the menus don't wait for the interpreter.
    """

    def __init__(self) -> None:
        self._work: Future[None] | None = None
        self.progress: float | None = None
        """From 0 to 1, if it has more to do than to read the cache, as after an update."""

    def begin(self) -> None:
        if self._work is None:
            self._work = Future()
            # A daemon, so that closing the window needn't wait for the compiler.
            Thread(target=self._run, args=(self._work,), daemon=True).start()

    def _run(self, future: "Future[None]") -> None:
        try:
            # numba is slow to import, and the title needs none of it.
            from game.app.kernels import prepare_kernels
            from game.compiled.dispatchers import Kernel

            Kernel.on_miss = self._wait_for_helpers
            prepare_kernels()
            future.set_result(None)
        except Exception as error:
            future.set_exception(error)

    def _wait_for_helpers(self, missed: "Kernel") -> None:
        from game.compiled import entry_kernels
        from game.compiled.helpers import start_helpers

        self.progress, total = 0.0, len(entry_kernels())
        reading, writing = os.pipe()
        start_helpers(missed, "game.app.kernels:prepare_kernels", writing)
        os.close(writing)
        with os.fdopen(reading, "rb", buffering=0) as compiled:
            while compiled.read(1):
                self.progress = min(self.progress + 1 / total, 1)

    def finished(self, patience: float = 0) -> bool:
        """Waits up to `patience` seconds. One that was never begun is finished."""
        if self._work and wait([self._work], patience).done:
            work, self._work = self._work, None
            work.result()
        return self._work is None

    def then(self, app: AppContext, action: Callable[[], object]) -> None:
        """Act at once if it is finished, and otherwise after the progress screen."""
        if self._work is None:
            action()
        else:
            app.screens.push(WarmUpScreen(app, action))


WARM_UP = WarmUp()


class WarmUpScreen(Screen):
    """Shows progress until the kernels are compiled, and then calls `then`."""

    def __init__(self, app: AppContext, then: Callable[[], object]) -> None:
        super().__init__(app)
        self._then, self._emblem = then, emblem_texture()

    def advance(self, seconds: float) -> None:
        # Drawing more often would only take a core from the compiler.
        if WARM_UP.finished(patience=0.3):
            self.app.screens.close_top()
            self._then()

    def build_widgets(self) -> Widget:
        progress: list[Widget] = []
        if WARM_UP.progress is not None:
            done = Fill(theme.ACCENT, width=BAR_WIDTH * WARM_UP.progress)
            text = "Compiling the game for this computer. Only the first start takes this long."
            progress = [
                HBox(
                    [done, Fill(theme.RAISED, grow=True)], gap=0, name="progress", width=BAR_WIDTH, height=6
                ),
                Label(text, 13, theme.MUTED, align="centre"),
            ]
        logo = HBox([Widget(grow=True), Logo(self._emblem), Widget(grow=True)])
        parts = VBox([logo, VBox(progress, gap=14, height=60)], gap=48, width=700)
        return Overlay([Fill(theme.DARK, grow=True), parts])

    def close(self) -> None:
        self._emblem.release()
