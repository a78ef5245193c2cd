"""Joins the editor to the game, so that one key tries a level out."""

from pathlib import Path

from game.app.play_screen import new_match, play
from game.content.scenario import Scenario
from game.ui.screen import Desktop, Screen


def open_editor(desktop: Desktop, path: Path) -> Screen:
    """Raises `UserError` for a broken level, or if the `editor` extra is not installed."""
    from game.editor.screen import EditorScreen

    def try_out(scenario: Scenario) -> None:
        screen = play(desktop, new_match(scenario, seed=0), trial=True)
        screen.battlefield.notify("F6 returns to the editor.")
        desktop.push(screen)

    return EditorScreen(desktop, path, try_out)
