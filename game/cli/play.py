"""`isofront play`, and `isofront` alone: opens the game at a level, a save or the title."""

import argparse
import gc
from pathlib import Path
from typing import TYPE_CHECKING

from game.cli.arguments import MAX_SEED, whole_argument

if TYPE_CHECKING:
    from game.ui.screen import AppContext, Screen


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help="a level's name, or the path of a level or a save")
    parser.add_argument(
        "--seed", type=whole_argument(0, MAX_SEED), metavar="N", help="by default, a new one each time"
    )


def run(options: argparse.Namespace) -> int:
    gc.disable()  # Until the first screen, all that is made is kept.

    from game.app.window import run_window
    from game.content.levels.scenario import open_scenario
    from game.match.saving.saves import load_match
    from game.match.storage.files import is_match_file

    # A file's faults are reported before any window opens.
    saved = scenario = None
    if options.level is not None and is_match_file(Path(options.level)):
        saved = load_match(Path(options.level))
    elif options.level is not None:
        scenario = open_scenario(options.level, options.assets)

    def first_screen(app: "AppContext") -> "Screen":
        from game.app.screens.play_screen import new_match, play

        if match := new_match(scenario, options.seed) if scenario else saved:
            return play(app, match)

        from game.app.screens.title_screen import TitleScreen

        return TitleScreen(app)

    run_window(options.assets, first_screen, menu_first=options.level is None)
    return 0
