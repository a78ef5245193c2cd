"""`isofront screenshot`: draws a level to a PNG file, without a display."""

import argparse
import re
from pathlib import Path

from game.cli.arguments import seconds_argument

MAX_SIDE = 8192


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help="a level's name, or the path of a level file")
    parser.add_argument("-o", "--output", type=_png, required=True, metavar="FILE.png")
    parser.add_argument("--size", type=_size, default=(1280, 720), metavar="WxH")
    parser.add_argument(
        "--seconds", type=seconds_argument, default=0.0, metavar="S", help="play this long first"
    )
    parser.add_argument("--overview", action="store_true", help="the whole map, without fog or panels")
    parser.add_argument(
        "--quality",
        choices=("software", "medium", "high"),
        default="software",
        help="the graphics preset (default: %(default)s, which is alike on every machine)",
    )


def run(options: argparse.Namespace) -> int:
    from game.app.kernels import VIEW_JOBS
    from game.compiled.helpers import offer_jobs
    from game.content.files.writing import write_picture
    from game.content.levels.scenario import open_scenario
    from game.content.settings import Settings
    from game.match.match import Match
    from game.sim.observation import EVERYONE
    from game.sim.state.world import TICKS_PER_SECOND

    offer_jobs(*VIEW_JOBS)
    match = Match.start(open_scenario(options.level, options.assets))

    from game.app.offscreen import offscreen_shell

    shell = offscreen_shell(options.size, options.assets)
    shell.app.settings = Settings(quality=options.quality)

    from game.app.screens.play_screen import PlayScreen

    screen = PlayScreen(shell.app, match, EVERYONE if options.overview else 1)
    shell.app.screens.push(screen)
    for _ in range(round(options.seconds * TICKS_PER_SECOND)):
        match.step()
    if options.overview:
        screen.match_view.hud_visible = False
        screen.match_view.camera.show_all()
    shell.draw()
    write_picture(options.output, shell.app.graphics.target.picture())
    shell.close()
    return 0


def _png(text: str) -> Path:
    if Path(text).suffix.casefold() not in ("", ".png"):
        raise argparse.ArgumentTypeError("the picture is a PNG, so give a name that ends in .png")
    return Path(text)


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"(\d+)\s*x\s*(\d+)", text.casefold())
    if not found or not all(1 <= int(side) <= MAX_SIDE for side in found.groups()):
        raise argparse.ArgumentTypeError(f"give a size such as 1280x720, with sides from 1 to {MAX_SIDE}")
    return int(found[1]), int(found[2])
