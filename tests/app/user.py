"""Someone at the whole game, from the title on, who has only a mouse and a keyboard."""

from collections.abc import Callable
from pathlib import Path

from game.content.files.sources import STOCK_ASSETS
from game.testing.window import Window

# isort: split
from game.app.screens.title_screen import TitleScreen
from game.content.settings import Settings
from game.ui.menus.preferences import load_settings


class User:
    def __init__(self, folder: Path | None, assets: Path = STOCK_ASSETS, size=(640, 360)) -> None:
        self.sounds: list[str] = []

        def title(app):
            app.user_folder, app.settings = folder, Settings()
            app.devices.play_sound = lambda name, *_: self.sounds.append(name)
            load_settings(app)
            return TitleScreen(app)

        self.window = Window(title, size, assets)
        self.shell, self.app, self.frame = self.window.shell, self.window.app, self.window.frame

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def controls(self) -> dict:
        self.frame()
        return self.screen.widgets.placed

    def text(self, name: str) -> str:
        return self.controls[name][0].text

    def click(self, *names: str, across: float = 0.5) -> None:
        for name in names:
            rect = self.controls[name][1]
            self.click_at(rect.x + across * (rect.width - 1), rect.centre[1])

    def choose(self, *names: str) -> None:
        """From drop-down boxes."""
        for name in names:
            self.click(name.partition(".")[0], name)

    def click_at(self, x: float, y: float, button: str = "left") -> None:
        self.window.seconds += 1
        self.window.move(x, y)
        for down in (True, False):
            self.window.button(x, y, button, (), down)

    def press(self, *chords: str) -> None:
        for chord in chords:
            self.window.seconds += 1
            self.frame()
            for down in (True, False):
                self.window.key(chord, down)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * 4)):
            self.shell.advance(0.25)

    def wait_until(self, condition: Callable[[], object], within: float) -> None:
        for _ in range(round(within * 4)):
            if condition():
                return
            self.wait(0.25)
        raise AssertionError(f"Still not so after {within} s.")
