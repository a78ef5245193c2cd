"""Joins the editor to the game, so that one key tries a level out."""

from pathlib import Path

from game.app.screens.play_screen import new_match, play
from game.content.levels.scenario import Scenario
from game.ui.screen import AppContext, Screen


def open_editor(app: AppContext, path: Path) -> Screen:
    """Raises `UserError` for a broken level, or if the `editor` extra is not installed."""
    from game.editor.screen import EditorScreen

    def try_out(scenario: Scenario) -> None:
        screen = play(app, new_match(scenario, seed=0, trial=True), over_editor=True)
        key = screen.match_view.bindings.describe("editor_play", 1) or "The menu"
        screen.match_view.notify(f"{key} returns to the editor.")
        app.screens.push(screen)

    return EditorScreen(app, path, try_out)
