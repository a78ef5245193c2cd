"""Opens the real window. Nothing that draws may be imported before it exists."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from game.app.platform.gl_context import open_screen_window

if TYPE_CHECKING:
    from game.ui.screen import AppContext, Screen


def run_window(
    assets: Path, first_screen: "Callable[[AppContext], Screen]", menu_first: bool = False
) -> None:
    """Returns when the window is closed.

    `menu_first` says that the first screen runs no kernel, and so can open while they are being loaded.
    """
    window = open_screen_window()
    try:
        from game.app.loop import Loop
        from game.match.saving.library import user_folder

        Loop(window, assets, user_folder()).run(first_screen, menu_first)
    finally:
        window.close()
