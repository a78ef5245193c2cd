"""Parses the values that several subcommands take."""

import argparse
import re
from collections.abc import Callable, Sequence
from pathlib import Path

MAX_SECONDS = 86400
MAX_SEED = 2**62


def whole_argument(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,20}", text.strip()) or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(text)

    return read


def seconds_argument(text: str) -> float:
    if not re.fullmatch(r"\d+\.?\d*|\.\d+", text) or float(text) > MAX_SECONDS:
        raise argparse.ArgumentTypeError(f"give a number of seconds from 0 to {MAX_SECONDS}")
    return float(text)


def bot_argument(text: str) -> tuple[Path, str]:
    """FILE.py[:CLASS]."""
    found = re.fullmatch(r"(.*?)(?::(\w+))?", text.strip(), re.DOTALL)
    assert found
    return Path(found[1]).expanduser(), found[2] or ""


def add_seat_option(parser: argparse.ArgumentParser, flag: str, noun: str, words: Sequence[str] = ()) -> None:
    """It gathers pairs of a seat, or 0 for all, and one of `words`. With no `words`, any name will do."""
    wanted = f"{', '.join(words[:-1])} or {words[-1]}" if words else "a name from the rules"

    def read(text: str) -> tuple[int, str]:
        found = re.fullmatch(r"(?:([1-9])\s*=\s*)?([^=]{1,64})", text.strip())
        if not found or (words and found[2].casefold() not in words):
            raise argparse.ArgumentTypeError(
                f"give {wanted}; for one seat, as in 2={words[0] if words else noun}"
            )
        return int(found[1] or 0), found[2].casefold() if words else found[2]

    about = f"{wanted}, for one seat or for all; may be repeated"
    parser.add_argument(flag, type=read, action="append", default=[], metavar=f"[SEAT=]{noun}", help=about)
