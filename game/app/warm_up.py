"""Compiles the kernels before play begins, behind a progress screen, so that no match stalls on one."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread
from typing import Any

from numba.extending import is_jitted

from game.app.warm_up_match import warm_up_simulation
from game.app.warm_up_view import warm_up_view
from game.match.match import Match
from game.ui.menus.emblem import Logo, emblem_texture
from game.ui.menus.menu import Fill
from game.ui.screen import AppContext, Screen
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, Overlay, VBox

BAR_WIDTH = 420


def kernels() -> set[Any]:
    """Those of the modules that have been imported."""
    modules = [module for name, module in sys.modules.copy().items() if name.startswith("game.")]
    return {value for module in modules for value in vars(module).copy().values() if is_jitted(value)}


def first_start() -> bool:
    """Whether no kernel has ever been compiled here."""
    folders = {each.stats.cache_path for each in kernels()}
    return not any(next(Path(folder).glob("*.nbi"), None) for folder in folders)


def _compiled_any() -> bool:
    return any(each.stats.cache_misses for each in kernels())


class WarmUp:
    """Plays the warm-up match on a thread of its own. There is one, because kernels belong to the process."""

    def __init__(self) -> None:
        self._match: Future[Match] | None = None

    def begin(self) -> None:
        future = self._match = Future[Match]()

        def run() -> None:
            try:
                future.set_result(warm_up_simulation())
            except Exception as error:
                future.set_exception(error)

        # A daemon, so that closing the window needn't wait for the compiler.
        Thread(target=run, daemon=True).start()

    @property
    def compiling(self) -> bool:
        """Whether it has more to do than to read the cache, as after an update."""
        return self._match is not None and _compiled_any()

    def finished(self, app: AppContext, patience: float = 0) -> bool:
        """Waits up to `patience` seconds. One that was never begun is finished."""
        if self._match and wait([self._match], patience).done:
            match, self._match = self._match.result(), None
            # The view's half needs this thread's context. It is worth its time only if the cache had gaps.
            if _compiled_any():
                warm_up_view(app, match)
        return self._match is None

    def then(self, app: AppContext, action: Callable[[], object]) -> None:
        """Act at once if it is finished, and otherwise after the progress screen."""
        if self._match is None:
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
        # Drawing more often would only take the interpreter from the compiler.
        if WARM_UP.finished(self.app, patience=0.3):
            self.app.screens.close_top()
            self._then()

    def build_widgets(self) -> Widget:
        progress: list[Widget] = []
        if WARM_UP.compiling:
            ready = [each.is_compiled for each in kernels()]
            done = Fill(theme.ACCENT, width=BAR_WIDTH * sum(ready) / len(ready))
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
