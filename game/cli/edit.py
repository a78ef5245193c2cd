"""`isofront edit`."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("level", metavar="LEVEL", help="a level's name or path; a new one starts a new level")


def run(options: argparse.Namespace) -> int:
    return 0
