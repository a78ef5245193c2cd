"""Opens OpenGL 3.3 core contexts. Call one of these before importing anything that draws."""

import os
import sys
from functools import cache
from typing import Any

import pyglet

from game.content.problems import UserError

pyglet.options.shadow_window = False
pyglet.options.debug_gl = "PYGLET_DEBUG_GL" in os.environ

USUAL_WIDTH = 1280


class NoGraphicsError(UserError):
    pass


def open_screen_window() -> Any:
    """A window of a comfortable size on a display of any density."""
    screen = _display().get_default_screen()
    width = min(max(screen.width * 2 // 3, USUAL_WIDTH), screen.width)
    return _open(width, min(width * 9 // 16, screen.height), resizable=True, vsync=True)


@cache
def offscreen_context() -> Any:
    """The process's one hidden window, in which any number of framebuffers can be drawn."""
    pyglet.options.headless = sys.platform == "linux"
    _display()
    return _open(16, 16, visible=False)


def _display() -> Any:
    try:
        return pyglet.display.get_display()
    except Exception as error:  # Each platform has its own class, and a missing library raises ImportError.
        need = (
            "the EGL library (libegl1) to draw without a display" if pyglet.options.headless else "a display"
        )
        raise NoGraphicsError(f"Isofront needs {need}, and could not open one.") from error


def _window_class() -> Any:
    """pyglet's window for this platform, with its input mended."""
    if pyglet.options.headless:
        return pyglet.window.Window
    if sys.platform == "darwin":
        from game.app.cocoa import MacWindow

        return MacWindow
    if sys.platform == "win32":
        from game.app.win32 import WindowsWindow

        return WindowsWindow
    from game.app.x11 import X11Window

    return X11Window


def _open(width: int, height: int, **options: Any) -> Any:
    try:
        config = pyglet.gl.Config(
            major_version=3, minor_version=3, forward_compatible=True, double_buffer=True, depth_size=24
        )
        return _window_class()(width, height, caption="Isofront", config=config, **options)
    except Exception as error:
        raise NoGraphicsError(
            f"Isofront needs OpenGL 3.3, which this machine does not offer ({error})."
        ) from error
