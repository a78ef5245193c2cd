"""The menu over a match or a replay. Unless it is hosted, it stands still meanwhile."""

from collections.abc import Callable, Mapping

from game.ui.menus.controls import ControlsMenu
from game.ui.menus.menu import Menu
from game.ui.menus.options import OptionsMenu
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import VBox

Entries = Mapping[str, tuple[str, Callable[[], object]]]
"""For each button's name, its text and what it does."""


class PauseMenu(Menu):
    opened_by = "menu"

    def __init__(
        self,
        app: AppContext,
        title: str,
        note: str,
        speeds: Callable[[], Widget],
        entries: Entries,
        exits: Entries,
    ) -> None:
        super().__init__(app)
        self._title, self._note = title, note
        self._speeds, self._entries, self._exits = speeds, entries, exits

    def build_widgets(self) -> Widget:
        app = self.app
        entries = {
            "resume": ("Resume", self.back),
            **self._entries,
            "options": ("Options", lambda: app.screens.push(OptionsMenu(app))),
            "controls": ("Controls", lambda: app.screens.push(ControlsMenu(app))),
            **self._exits,
        }
        buttons = [self.button(name, *entry, primary=name == "resume") for name, entry in entries.items()]
        for button in buttons:
            button.width = None
        speed = [Widget(height=2), Label("GAME SPEED", 11, theme.MUTED, bold=True), self._speeds()]
        return self.page(self._title, VBox([*buttons, *speed], gap=7), [], self._note)
