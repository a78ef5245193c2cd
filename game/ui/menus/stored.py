"""The menus that list the player's saves and replays, to open or delete them."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path

from game.match.saving.library import SAVE_TYPE_TITLES, Library, MatchSaves, StoredFile
from game.match.storage.identity import MatchId
from game.ui.formatting import clock_text
from game.ui.menus.inputs import ScrollList
from game.ui.menus.menu import Menu, MessageBox, line
from game.ui.screen import AppContext
from game.ui.widgets import theme
from game.ui.widgets.base import Widget
from game.ui.widgets.controls import Label
from game.ui.widgets.layout import HBox, Overlay, VBox


class StoredMenu(Menu):
    """What both menus share: a list of files, of which one is chosen."""

    folder_name: str

    def __init__(self, app: AppContext, file_list: ScrollList, open_file: Callable[[Path], object]) -> None:
        super().__init__(app)
        self._file_list, self._open_file = file_list, open_file
        self._library = Library(app.user_folder) if app.user_folder else None
        self._list_files()

    @property
    def _files(self) -> Sequence[StoredFile]:
        raise NotImplementedError

    def _list_files(self) -> None:
        raise NotImplementedError

    def _page(self, title: str, verb: str, body: Widget, nothing: str, more: Sequence[Widget] = ()) -> Widget:
        if not self._files:
            body = Overlay([body, Label(nothing, 15, theme.MUTED)])
        buttons = [
            self.button("back", "Back", self.back),
            *more,
            Widget(grow=True),
            self.button("delete", "Delete", self._delete_file, enabled=bool(self._files)),
            self.button("open", verb, self._open, primary=True, enabled=bool(self._files)),
        ]
        return self.page(
            title, body, buttons, str(self._library.folder / self.folder_name) if self._library else ""
        )

    def _open(self) -> None:
        self._open_file(self._files[self._file_list.chosen].path)

    def _delete_file(self) -> None:
        file = self._files[self._file_list.chosen]
        self._ask_to_delete([file], f'"{file.path.stem}"')

    def _ask_to_delete(self, files: Sequence[StoredFile], what: str) -> None:
        def delete() -> None:
            try:
                for file in files:
                    file.delete()
            finally:
                self._list_files()

        self.app.screens.push(MessageBox(self.app, "Delete", f"Delete {what} for good?", ("Delete", delete)))


class ReplayMenu(StoredMenu):
    folder_name = "replays"

    def __init__(self, app: AppContext, watch: Callable[[Path], object]) -> None:
        super().__init__(app, ScrollList("replay", rows=9, row_height=42), watch)

    def on_key(self, key: str) -> None:
        self._file_list.on_key(key)
        super().on_key(key)

    def build_widgets(self) -> Widget:
        body = self._file_list.widget(self._row, self.act(self._open), width=860)
        return self._page("Replays", "Watch", body, "No replays yet. Every match that you play is recorded.")

    @property
    def _files(self) -> Sequence[StoredFile]:
        return self._replays

    def _list_files(self) -> None:
        self._replays = self._library.stored("replay") if self._library else []
        self._file_list.resize(len(self._replays))

    def _row(self, index: int) -> tuple[str, Widget]:
        file = self._replays[index]
        if file.header and file.named_by_time:
            return str(index), _file_row(file, [line(file.header.level, 564, bold=True)])
        return str(index), _file_row(file, [line(file.path.stem, 364, bold=True), _level(file, 200)])


class LoadMenu(StoredMenu):
    """Matches on the left, and the chosen one's saves on the right."""

    folder_name = "saves"

    def __init__(
        self, app: AppContext, load: Callable[[Path], object], playing: MatchId | None = None
    ) -> None:
        self._match_list, self._playing = ScrollList("match", rows=7, row_height=55), playing
        self._matches: list[MatchSaves] = []
        super().__init__(app, ScrollList("save", rows=9, row_height=42), load)

    def on_key(self, key: str) -> None:
        if step := {"left": -1, "right": 1}.get(key):
            self._match_list.choose(self._match_list.chosen + step)
            self._follow_match()
        self._file_list.on_key(key)
        super().on_key(key)

    def build_widgets(self) -> Widget:
        self._follow_match()
        open_chosen = self.act(self._open)
        lists = [
            self._match_list.widget(self._match_row, open_chosen, width=340),
            self._file_list.widget(self._save_row, open_chosen, width=620),
        ]
        whole = self.button("delete_match", "Delete match", self._delete_match, enabled=self._is_match())
        nothing = "No saved games yet. Save from the pause menu; autosaves appear here too."
        return self._page("Load game", "Load", HBox(lists, gap=16), nothing, [whole])

    @property
    def _files(self) -> Sequence[StoredFile]:
        return self._matches[self._match_list.chosen].saves if self._matches else []

    def _is_match(self) -> bool:
        return bool(self._matches and self._matches[self._match_list.chosen].id)

    def _list_files(self) -> None:
        def place(match: MatchSaves) -> tuple[bool, bool]:
            return not (match.id and match.id == self._playing), bool(match.id and match.id.trial)

        chosen = [self._matches[self._match_list.chosen].id] if self._matches else []
        self._matches = sorted(self._library.matches() if self._library else [], key=place)
        self._match_list.resize(len(self._matches))
        for index, match in enumerate(self._matches):
            if match.id in chosen:
                self._match_list.choose(index)
        self._shown_match = self._match_list.chosen
        self._file_list.resize(len(self._files))

    def _follow_match(self) -> None:
        """Another match's list starts at its newest save."""
        if self._shown_match != self._match_list.chosen:
            self._shown_match = self._match_list.chosen
            self._file_list.resize(len(self._files))
            self._file_list.choose(0)

    def _open(self) -> None:
        self._follow_match()
        super()._open()

    def _delete_match(self) -> None:
        saves, header = self._files, self._files[0].header
        assert header
        count = "the only save" if len(saves) == 1 else f"all {len(saves)} saves"
        self._ask_to_delete(saves, f'{count} of this match of "{header.level}"')

    def _match_row(self, index: int) -> tuple[str, Widget]:
        match = self._matches[index]
        if match.id and (header := match.saves[0].header):
            state = "Finished" if match.finished else "Unfinished"
            state = "This match" if match.id == self._playing else "Editor trial" if match.id.trial else state
            title, about = header.level, f"{state}, begun {_date(match.id.began)}"
        else:
            title, about = "Other saves", "From an earlier release, or unreadable"
        lines = VBox([line(title, 300, 15, bold=True), line(about, 300, 12, theme.MUTED)], gap=2)
        return str(index), HBox([Widget(width=2), lines])

    def _save_row(self, index: int) -> tuple[str, Widget]:
        file = self._files[index]
        if not self._is_match():
            return str(index), _file_row(file, [line(file.path.stem, 194, bold=True), _level(file, 124)])
        title = SAVE_TYPE_TITLES[file.save_type] if file.save_type else file.path.stem
        if file.save_type == "left" and file.slot and file.slot.decided:
            title = "The end"
        return str(index), _file_row(file, [line(title, 324, bold=not file.prunable)])


def _file_row(file: StoredFile, names: Sequence[Widget]) -> Widget:
    return HBox(
        [
            Widget(width=2),
            *names,
            Widget(grow=True),
            Label(clock_text(file.tick) if file.header else "", 14, theme.ACCENT, align="right", width=60),
            Label(_date(file.written), 13, theme.MUTED, align="right", width=160),
            Widget(width=2),
        ]
    )


def _level(file: StoredFile, width: float) -> Widget:
    return line(file.header.level, width) if file.header else line("Can't be read", width, colour=theme.BAD)


def _date(seconds: float) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime(seconds))
