"""Chooses the level that the editor opens."""

import itertools
from collections.abc import Callable
from pathlib import Path

from game.content.levels.paths import level_path
from game.ui.menus.levels import LevelMenu
from game.ui.screen import AppContext
from game.ui.widgets.base import Widget


class EditorMenu(LevelMenu):
    lists_drills = True

    def __init__(self, app: AppContext, edit: Callable[[Path], object]) -> None:
        super().__init__(app)
        self._edit = edit

    def open_level(self) -> None:
        if self.level:
            self._edit(self.level.path)

    def build_widgets(self) -> Widget:
        buttons = [
            self.button("back", "Back", self.back),
            Widget(grow=True),
            self.button("new_level", "New level", self._new_level),
            self.button("edit", "Edit", self.open_level, primary=True, enabled=self.level is not None),
        ]
        return self.page("Editor", self.browser(), buttons)

    def _new_level(self) -> None:
        paths = (level_path(f"new_level_{number}", self.app.assets) for number in itertools.count(1))
        self._edit(next(path for path in paths if not path.exists()))
