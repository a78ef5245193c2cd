"""Works round pyglet's faults on Windows. Import it only there."""

from ctypes import c_short
from functools import wraps
from typing import Any

from pyglet.window.win32 import ViewEventHandler, Win32EventHandler, Win32Window

from game.app.platform.keys import PC_SCAN_CODES, Keyboard

WM_MOUSEHWHEEL = 0x020E
WHEEL_DELTA = 120

_KEYBOARD = Keyboard(PC_SCAN_CODES)


class WindowsWindow(Win32Window):  # type: ignore[misc]
    """pyglet's window, with input that behaves as on the other platforms."""

    _scan_code: int | None = None
    """That of the key message being handled."""

    def dispatch_event(self, name: str, *arguments: Any) -> None:
        if name in ("on_key_press", "on_key_release") and self._scan_code:
            symbol, modifiers = arguments
            arguments = _KEYBOARD.translate(self._scan_code, symbol, name == "on_key_press"), modifiers
        super().dispatch_event(name, *arguments)

    def set_vsync(self, vsync: bool) -> None:
        """From Windows 8 on, pyglet turns vsync off outside full screen, and nothing takes its place."""
        super().set_vsync(vsync)
        self.context.set_vsync(self.vsync)

    def on_deactivate(self) -> None:
        _KEYBOARD.release_all()

    @wraps(Win32Window._event_key)  # It carries the list of messages to handle.
    def _event_key(self, message: int, virtual_key: int, flags: int) -> Any:
        # With the "extended" bit, or a volume key would pass for a letter.
        self._scan_code = flags >> 16 & 0x1FF
        try:
            return super()._event_key(message, virtual_key, flags)
        finally:
            self._scan_code = None

    @Win32EventHandler(WM_MOUSEHWHEEL)  # type: ignore[untyped-decorator]
    def _event_sideways_wheel(self, message: int, turn: int, place: int) -> int:
        """pyglet ignores it, so two fingers would pan only up and down."""
        right = c_short(turn >> 16).value / WHEEL_DELTA
        self.dispatch_event("on_mouse_scroll", self._mouse_x, self._mouse_y, right, 0)
        return 0

    @ViewEventHandler  # type: ignore[untyped-decorator]
    @Win32EventHandler(WM_MOUSEHWHEEL)  # type: ignore[untyped-decorator]
    def _event_sideways_wheel_in_view(self, message: int, turn: int, place: int) -> Any:
        """The message goes to the window that has the focus, or to its child under the pointer."""
        return self._event_sideways_wheel(message, turn, place)
