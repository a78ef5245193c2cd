"""Opens OpenGL 3.3 core contexts. Call one of these before importing anything that draws."""

import os
import sys
from functools import cache
from typing import Any

import pyglet

from game.content.problems import UserError

pyglet.options.shadow_window = False
pyglet.options.debug_gl = "PYGLET_DEBUG_GL" in os.environ


class NoGraphicsError(UserError):
    pass


def open_window(width: int, height: int, **options: Any) -> Any:
    try:
        pyglet.display.get_display()
    except Exception as error:  # Each platform has its own class, and a missing library raises ImportError.
        raise NoGraphicsError("Isofront needs a display, and could not open one.") from error
    try:
        config = pyglet.gl.Config(
            major_version=3, minor_version=3, forward_compatible=True, double_buffer=True, depth_size=24
        )
        return pyglet.window.Window(width, height, caption="Isofront", config=config, **options)
    except Exception as error:
        raise NoGraphicsError(
            f"Isofront needs OpenGL 3.3, which this machine does not offer ({error})."
        ) from error


@cache
def offscreen_context() -> Any:
    """The process's one hidden window, in which any number of framebuffers can be drawn."""
    pyglet.options.headless = sys.platform == "linux"
    return open_window(16, 16, visible=False)
