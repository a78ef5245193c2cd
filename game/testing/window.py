"""The real game, offscreen, with input sent through the handlers that a real window calls."""

from collections.abc import Iterable
from pathlib import Path

from game.app.offscreen import offscreen_shell
from game.geometry.arrays import Size
from game.match.match import Match

# isort: split
from game.app.keys import MODIFIER_BITS, key_symbol
from game.app.play_screen import PlayScreen
from game.app.shell import BUTTONS
from game.render.opengl import gl
from game.ui.battlefield import Battlefield
from game.ui.bindings import parse_chord


class Window:
    def __init__(self, match: Match, size: Size, assets: Path) -> None:
        self.seconds = 0.0
        """The clock by which double clicks are told."""
        self.shell = offscreen_shell(size, assets, lambda: self.seconds)
        self.desktop = self.shell.desktop
        self.desktop.push(PlayScreen(self.desktop, match))
        self._buttons = 0
        self._modifiers = 0

    @property
    def battlefield(self) -> Battlefield:
        return next(
            each for each in reversed(self.desktop.screens) if isinstance(each, PlayScreen)
        ).battlefield

    def frame(self) -> None:
        for screen in self.desktop.screens:
            screen.settle()
        self.shell.draw()
        gl.glFinish()

    def move(self, x: float, y: float) -> None:
        if self._buttons:
            self.shell.on_mouse_drag(x, y, 0, 0, self._buttons, self._modifiers)
        else:
            self.shell.on_mouse_motion(x, y, 0, 0)

    def button(self, x: float, y: float, name: str, modifiers: Iterable[str], down: bool) -> None:
        code = {button: code for code, button in BUTTONS.items()}[name]  # type: ignore[index]
        self._buttons = self._buttons | code if down else self._buttons & ~code
        handler = self.shell.on_mouse_press if down else self.shell.on_mouse_release
        handler(x, y, code, self._modifiers | self._bits(modifiers))

    def key(self, chord: str, down: bool) -> None:
        name, modifiers = parse_chord(chord)
        symbol = key_symbol(name)
        if symbol is None:
            raise ValueError(
                f'No key is called "{name}". Use names such as "a", "1", "f3", "escape" or "ctrl+1".'
            )
        handler = self.shell.on_key_press if down else self.shell.on_key_release
        handler(symbol, self._modifiers | self._bits(modifiers))
        bit = MODIFIER_BITS.get(name, 0)
        self._modifiers = self._modifiers | bit if down else self._modifiers & ~bit

    def lose_focus(self) -> None:
        self._buttons = self._modifiers = 0
        self.shell.on_deactivate()

    def _bits(self, modifiers: Iterable[str]) -> int:
        return sum(MODIFIER_BITS[name] for name in set(modifiers))
