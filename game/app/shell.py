"""Turns a window's input into events for the top screen, and draws the screens."""

import math
import time
from collections.abc import Callable
from pathlib import Path

from pyglet.window import mouse

from game.app.platform.keys import key_name, modifier_names
from game.geometry.arrays import Size
from game.render.canvas import Canvas
from game.render.gl.objects import Framebuffer, Target
from game.render.gl.programs import Programs
from game.ui.graphics.context import GraphicsContext
from game.ui.input import events
from game.ui.menus.menu import PAGE
from game.ui.screen import AppContext, Screen
from game.ui.widgets import theme
from game.ui.widgets.controls import Label
from game.ui.widgets.host import WidgetHost
from game.ui.widgets.layout import Overlay, VBox

BUTTONS: dict[int, events.MouseButton] = {mouse.LEFT: "left", mouse.MIDDLE: "middle", mouse.RIGHT: "right"}
DOUBLE_SECONDS = 0.35
DOUBLE_PIXELS = 6


class Shell:
    """Runs the stack of screens, for a real window or an offscreen one.

    Its `on_` methods are pyglet's handlers. Tests call the same ones.
    """

    def __init__(
        self, target: Target, assets: Path, programs: Programs, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.app = AppContext(GraphicsContext(target, programs, Canvas(programs)), assets)
        self.banner = ""
        """A problem with a file, shown over everything until it is mended."""
        self._clock = clock
        self._modifiers = events.NO_MODIFIERS
        self._last_press: tuple[str, float, tuple[float, float]] | None = None

    def advance(self, seconds: float) -> None:
        for screen in self._visible():
            if screen in self.app.screens:
                screen.advance(seconds)

    def draw(self) -> None:
        """Only the top screen shows its widgets."""
        app, screens = self.app, self._visible()
        for screen in screens[:-1]:
            screen.draw_backdrop()
        for screen in screens[-1:]:
            screen.draw()
        if self.banner:
            text = Label(self.banner, max_lines=8, width=760)
            heading = Label(
                "A file has a problem. The last good version is still in use.", colour=theme.BAD, bold=True
            )
            panel = VBox([heading, text], padding=14, background=PAGE, anchor=(0.5, 0.8))
            WidgetHost().draw(Overlay([panel]), app.graphics.canvas, app.size, app.scale)
            app.graphics.canvas.flush(app.graphics.target)

    def resize(self, size: Size) -> None:
        size, old = (max(size[0], 1), max(size[1], 1)), self.app.graphics.target
        if size != old.size:
            old.release()
            self.app.graphics.target = Framebuffer(size) if isinstance(old, Framebuffer) else Target(size)

    def close(self) -> None:
        while self.app.screens:
            self.app.screens.close_top()
        self.app.graphics.canvas.release()
        self.app.graphics.target.release()

    def on_mouse_motion(self, x: float, y: float, dx: float, dy: float) -> None:
        self._send(events.PointerMove(x, y, self._modifiers))

    def on_mouse_drag(self, x: float, y: float, dx: float, dy: float, buttons: int, modifiers: int) -> None:
        self._send(events.PointerMove(x, y, modifier_names(modifiers)))

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if name := BUTTONS.get(button):
            held, double = modifier_names(modifiers), self._repeats(f"mouse_{name}", (x, y))
            self._send(events.PointerDown(x, y, held, name, double, self.app.pointer_scale))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if name := BUTTONS.get(button):
            self._send(events.PointerUp(x, y, modifier_names(modifiers), name))

    def on_mouse_scroll(self, x: float, y: float, scroll_x: float, scroll_y: float) -> None:
        self._send(events.Scroll(x, y, self._modifiers, scroll_y, scroll_x))

    def on_mouse_leave(self, x: float, y: float) -> None:
        self.app.devices.pointer = None
        self._send(events.PointerLeft())

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        held = modifier_names(modifiers)
        name = key_name(symbol)
        # A modifier's own press arrives without its bit.
        self._modifiers = held | ({name} & {"shift", "ctrl", "alt"})
        self._send(events.KeyDown(name, held, self._repeats("+".join([*sorted(held), name]), (0, 0))))
        return True  # Or pyglet would close the window on Escape.

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        held = modifier_names(modifiers)
        name = key_name(symbol)
        self._modifiers = held - {name}
        self._send(events.KeyUp(name, self._modifiers))

    def on_text(self, text: str) -> None:
        self._send(events.TextTyped(text))

    def on_activate(self) -> None:
        self.app.devices.focused = True

    def on_deactivate(self) -> None:
        self.app.devices.focused = False
        self._modifiers, self._last_press, self.app.devices.pointer = events.NO_MODIFIERS, None, None
        if self.app.screens:
            self.app.screens[-1].interrupt()

    def _visible(self) -> list[Screen]:
        screens = self.app.screens
        lowest = max((index for index, screen in enumerate(screens) if not screen.see_through), default=0)
        return screens[lowest:]

    def _repeats(self, press: str, at: tuple[float, float]) -> bool:
        last, now = self._last_press, self._clock()
        double = bool(
            last
            and last[0] == press
            and now - last[1] < DOUBLE_SECONDS
            and math.dist(last[2], at) < DOUBLE_PIXELS * self.app.pointer_scale
        )
        self._last_press = None if double else (press, now, at)
        return double

    def _send(self, event: events.Event) -> None:
        if isinstance(event, events.PointerEvent):
            self.app.devices.pointer = event.x, event.y
        if self.app.screens:
            self.app.screens[-1].handle(event)
