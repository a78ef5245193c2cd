"""Feeds made-up window messages through pyglet's own Windows code, on any platform. Only user32 is a mock."""

import importlib
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import MagicMock, patch

import pyglet

from tests.input.modules import mocked_modules

WM_KEYDOWN, WM_KEYUP, WM_MOUSEWHEEL, WM_MOUSEHWHEEL = 0x100, 0x101, 0x20A, 0x20E


class Windows:
    def __init__(self, shell, user32):
        class Window(importlib.import_module("game.app.platform.win32").WindowsWindow):
            _enable_event_queue = False
            __del__ = lambda self: None  # noqa: E731

        # pyglet's constructor finds the message handlers, and then opens the window.
        with patch.object(pyglet.window.BaseWindow, "__init__", return_value=None):
            self._window = Window()
        self._window._keyboard_state = {0x2A: False, 0x36: False}
        self._window.push_handlers(shell)
        self._user32 = user32
        user32.GetKeyState.return_value = 0

    def tap(self, virtual_key, scan_code, typed=""):
        """A scan code from 0x100 up is an extended key's."""
        self._user32.MapVirtualKeyW.return_value = ord(typed or "\0")
        self._send(WM_KEYDOWN, virtual_key, scan_code << 16 | 1)
        self._send(WM_KEYUP, virtual_key, 3 << 30 | scan_code << 16 | 1)

    def scroll(self, right, up):
        for message, notches in ((WM_MOUSEHWHEEL, right), (WM_MOUSEWHEEL, up)):
            self._send(message, (120 * notches & 0xFFFF) << 16, 0)

    def swap_interval(self, vsync, fullscreen):
        """What the driver is left with once pyglet has made the window."""
        self._window._context, self._window._fullscreen = MagicMock(), fullscreen
        self._window.set_vsync(vsync)
        return int(self._window.context.set_vsync.call_args.args[0])

    def _send(self, message, *parameters):
        self._window._event_handlers[message](message, *parameters)


@contextmanager
def windows_input(shell):
    win32 = MagicMock()
    del win32.constants
    win32.__name__, win32.__spec__ = "pyglet.libs.win32", None
    win32.__path__ = [str(Path(pyglet.__file__).parent / "libs" / "win32")]
    mocks = {"pyglet.libs.win32": win32}
    mocks |= {name: MagicMock() for name in ("pyglet.libs.win32.types", "pyglet.display.win32")}
    with (
        mocked_modules(mocks, afresh=("pyglet.window.win32", "game.app.platform.win32")),
        patch.object(pyglet, "compat_platform", "win32"),
        patch.object(sys, "getwindowsversion", lambda: (10, 0, 19045), create=True),
    ):
        yield Windows(shell, win32._user32)
