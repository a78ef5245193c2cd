"""Lists the player's saves or replays, to open or delete one."""

import time
from collections.abc import Callable
from pathlib import Path

from game.content.writing import writing
from game.match.files import FileKind
from game.match.library import Library
from game.ui.formatting import clock_text
from game.ui.menus.inputs import ScrollList
from game.ui.menus.menu import Menu, MessageBox, line
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, Overlay

WORDS = {
    "save": ("Load game", "Load", "No saved games yet. Save from the pause menu; autosaves appear here too."),
    "replay": ("Replays", "Watch", "No replays yet. Every match that you play is recorded."),
}


class StoredMenu(Menu):
    def __init__(self, app: AppContext, kind: FileKind, open_file: Callable[[Path], object]) -> None:
        super().__init__(app)
        self.scroll_list = ScrollList(kind, rows=9, row_height=42)
        self._kind, self._open_file = kind, open_file
        self._list_files()

    def on_key(self, key: str) -> None:
        self.scroll_list.on_key(key)
        super().on_key(key)

    def build_widgets(self) -> Widget:
        title, verb, nothing = WORDS[self._kind]
        body = self.scroll_list.widget(self._row, self.act(self._open), width=860)
        if not self._files:
            body = Overlay([body, Label(nothing, 15, theme.MUTED)])
        buttons = [
            self.button("back", "Back", self.back),
            Widget(grow=True),
            self.button("delete", "Delete", self._ask_to_delete, enabled=bool(self._files)),
            self.button("open", verb, self._open, primary=True, enabled=bool(self._files)),
        ]
        folder = self.app.user_folder
        return self.page(title, body, buttons, str(folder / f"{self._kind}s") if folder else "")

    def _row(self, index: int) -> tuple[str, Widget]:
        file = self._files[index]
        level, tick = file.summary or ("Can't be read", 0)
        cells = [
            Widget(width=2),
            line(file.path.stem, 364, bold=True),
            line(level, 200, colour=theme.TEXT if file.summary else theme.BAD),
            Label(clock_text(tick) if tick else "", 14, theme.ACCENT, align="right", width=60),
            Label(
                time.strftime("%d %b %Y, %H:%M", time.localtime(file.written)),
                13,
                theme.MUTED,
                align="right",
                width=170,
            ),
            Widget(width=2),
        ]
        return str(index), HBox(cells)

    def _open(self) -> None:
        self._open_file(self._files[self.scroll_list.chosen].path)

    def _ask_to_delete(self) -> None:
        path = self._files[self.scroll_list.chosen].path

        def delete() -> None:
            with writing(path):
                path.unlink(missing_ok=True)
            self._list_files()

        self.app.push(MessageBox(self.app, "Delete", f'Delete "{path.stem}" for good?', ("Delete", delete)))

    def _list_files(self) -> None:
        folder = self.app.user_folder
        self._files = Library(folder).stored(self._kind) if folder else []
        self.scroll_list.resize(len(self._files))
