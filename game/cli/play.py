"""`isofront play`, and `isofront` alone."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help="a level's name, or the path of a level or a save")
    parser.add_argument("--seed", type=int, metavar="N")


def run(options: argparse.Namespace) -> int:
    from game.app.window import run_window
    from game.content.scenario import open_scenario
    from game.match.match import Match

    match = Match.start(open_scenario(options.level or "two_fords", options.assets), options.seed or 0)

    def first_screen(desktop):  # type: ignore[no-untyped-def]
        from game.app.play_screen import PlayScreen

        return PlayScreen(desktop, match)

    run_window(options.assets, first_screen)
    return 0
