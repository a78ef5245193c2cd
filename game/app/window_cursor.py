"""Gives a real window's pointer the shape that the screens ask for."""

from contextlib import suppress
from typing import Any

import pyglet

from game.ui.graphics.cursors import draw_cursor


class WindowCursor:
    def __init__(self, window: Any) -> None:
        self._window = window
        self._made: dict[tuple[str, int], Any] = {}
        self._shown: object = None

    def show(self, shape: str, scale: float) -> None:
        wanted = shape, 16 * max(round(2 * scale), 2)
        # A window that enters or leaves full screen loses its cursor.
        if (shown := (wanted, self._window.fullscreen)) != self._shown:
            if wanted not in self._made:
                self._made[wanted] = self._make(*wanted)
            self._window.set_mouse_cursor(self._made[wanted])
            self._shown = shown

    def _make(self, shape: str, pixels: int) -> Any:
        cursor = draw_cursor(shape, pixels)
        if hasattr(self._window, "colour_cursor"):
            with suppress(OSError):
                return self._window.colour_cursor(cursor)
        image = pyglet.image.ImageData(pixels, pixels, "RGBA", cursor.pixels.tobytes())
        return pyglet.window.ImageMouseCursor(image, *cursor.hot_spot, acceleration=True)
