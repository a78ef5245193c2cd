"""Opens OpenGL 3.3 core contexts. Call one of these before importing anything that draws."""

import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import pyglet

from game.content.problems import UserError

# Windows lends out its function for making core contexts only while another context is current.
pyglet.options.shadow_window = sys.platform == "win32"
pyglet.options.debug_gl = "PYGLET_DEBUG_GL" in os.environ

USUAL_WIDTH = 1280


class NoGraphicsError(UserError):
    """The machine has no display, no GL library, or no OpenGL 3.3."""


def open_screen_window() -> Any:
    """A window of a comfortable size on a display of any density."""
    screen = _display().get_default_screen()
    width = min(max(screen.width * 2 // 3, USUAL_WIDTH), screen.width)
    return _open(width, min(width * 9 // 16, screen.height), resizable=True, vsync=True)


def load_screen_gl() -> None:
    """Connect to the display, and load the libraries for a window on it."""
    _display()
    with _needing_gl():
        importlib.import_module("pyglet.window")


def load_offscreen_gl() -> None:
    """Choose the kind of context that needs no display, and load its libraries."""
    pyglet.options.headless = sys.platform == "linux"
    with _needing_gl():
        importlib.import_module("pyglet.window")


@cache
def offscreen_context() -> Any:
    """The process's one hidden window, in which any number of framebuffers can be drawn."""
    load_offscreen_gl()
    _display()
    return _open(16, 16, visible=False)


def _display() -> Any:
    try:
        return pyglet.display.get_display()
    except Exception as error:  # Each platform has its own class, and a missing library raises ImportError.
        need = "OpenGL 3.3 through an EGL driver (libegl1)" if pyglet.options.headless else "a display"
        raise NoGraphicsError(f"Isofront needs {need}, and could not open one.") from error


def _open(width: int, height: int, **options: Any) -> Any:
    with _needing_gl():
        config = pyglet.gl.Config(
            major_version=3, minor_version=3, forward_compatible=True, double_buffer=True, depth_size=24
        )
        window = _window_class()(width, height, caption="Isofront", config=config, **options)
        # Windows and macOS hand out an older context rather than none.
        if not (info := window.context.get_info()).have_version(3, 3):
            window.close()
            raise RuntimeError(f"it has {info.get_version_string()}")
        return window


def _window_class() -> Any:
    """pyglet's window for this platform, with its faults mended."""
    if pyglet.options.headless:
        return pyglet.window.Window
    if sys.platform == "darwin":
        from game.app.platform.cocoa import MacWindow

        return MacWindow
    if sys.platform == "win32":
        from game.app.platform.win32 import WindowsWindow

        return WindowsWindow
    from game.app.platform.x11 import X11Window

    return X11Window


@contextmanager
def _needing_gl() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, SystemExit, NoGraphicsError):
        raise
    except BaseException as error:  # pyglet's own shaders fail on an old context, with no `Exception`.
        reason = " ".join(str(error).split())
        raise NoGraphicsError(
            f"Isofront needs OpenGL 3.3, which this machine does not offer ({reason})."
        ) from error
