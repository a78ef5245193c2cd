"""Parses the command line. Each subcommand is a module here with `add_arguments` and `run`."""

import argparse
import atexit
import gc
import importlib
import io
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from game.content.files.sources import STOCK_ASSETS, require_assets
from game.content.problems import Problem, UserError, printable

COMMANDS = {
    "play": "Play a level or a saved game",
    "host": "Host a match for others to join",
    "join": "Join a hosted match",
    "edit": "Open the editor; a new name starts a new level",
    "check": "Report every problem in levels and what they use",
    "screenshot": "Draw a level without a display",
    "simulate": "Play the computer against itself",
    "duel": "Play equal-cost fights between kinds",
    "replay": "Watch, verify or convert a replay",
    "init": "Copy the stock assets to a folder of your own",
}
OBJECTS_PER_COLLECTION = 20_000
"""Imports make objects that all survive. At Python's 700, looking them over takes a tenth of the start."""


def main(arguments: Sequence[str] | None = None) -> int:
    gc.set_threshold(OBJECTS_PER_COLLECTION)
    atexit.register(gc.freeze)  # Or the exit would look them all over again.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A pipe's encoding may lack a level's letters.
    parser = argparse.ArgumentParser(prog="isofront", description="With no command, opens the game.")
    _add_assets(parser, STOCK_ASSETS)
    parser.set_defaults(command="play", level=None, seed=None)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    modules = {name: importlib.import_module(f"game.cli.{name}") for name in COMMANDS}
    for name, job in COMMANDS.items():
        subparser = subparsers.add_parser(name, help=job, description=f"{job}.")
        subparser.set_defaults(command=name)
        modules[name].add_arguments(subparser)
        _add_assets(subparser, argparse.SUPPRESS)
    options = parser.parse_args(arguments)
    try:
        if options.command != "check":  # It has its own way to report that.
            require_assets(options.assets)
        status = int(modules[options.command].run(options))
        print(end="", flush=True)
        return status
    except UserError as error:
        print(*map(printable, str(error).split("\n")), sep="\n", file=sys.stderr)
        return 1
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            print(Problem(str(error.filename or "isofront"), f"{error.strerror or error}."), file=sys.stderr)
        _drop_unwritable_output()
        return 1
    except MemoryError:
        print("isofront: there is not enough memory for that.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    finally:
        gc.enable()


def _drop_unwritable_output() -> None:
    """Or it would fail again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()


def _add_assets(parser: argparse.ArgumentParser, default: object) -> None:
    parser.add_argument(
        "--assets", type=Path, default=default, metavar="DIR", help="use these assets, not the stock ones"
    )
