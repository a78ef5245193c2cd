"""Loads the player's settings, and stores changes to them."""

from game.content.problems import ContentError, UserError
from game.content.settings import SETTINGS_FILE, Settings, read_settings, write_settings
from game.ui.screen import AppContext


def load_settings(app: AppContext) -> None:
    """Raises `UserError` for a file that can't be used in full. What can be used is."""
    if app.user_folder is None:
        return
    try:
        app.settings = read_settings(app.user_folder)
    except ContentError as error:
        outcome = (
            "The default options apply for now. If you change one, that file is kept under another name."
        )
        raise UserError(f"{outcome}\n{error}") from error
    try:
        app.read_bindings()
    except ContentError as error:
        app.settings = app.settings.model_copy(update={"controls": Settings().controls, "keys": {}})
        path = app.user_folder / SETTINGS_FILE
        raise UserError(
            f"The controls in {path} can't be used, so the standard ones apply.\n{error}"
        ) from error


def change_settings(app: AppContext, **changes: object) -> None:
    """Raises `ContentError` if they can't be stored; they apply all the same."""
    old = app.settings
    app.settings = old.model_copy(update=changes)
    if app.user_folder:
        write_settings(app.user_folder, old, app.settings)


def toggle_fullscreen(app: AppContext) -> None:
    change_settings(app, fullscreen=not app.settings.fullscreen)
