"""Parses the numbers that several subcommands take."""

import argparse
import re
from collections.abc import Callable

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
