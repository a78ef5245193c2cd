"""The screen on which a level is edited."""

from collections.abc import Callable
from pathlib import Path

from game.content.scenario import Scenario
from game.ui.screen import Desktop, Screen


class EditorScreen(Screen):
    def __init__(self, desktop: Desktop, path: Path, play: Callable[[Scenario], None]) -> None:
        super().__init__(desktop)
        self.path, self._play = path, play
