"""A shell that draws without a display, for `screenshot` and `Playtest`."""

import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

from game.app.platform.gl_context import load_offscreen_gl, offscreen_context
from game.geometry.arrays import Size

load_offscreen_gl()

from game.app.shell import Shell  # noqa: E402 (importing GL fixes which kind of context pyglet uses)
from game.render.gl.objects import Framebuffer  # noqa: E402
from game.render.gl.programs import Programs  # noqa: E402

_shared_programs = cache(Programs)


def offscreen_shell(size: Size, assets: Path, clock: Callable[[], float] = time.monotonic) -> Shell:
    """Raises `NoGraphicsError` without OpenGL 3.3."""
    offscreen_context()
    return Shell(Framebuffer(size), assets, _shared_programs(), clock)
