"""Drives a shell from a real window."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import pyglet

from game.app.context import open_window

if TYPE_CHECKING:
    from game.ui.screen import Desktop, Screen


def run_window(assets: Path, first_screen: "Callable[[Desktop], Screen]") -> None:
    window = open_window(1280, 720, resizable=True, vsync=True)

    from game.app.shell import Shell
    from game.render.opengl import Target
    from game.render.programs import Programs

    shell = Shell(Target(window.get_framebuffer_size()), assets, Programs())
    shell.desktop.push(first_screen(shell.desktop))
    window.push_handlers(shell)

    def frame(seconds: float) -> None:
        if not shell.desktop.screens or window.has_exit:
            pyglet.app.exit()
            return
        shell.resize(window.get_framebuffer_size())
        shell.advance(seconds)
        shell.draw()
        window.flip()

    pyglet.clock.schedule(frame)
    pyglet.app.run(None)
