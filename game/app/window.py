"""Opens the real window, and runs the game in it."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.platform.gl_context import load_screen_gl, open_screen_window

if TYPE_CHECKING:
    from game.ui.screen import AppContext, Screen


def run_window(
    assets: Path, first_screen: "Callable[[AppContext], Screen]", menu_first: bool = False
) -> None:
    """Returns when the window is closed.

    `menu_first` says that the first screen runs no kernel, and so can open while they are being loaded.
    """
    load_screen_gl()

    from game.app.loop import Loop
    from game.app.warm_up import WARM_UP
    from game.match.saving.library import user_folder

    if not menu_first:
        WARM_UP.begin()  # It has the interpreter while the driver opens the window.
    window = open_screen_window()
    try:
        Loop(window, assets, user_folder()).run(first_screen, menu_first)
    finally:
        window.close()
