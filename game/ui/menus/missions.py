"""Chooses a mission to play."""

from collections.abc import Callable

from game.content.levels.scenario import Scenario
from game.ui.menus.level_preview import LevelFile
from game.ui.menus.levels import LevelMenu
from game.ui.screen import AppContext
from game.ui.widgets.base import Widget


class MissionMenu(LevelMenu):
    def __init__(self, app: AppContext, play: Callable[[Scenario], object]) -> None:
        super().__init__(app)
        self._play = play

    def offered(self, found: list[LevelFile]) -> list[LevelFile]:
        return [each for each in found if each.victory == "triggers"]

    def open_level(self) -> None:
        if self.level:
            self._play(self.level.open())

    def build_widgets(self) -> Widget:
        playable = self.level is not None and self.level.scenario is not None
        start = self.button("start", "Start", self.open_level, primary=True, enabled=playable)
        return self.page(
            "Missions", self.browser(), [self.button("back", "Back", self.back), Widget(grow=True), start]
        )
