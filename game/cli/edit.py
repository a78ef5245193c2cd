"""`isofront edit`: opens a level in the editor."""

import argparse
import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.screen import AppContext, Screen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help="a level's name or path; a new one starts a new level")


def run(options: argparse.Namespace) -> int:
    # A missing extra, or a level that can't be read, is reported before any window opens.
    importlib.import_module("game.editor.panels")

    from game.app.window import run_window
    from game.content.levels.paths import level_path
    from game.editor.document.level_document import read_level

    path = level_path(options.level, options.assets)
    read_level(path, options.assets)

    def first_screen(app: "AppContext") -> "Screen":
        from game.app.screens.editing import open_editor

        return open_editor(app, path)

    run_window(options.assets, first_screen)
    return 0
