"""The real game, offscreen, with input sent through the handlers that a real window calls."""

from collections.abc import Callable, Iterable
from pathlib import Path

from game.app.offscreen import offscreen_shell
from game.content.problems import suggest
from game.content.settings import QUALITY_NAMES, Settings
from game.geometry.arrays import Size
from game.match.match import Match

# isort: split
from game.app.platform.keys import MODIFIER_BITS, key_symbol
from game.app.screens.play_screen import PlayScreen
from game.app.screens.title_screen import TitleScreen
from game.app.shell import BUTTONS
from game.render.canvas import Rect
from game.render.gl.objects import gl
from game.sim.state.world import TICK_SECONDS
from game.ui.input.chords import parse_chord
from game.ui.match_view import MatchView
from game.ui.screen import AppContext, Screen

MAX_SIDE = 8192
_BUTTON_CODES: dict[str, int] = {name: code for code, name in BUTTONS.items()}


def _checked_size(size: Size) -> Size:
    if len(size) != 2 or not all(1 <= side <= MAX_SIDE for side in size):
        raise ValueError(f"A window's size is (width, height), each from 1 to {MAX_SIDE}, not {size!r}.")
    return int(size[0]), int(size[1])


def _settings(quality: str) -> Settings:
    if quality not in QUALITY_NAMES:
        raise ValueError(f'No quality is called "{quality}". {suggest(str(quality), QUALITY_NAMES)}')
    # With edge scrolling, a click near the edge would set the camera drifting.
    return Settings.model_validate({"edge_scroll": False, "quality": quality})


class Window:
    """An offscreen `Shell`, with the state of a test's buttons and keys."""

    def __init__(
        self,
        first_screen: Callable[[AppContext], Screen],
        size: Size,
        assets: Path,
        quality: str = "software",
    ) -> None:
        settings = _settings(quality)
        self.seconds = 0.0
        """The clock by which double clicks are told."""
        self.shell = offscreen_shell(_checked_size(size), assets, lambda: self.seconds)
        self.app = self.shell.app
        self.app.settings = settings
        self._buttons = 0
        self._modifiers = 0
        self.app.screens.push(first_screen(self.app))

    @classmethod
    def playing(
        cls, match: Match, size: Size, assets: Path, player: int = 1, quality: str = "software"
    ) -> "Window":
        return cls(lambda app: PlayScreen(app, match, player), size, assets, quality)

    @classmethod
    def at_title(cls, size: Size, assets: Path, quality: str = "software") -> "Window":
        return cls(TitleScreen, size, assets, quality)

    @property
    def play_screen(self) -> PlayScreen | None:
        return next((each for each in reversed(self.app.screens) if isinstance(each, PlayScreen)), None)

    @property
    def match_view(self) -> MatchView:
        if self.play_screen is None:
            raise RuntimeError("No match is on screen. Start one from the menu first.")
        return self.play_screen.match_view

    @property
    def controls(self) -> dict[str, Rect]:
        """Those of the top screen, as last drawn."""
        screens = self.app.screens
        return {name: rect for name, (_, rect) in screens[-1].widgets.placed.items()} if screens else {}

    def frame(self) -> None:
        self.shell.advance(0)
        for screen in self.app.screens:
            screen.settle()
        self.shell.draw()
        gl.glFinish()

    def resize(self, size: Size) -> None:
        self.shell.resize(_checked_size(size))

    def after_tick(self) -> None:
        """Let a tick's worth of real time reach held keys and fading markers."""
        self.seconds += TICK_SECONDS
        if (screen := self.play_screen) and screen is self.app.screens[-1]:
            screen.match_view.advance(TICK_SECONDS)

    def move(self, x: float, y: float, modifiers: Iterable[str] = ()) -> None:
        if self._buttons:
            self.shell.on_mouse_drag(x, y, 0, 0, self._buttons, self._held(modifiers))
        else:
            self.shell.on_mouse_motion(x, y, 0, 0)

    def button(self, x: float, y: float, name: str, modifiers: Iterable[str], down: bool) -> None:
        if name not in _BUTTON_CODES:
            raise ValueError(f'No button is called "{name}". {suggest(name, _BUTTON_CODES)}')
        code, held = _BUTTON_CODES[name], self._held(modifiers)
        self._buttons = self._buttons | code if down else self._buttons & ~code
        (self.shell.on_mouse_press if down else self.shell.on_mouse_release)(x, y, code, held)

    def key(self, chord: str, down: bool) -> None:
        name, modifiers = parse_chord(chord)
        symbol = key_symbol(name)
        if symbol is None:
            raise ValueError(f'No key is called "{name}". Use names such as "a", "f3", "escape" or "ctrl+1".')
        (self.shell.on_key_press if down else self.shell.on_key_release)(symbol, self._held(modifiers))
        bit = MODIFIER_BITS.get(name, 0)
        self._modifiers = self._modifiers | bit if down else self._modifiers & ~bit

    def focus(self, focused: bool) -> None:
        self._buttons = self._modifiers = 0
        if focused:
            self.shell.on_activate()
        else:
            self.shell.on_deactivate()

    def _held(self, modifiers: Iterable[str]) -> int:
        names = {modifiers} if isinstance(modifiers, str) else set(modifiers)
        for name in names - MODIFIER_BITS.keys():
            raise ValueError(f'No modifier is called "{name}". {suggest(name, MODIFIER_BITS)}')
        return self._modifiers | sum(MODIFIER_BITS[name] for name in names)
