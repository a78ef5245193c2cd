"""Works round pyglet's faults on X11. Import it only there."""

import ctypes
from typing import TYPE_CHECKING, Any

import numpy as np
from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11.xlib import KeyPress
from pyglet.window.xlib import XlibMouseCursor, XlibWindow

from game.app.platform.keys import X11_KEY_CODES, Keyboard

if TYPE_CHECKING:
    from game.ui.graphics.cursors import CursorImage

_KEYBOARD = Keyboard(X11_KEY_CODES)

# pyglet's own fails on a fractional Xft.dpi. The game scales by the window's size, and needs no other figure.
XlibScreen.get_dpi = lambda screen: 96


class _XcursorImage(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_uint) for name in ("version", "size", "width", "height", "x", "y", "delay")),
        ("pixels", ctypes.c_void_p),
    )


class X11Window(XlibWindow):  # type: ignore[misc]
    """pyglet's window, with input that behaves as on the other platforms."""

    def on_deactivate(self) -> None:
        # Their releases go to another window, and the next press of each would pass for a repeat.
        self.pressed_keys.clear()
        _KEYBOARD.release_all()

    def set_mouse_position(self, x: int, y: int) -> None:
        """In full screen pyglet would throw the pointer into a corner, and so set the view scrolling."""

    def colour_cursor(self, image: "CursorImage") -> Any:
        """pyglet's would be black and white. Raises `OSError` without libXcursor."""
        load = ctypes.CDLL("libXcursor.so.1").XcursorImageLoadCursor
        load.restype = ctypes.c_ulong
        rgba, side = image.pixels[::-1], len(image.pixels)
        bgra = np.dstack([rgba[..., 2::-1] * (rgba[..., 3:] / 255), rgba[..., 3]]).astype(np.uint8, order="C")
        x, y = image.hot_spot
        picture = _XcursorImage(1, side, side, side, x, side - 1 - y, 0, bgra.ctypes.data)
        return XlibMouseCursor(load(self._x_display, ctypes.byref(picture)))

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
        text, symbol = super()._event_text_symbol(event)
        # Text that an input method has composed comes from no key.
        code = event.xkey.keycode
        return text, _KEYBOARD.translate(code, symbol, event.type == KeyPress) if code else None
