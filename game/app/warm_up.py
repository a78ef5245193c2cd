"""Compiles the kernels before play begins, behind a progress screen, so that no match stalls on one."""

import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import Any

from numba.extending import is_jitted

from game.app.rehearsal import rehearse_match, rehearse_view
from game.match.match import Match
from game.ui.menus.emblem import Logo, emblem_texture
from game.ui.menus.menu import Fill
from game.ui.screen import Desktop, Screen
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import Column, Overlay, Row

PATIENCE_SECONDS = 2.5
BAR_WIDTH = 420


def kernels() -> set[Any]:
    """Those of the modules that have been imported."""
    modules = [module for name, module in sys.modules.copy().items() if name.startswith("game.")]
    return {value for module in modules for value in vars(module).copy().values() if is_jitted(value)}


class WarmUpScreen(Screen):
    """Calls `then` once it has left. On later runs the kernels only have to be read from their cache."""

    def __init__(self, desktop: Desktop, then: Callable[[], object]) -> None:
        super().__init__(desktop)
        self._then, self._seconds = then, 0.0
        self._emblem = emblem_texture()
        self._rehearsal: Future[Match] = Future()
        # A daemon, so that closing the window needn't wait for the compiler.
        Thread(target=self._rehearse, daemon=True).start()

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        # Drawing would only take the interpreter from the compiler.
        if wait([self._rehearsal], timeout=0.15).done:
            rehearse_view(self.desktop, self._rehearsal.result())
            self.desktop.pop()
            self._then()

    def build_widgets(self) -> Widget:
        parts: list[Widget] = [Row([Widget(grow=True), Logo(self._emblem), Widget(grow=True)])]
        progress: list[Widget] = []
        if self._seconds > PATIENCE_SECONDS:
            ready = [bool(each.signatures) for each in kernels()]
            done = Fill(theme.ACCENT, width=BAR_WIDTH * sum(ready) / len(ready))
            progress = [
                Row([done, Fill(theme.RAISED, grow=True)], gap=0, name="progress", width=BAR_WIDTH, height=6),
                Label(
                    "Compiling the game for this computer. Only the first start takes this long.",
                    13,
                    theme.MUTED,
                    align="centre",
                ),
            ]
        parts.append(Column(progress, gap=14, height=60))
        return Overlay([Fill(theme.INK, grow=True), Column(parts, gap=48, width=700)])

    def close(self) -> None:
        self._emblem.release()

    def _rehearse(self) -> None:
        try:
            self._rehearsal.set_result(rehearse_match())
        except Exception as error:
            self._rehearsal.set_exception(error)
