"""Works round pyglet's faults on macOS. Import it only there."""

import io
from typing import TYPE_CHECKING, Any

from PIL import Image
from pyglet.libs.darwin import cocoapy
from pyglet.window import key
from pyglet.window.cocoa import CocoaMouseCursor, CocoaWindow, pyglet_view

from game.app.platform.keys import MAC_KEY_CODES, Keyboard

if TYPE_CHECKING:
    from game.ui.graphics.cursors import CursorImage

KEY_DOWN = 10
"""NSEventTypeKeyDown."""

_KEYBOARD = Keyboard(MAC_KEY_CODES)
_typed_symbol = pyglet_view.getSymbol


def _symbol(event: Any) -> int:
    return _KEYBOARD.translate(event.keyCode(), _typed_symbol(event), event.type() == KEY_DOWN)


# No method of the window ever sees the key code.
pyglet_view.getSymbol = _symbol


class _ImageCursor(CocoaMouseCursor):  # type: ignore[misc]
    def __init__(self, native: Any) -> None:
        self._native = native

    def set(self) -> None:
        self._native.set()


class MacWindow(CocoaWindow):  # type: ignore[misc]
    """pyglet's window, with input that behaves as on the other platforms."""

    def dispatch_event(self, name: str, *arguments: Any) -> None:
        if name == "on_mouse_scroll":
            # On other platforms, positive is right and up.
            x, y, left, down = arguments
            arguments = x, y, -left, -down
        super().dispatch_event(name, *arguments)
        if name == "on_key_press" and arguments[1] & key.MOD_COMMAND:
            # macOS sends no release of any key while Cmd is down.
            for symbol in _KEYBOARD.release_all():
                super().dispatch_event("on_key_release", symbol, arguments[1])

    def on_deactivate(self) -> None:
        _KEYBOARD.release_all()

    def colour_cursor(self, image: "CursorImage") -> Any:
        """pyglet would show the arrow in place of any image."""
        file = io.BytesIO()
        Image.fromarray(image.pixels[::-1]).save(file, "PNG")
        png, side, (x, y) = file.getvalue(), len(image.pixels), image.hot_spot
        data = cocoapy.ObjCClass("NSData").dataWithBytes_length_(png, len(png))
        picture = cocoapy.ObjCClass("NSImage").alloc().initWithData_(data)
        # AppKit measures in points, and a hot spot from the top left.
        picture.setSize_(cocoapy.NSSize(side / self.scale, side / self.scale))
        hot_spot = cocoapy.NSPoint(x / self.scale, (side - 1 - y) / self.scale)
        return _ImageCursor(cocoapy.ObjCClass("NSCursor").alloc().initWithImage_hotSpot_(picture, hot_spot))
