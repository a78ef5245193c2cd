"""Feeds made-up AppKit events through pyglet's own macOS code, on any platform. Only AppKit is a mock."""

import importlib
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import pyglet

from tests.input.modules import mocked_modules

SHIFT, COMMAND = 1 << 17, 1 << 20
LEFT_SHIFT, LEFT_COMMAND = 0x02, 0x08
KEY_DOWN, KEY_UP = 10, 11


def _appkit():
    cocoapy = MagicMock(name="cocoapy")
    cocoapy.ObjCSubclass.return_value.method = lambda encoding: lambda function: function
    classes = {}
    cocoapy.ObjCClass = lambda name: classes.setdefault(name, MagicMock(name=name))
    cocoapy.cfstring_to_string = str
    cocoapy.NSSize = cocoapy.NSPoint = lambda *pair: pair
    for name in ("NSRect", "NSSize", "NSUInteger", "PyObject"):
        setattr(cocoapy, f"{name}Encoding", b"")
    for bit, name in {16: "AlphaShift", 17: "Shift", 18: "Control", 19: "Alternate", 20: "Command"}.items():
        setattr(cocoapy, f"NS{name}KeyMask", 1 << bit)
    cocoapy.NSFunctionKeyMask = 1 << 23
    return cocoapy


class Mac:
    """Keys are given by their codes in Apple's Events.h, and by what the layout types with them."""

    def __init__(self, shell, cocoapy):
        class Window(importlib.import_module("game.app.platform.cocoa").MacWindow):
            _enable_event_queue = False
            _nswindow = MagicMock(backingScaleFactor=lambda: 2.0)
            __init__ = __del__ = lambda self: None

        self.cocoapy, self.window, self._flags = cocoapy, Window(), 0
        self.window.push_handlers(shell)
        self._view = sys.modules["pyglet.window.cocoa.pyglet_view"].PygletView_Implementation()
        self._view._window = self.window

    def down(self, code, typed):
        self._view.keyDown_(self._event(code, typed, KEY_DOWN))

    def up(self, code, typed):
        if not self._flags & COMMAND:  # NSApplication drops these.
            self._view.keyUp_(self._event(code, typed, KEY_UP))

    def tap(self, code, typed):
        self.down(code, typed)
        self.up(code, typed)

    def command(self):
        return self._holding(0x37, COMMAND | LEFT_COMMAND)

    def shift(self):
        return self._holding(0x38, SHIFT | LEFT_SHIFT)

    def scroll(self, at, delta_x, delta_y):
        """In AppKit, positive is left and up."""
        point = SimpleNamespace(x=at[0], y=at[1])
        self._view.convertPoint_fromView_ = lambda *_: point
        self._view.convertRectToBacking_ = lambda _: SimpleNamespace(origin=point)
        self._view.scrollWheel_(MagicMock(deltaX=lambda: delta_x, deltaY=lambda: delta_y))

    @contextmanager
    def _holding(self, code, flags):
        self._flags |= flags
        self._view.flagsChanged_(self._event(code))
        yield
        self._flags &= ~flags
        self._view.flagsChanged_(self._event(code))

    def _event(self, code, typed="", kind=0):
        return SimpleNamespace(
            keyCode=lambda: code,
            charactersIgnoringModifiers=lambda: typed,
            type=lambda: kind,
            modifierFlags=lambda: self._flags,
            isARepeat=lambda: False,
        )


@contextmanager
def mac_input(shell):
    cocoapy = _appkit()
    darwin = MagicMock(cocoapy=cocoapy, NSLeftShiftKeyMask=LEFT_SHIFT, NSLeftCommandKeyMask=LEFT_COMMAND)
    darwin.__path__ = [str(Path(pyglet.__file__).parent / "libs" / "darwin")]
    mocks = {"pyglet.libs.darwin": darwin, "pyglet.libs.darwin.cocoapy": cocoapy}
    mocks |= {name: MagicMock() for name in ("pyglet.display.cocoa", "pyglet.window.cocoa.pyglet_delegate")}
    darwin.__spec__ = None
    with mocked_modules(mocks, afresh=("pyglet.window.cocoa", "game.app.platform.cocoa")):
        yield Mac(shell, cocoapy)
