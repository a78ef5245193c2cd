"""Hooks into the ways that a system ends a program, other than by closing its window."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Protocol

SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
WM_QUERYENDSESSION, WM_ENDSESSION = 0x11, 0x16
CTRL_CLOSE_EVENT = 2
"""This and the higher codes end the process as soon as their handler returns."""
NS_TERMINATE_CANCEL, NS_TERMINATE_NOW = 0, 1
_CALLBACKS: list[object] = []
"""Kept alive for as long as the system may call them."""


class Application(Protocol):
    """What the shutdown hooks need of the main loop."""

    closed: threading.Event

    def save_or_ask(self) -> bool:
        """Save all work. If that fails, show it in the window and return False."""

    def stop_soon(self, signal_number: int) -> None:
        """End after this frame, with no question. A signal handler or another thread may call it."""

    def close(self) -> None:
        """Save all work and close every screen, now."""


@contextmanager
def catching_signals(application: Application) -> Iterator[None]:
    numbers = [getattr(signal, name) for name in SIGNALS if hasattr(signal, name)]
    old = {
        number: signal.signal(number, lambda number, _: application.stop_soon(number))
        for number in numbers
        if signal.getsignal(number) != signal.SIG_IGN  # As under `nohup`.
    }
    try:
        yield
    finally:
        for number, handler in old.items():
            signal.signal(number, handler)


def hook_platform(window: Any, application: Application) -> None:
    if sys.platform == "win32":
        window._event_handlers.update(windows_session_handlers(application))
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(windows_console_handler(application))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        _CALLBACKS.append(handler)
    elif sys.platform == "darwin":
        _hook_cocoa(application)
    else:
        _hook_x11(application)


def windows_session_handlers(application: Application) -> dict[int, Callable[[int, int, int], int]]:
    """For a log-off, a restart or a shutdown. The process may be ended as soon as it has answered."""

    def end(message: int, really: int, reason: int) -> int:
        if really:
            application.close()
        return 0

    return {WM_QUERYENDSESSION: lambda *_: int(application.save_or_ask()), WM_ENDSESSION: end}


def windows_console_handler(application: Application) -> Callable[[int], bool]:
    """For the closing of the console that started the game. Windows calls it on a thread of its own."""

    def handle(event: int) -> bool:
        if event >= CTRL_CLOSE_EVENT:
            application.stop_soon(signal.SIGTERM)
            application.closed.wait()
        return False

    return handle


def cocoa_should_terminate(application: Application) -> int:
    """For Cmd+Q, the Dock's Quit and a log-out. After a yes, Cocoa exits without returning to Python."""
    if not application.save_or_ask():
        return NS_TERMINATE_CANCEL
    application.close()
    return NS_TERMINATE_NOW


def _hook_cocoa(application: Application) -> None:
    from pyglet.app import cocoa, platform_event_loop
    from pyglet.libs.darwin.cocoapy import NSUIntegerEncoding

    def applicationShouldTerminate_(delegate: object, sender: object) -> int:  # noqa: N802
        return cocoa_should_terminate(application)

    add_method = cocoa._AppDelegate_Implementation._AppDelegate.method(NSUIntegerEncoding + b"@")
    add_method(applicationShouldTerminate_)
    # Cocoa may note a delegate's methods when it is set.
    platform_event_loop.NSApp.setDelegate_(None)
    platform_event_loop.NSApp.setDelegate_(platform_event_loop.appdelegate)


def _hook_x11(application: Application) -> None:
    """A log-out may end the X server first, and Xlib then exits as soon as its handler returns."""
    from pyglet.libs.x11 import xlib

    def lost(display: object) -> int:
        application.close()
        return 0

    handler = xlib.XIOErrorHandler(lost)
    xlib.XSetIOErrorHandler(handler)
    _CALLBACKS.append(handler)
