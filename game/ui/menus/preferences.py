"""Brings the player's settings in from their file, and changes them in both places."""

from game.content.problems import ContentError, UserError
from game.content.settings import SETTINGS_FILE, Settings, read_settings, write_settings
from game.ui.screen import Desktop


def load_settings(desktop: Desktop) -> None:
    """Raises `UserError` for a file that can't be used in full. What can be used is."""
    if desktop.user_folder is None:
        return
    try:
        desktop.settings = read_settings(desktop.user_folder)
    except ContentError as error:
        outcome = (
            "The default options apply for now. If you change one, that file is kept under another name."
        )
        raise UserError(f"{outcome}\n{error}") from error
    try:
        desktop.read_bindings()
    except ContentError as error:
        desktop.settings = desktop.settings.model_copy(update={"controls": Settings().controls, "keys": {}})
        path = desktop.user_folder / SETTINGS_FILE
        raise UserError(
            f"The controls in {path} can't be used, so the standard ones apply.\n{error}"
        ) from error


def change_settings(desktop: Desktop, **changes: object) -> None:
    """Raises `ContentError` if they can't be stored; they apply all the same."""
    old = desktop.settings
    desktop.settings = old.model_copy(update=changes)
    if desktop.user_folder:
        write_settings(desktop.user_folder, old, desktop.settings)


def toggle_fullscreen(desktop: Desktop) -> None:
    change_settings(desktop, fullscreen=not desktop.settings.fullscreen)
