"""Someone at the whole game, from the title on, who has only a mouse and a keyboard."""

from collections.abc import Callable
from pathlib import Path

from pyglet.window import mouse

from game.app.keys import MODIFIER_BITS, key_symbol
from game.app.offscreen import offscreen_shell
from game.app.title_screen import TitleScreen
from game.content.sources import STOCK_ASSETS
from game.ui.chords import parse_chord
from game.ui.menus.preferences import load_settings


class User:
    def __init__(self, folder: Path | None, assets: Path = STOCK_ASSETS, size=(640, 360)) -> None:
        self.seconds = 0.0
        self.shell = offscreen_shell(size, assets, lambda: self.seconds)
        self.desktop = self.shell.desktop
        self.desktop.user_folder = folder
        self.sounds: list[str] = []
        self.desktop.play_sound = lambda name, gain, pan: self.sounds.append(name)
        load_settings(self.desktop)
        self.desktop.push(TitleScreen(self.desktop))

    @property
    def screen(self):
        return self.desktop.screens[-1]

    @property
    def controls(self) -> dict:
        self.frame()
        return self.screen.widgets.placed

    def text(self, name: str) -> str:
        return self.controls[name][0].text

    def frame(self) -> None:
        self.screen.settle()
        self.shell.draw()

    def click(self, *names: str, across: float = 0.5) -> None:
        for name in names:
            rect = self.controls[name][1]
            self.click_at(rect.x + across * (rect.width - 1), rect.centre[1])

    def click_at(self, x: float, y: float, button: int = mouse.LEFT) -> None:
        self.seconds += 1
        self.shell.on_mouse_motion(x, y, 0, 0)
        self.shell.on_mouse_press(x, y, button, 0)
        self.shell.on_mouse_release(x, y, button, 0)

    def press(self, *chords: str) -> None:
        for chord in chords:
            self.seconds += 1
            self.frame()
            key, modifiers = parse_chord(chord)
            bits = sum(MODIFIER_BITS[each] for each in modifiers)
            self.shell.on_key_press(key_symbol(key), bits)
            self.shell.on_key_release(key_symbol(key), 0)

    def wait(self, seconds: float) -> None:
        for _ in range(round(seconds * 4)):
            self.shell.advance(0.25)

    def wait_until(self, condition: Callable[[], object], within: float) -> None:
        for _ in range(round(within * 4)):
            if condition():
                return
            self.wait(0.25)
        raise AssertionError(f"Still not so after {within} s.")
